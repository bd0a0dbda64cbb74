package main

import (
	"github.com/dustin/go-humanize/english"

	"example.com/tickless/tools/contentc/compile"
	"example.com/tickless/tools/contentc/runner"
	"example.com/tickless/tools/contentc/source"
)

type testCommand struct {
	Folders folders `arg:"" name:"dir" help:"The folder of each game."`
}

func (c testCommand) Run(w *workbench) error {
	return c.Folders.each(w, func(folder string, game *compile.Result) error {
		failed := 0
		for _, outcome := range runner.Run(game) {
			for _, failure := range outcome.Failures {
				w.complain(failure)
			}
			failed += min(1, len(outcome.Failures))
		}
		tests := english.Plural(len(game.Tests), "test", "")
		if failed > 0 {
			w.say("FAIL %s: %d of %s failed", source.Printable(folder), failed, tests)
			return errContent
		}
		w.say("ok %s: %s passed", source.Printable(folder), tests)
		return nil
	})
}
