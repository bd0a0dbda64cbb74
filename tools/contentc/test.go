package main

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/tools/contentc/internal/pacing"
)

type testCommand struct {
	Folders folders `arg:"" name:"dir" help:"The folder of each game."`
}

func (c testCommand) Run(w *workbench) error {
	return c.Folders.each(w, func(folder string, game *compile.Result) error {
		failedTests, failedClaims := w.failures(runner.Run(game)), w.failures(pacing.Run(game))
		tests, claims := english.Plural(len(game.Tests), "test", ""), english.Plural(len(game.Pacing), "pacing claim", "")
		passed, failed := []string{tests}, []string{}
		if len(game.Pacing) > 0 {
			passed = append(passed, claims)
		}
		if failedTests > 0 {
			failed = append(failed, fmt.Sprintf("%d of %s", failedTests, tests))
		}
		if failedClaims > 0 {
			failed = append(failed, fmt.Sprintf("%d of %s", failedClaims, claims))
		}
		if len(failed) > 0 {
			w.say("FAIL %s: %s failed", source.Printable(folder), english.WordSeries(failed, "and"))
			return errContent
		}
		w.say("ok %s: %s passed", source.Printable(folder), english.WordSeries(passed, "and"))
		return nil
	})
}

// failures shows what went wrong, and returns in how many of the outcomes.
func (w *workbench) failures(outcomes []runner.Outcome) (failed int) {
	for _, outcome := range outcomes {
		for _, failure := range outcome.Failures {
			w.complain(failure)
		}
		failed += min(1, len(outcome.Failures))
	}
	return failed
}
