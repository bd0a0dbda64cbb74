package main

import (
	"fmt"

	"example.com/tickless/tools/contentc/compile"
	"example.com/tickless/tools/contentc/source"
)

// causesShown is how many reasons for stepping are listed.
const causesShown = 5

type checkCommand struct {
	Folders folders `arg:"" name:"dir" help:"The folder of each game."`
}

func (c checkCommand) Run(w *workbench) error {
	return c.Folders.each(w, func(folder string, game *compile.Result) error {
		w.say("ok %s: %v", source.Printable(folder), game.Stepping)
		causes := game.Stepping.Causes
		for _, cause := range causes[:min(len(causes), causesShown)] {
			w.say("\t%s", source.Printable(fmt.Sprintf("%v (%v)", cause.Problem, game.Message(cause.Problem).Position)))
		}
		if len(causes) > causesShown {
			w.say("\tand %d more, none of them costlier", len(causes)-causesShown)
		}
		return nil
	})
}
