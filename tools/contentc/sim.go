package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/catchup"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/rules/linking"
	"example.com/tickless/tools/contentc/internal/pacing"
	"example.com/tickless/tools/contentc/internal/report"
)

type simCommand struct {
	Folder string    `arg:"" name:"dir" help:"The game's folder."`
	For    runLength `default:"7d" placeholder:"TIME" help:"How long the bots play, in real time: 90m, 8h, 7d."`
	Bot    []string  `default:"payback" help:"How the bots buy: payback, cheapest, random, several with commas, or all."`
	Habit  []string  `default:"always" help:"When they play: always, visits, idle, several with commas, or all."`
	Seed   uint64    `default:"1" help:"Picks the random outcomes."`
	Goal   string    `placeholder:"FORMULA" help:"A condition that the bots work towards, such as 'times(ascend) >= 1'."`
	All    bool      `help:"List every entry in the terminal, even those that players never see."`
	HTML   string    `placeholder:"FILE" help:"Write a page of plots, which needs no other file."`
	JSON   string    `placeholder:"FILE" help:"Write all figures as JSON. With -, in place of the table."`
	CSV    string    `placeholder:"FILE" help:"Write a row for each entry as CSV. With -, in place of the table."`
}

// runLength is a duration as a game would write it.
type runLength registry.Millis

func (l *runLength) UnmarshalText(text []byte) error {
	millis, err := compile.Duration(string(text))
	*l = runLength(millis)
	return cmp.Or(err, linking.CheckDuration(millis, 1))
}

func (c simCommand) Run(w *workbench) error {
	personas, err := personasOf(c.Bot, c.Habit, c.Seed)
	if err != nil {
		return err
	}
	outputs, err := c.outputs()
	if err != nil {
		return err
	}
	return folders{c.Folder}.each(w, func(_ string, compiled *compile.Result) error {
		game := core.NewGame(compiled.Game)
		goal, err := c.goal(compiled.Game)
		if err != nil {
			return err
		}
		var journals []*bots.Journal
		for _, persona := range personas {
			journal := playWithProgress(game, bots.Outing{
				Persona: persona, Start: runner.Start, Length: registry.Millis(c.For), Goal: goal, AbsenceBudget: catchup.UsualBudget,
			})
			if w.failures([]runner.Outcome{{Failures: pacing.Faults(compiled, journal)}}) > 0 {
				return errContent
			}
			journals = append(journals, journal)
		}
		return c.write(w, outputs, journals)
	})
}

// goal links the --goal, and is nil without one.
func (c simCommand) goal(game *registry.Game) (goal *registry.Formula, err error) {
	scope := game.Scope()
	if c.Goal != "" {
		goal = &registry.Formula{Text: c.Goal, Expr: scope.Formula(nil, c.Goal)}
	}
	if problems := scope.Problems(); len(problems) > 0 {
		return nil, fmt.Errorf("--goal: %w", problems[0])
	}
	return goal, nil
}

// output is a report that was asked for, and where it goes.
type output struct {
	file string
	report.Format
}

const standardOutput = "-"

// outputs checks the files to write before the run, so that no run is wasted and no source overwritten.
func (c simCommand) outputs() ([]output, error) {
	var outputs []output
	for _, o := range []output{{c.HTML, report.HTML}, {c.JSON, report.JSON}, {c.CSV, report.CSV}} {
		if o.file == "" {
			continue
		}
		if slices.ContainsFunc(outputs, func(other output) bool { return filepath.Clean(other.file) == filepath.Clean(o.file) }) {
			return nil, fmt.Errorf("two reports would be written to %s", o.file)
		}
		if _, err := os.Stat(filepath.Dir(o.file)); err != nil {
			return nil, fmt.Errorf("write %s: %w", o.file, err)
		}
		if filepath.Ext(o.file) == ".cue" || c.belongsToGame(o) {
			return nil, fmt.Errorf("%s would be taken for part of a game, or overwrite it; give the report another name", o.file)
		}
		outputs = append(outputs, o)
	}
	return outputs, nil
}

// belongsToGame reports whether a file lies in the game's folder and is no earlier report. It may be a table of the game's.
func (c simCommand) belongsToGame(o output) bool {
	folder, _ := filepath.Abs(c.Folder)
	file, _ := filepath.Abs(o.file)
	if inside, err := filepath.Rel(folder, file); err != nil || !filepath.IsLocal(inside) {
		return false
	}
	content, err := os.ReadFile(file)
	return err == nil && len(content) > 0 && !bytes.HasPrefix(content, []byte(o.Opening))
}

func (c simCommand) write(w *workbench, outputs []output, journals []*bots.Journal) error {
	if !slices.ContainsFunc(outputs, func(o output) bool { return o.file == standardOutput }) {
		if err := report.Terminal(w.out, journals, c.All); err != nil {
			return err
		}
	}
	for _, o := range outputs {
		var content bytes.Buffer
		err := o.Write(&content, journals)
		switch {
		case err != nil:
		case o.file == standardOutput:
			_, err = content.WriteTo(w.out)
		default:
			err = replaceFile(o.file, content.Bytes())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
