package main

import (
	"example.com/tickless/tools/contentc/compile"
	"example.com/tickless/tools/contentc/source"
)

type checkCommand struct {
	Folders folders `arg:"" name:"dir" help:"The folder of each game."`
}

func (c checkCommand) Run(w *workbench) error {
	return c.Folders.each(w, func(folder string, game *compile.Result) error {
		w.say("ok %s", source.Printable(folder))
		return nil
	})
}
