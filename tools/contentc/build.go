package main

import (
	"fmt"
	"path/filepath"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/source"
)

type buildCommand struct {
	Folder string `arg:"" name:"dir" help:"The game's folder."`
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write the registry."`
}

func (c buildCommand) Run(w *workbench) error {
	if filepath.Ext(c.Output) == ".cue" {
		return fmt.Errorf("%s would be taken for a game's source, or overwrite it; give the registry another name", c.Output)
	}
	return folders{c.Folder}.each(w, func(_ string, game *compile.Result) error {
		if err := replaceFile(c.Output, game.Game.Encode()); err != nil {
			return err
		}
		w.say("wrote %s, content %v", source.Printable(c.Output), game.Game.Hash)
		return nil
	})
}
