package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/spelling"
	"example.com/tickless/tools/contentc/internal/pacing"
)

// moment says which player to look at, and when.
type moment struct {
	Bot   string   `placeholder:"NAME" xor:"player" help:"Have this bot play until --at: payback, cheapest or random."`
	Habit string   `placeholder:"NAME" help:"With --bot, when it plays: always, visits or idle."`
	Seed  uint64   `default:"1" help:"With --bot, picks the random outcomes."`
	Test  string   `placeholder:"NAME" xor:"player" help:"Play this test first. Without it, the player is new."`
	Step  *uint32  `placeholder:"N" help:"Stop after the test's first N steps, which is just before the one that messages call [N]."`
	At    string   `placeholder:"TIME" help:"Stop at this time since the start, or wait on until then: 90s, 8h."`
	Set   []string `placeholder:"ID=FORMULA" sep:"none" help:"Put a balance, count or level at a number, after the test or the bot, and before any further wait."`
}

// visit plays up to the moment, and calls look. What goes wrong on the way is shown, and may be why it was asked.
func (m moment) visit(w *workbench, folder string, look func(*compile.Result, *core.Player) error) error {
	return folders{folder}.each(w, func(_ string, game *compile.Result) error {
		player, failures, err := m.reach(game)
		if err != nil {
			return err
		}
		for _, failure := range failures {
			w.complain(failure)
		}
		if len(failures) == 0 {
			return look(game, player)
		}
		w.say("Play stopped at that failure, where:")
		if err := look(game, player); err != nil {
			return err
		}
		return errContent
	})
}

// reach returns the player at the moment, or at the first failure before it.
func (m moment) reach(game *compile.Result) (*core.Player, []source.Message, error) {
	steps, left, err := m.steps(game)
	if err != nil {
		return nil, nil, err
	}
	player := runner.NewPlayer(core.NewGame(game.Game))
	if m.Bot != "" || m.Habit != "" {
		persona, err := m.persona()
		if err != nil {
			return nil, nil, err
		}
		journal := playWithProgress(player.Game(), bots.Outing{Persona: persona, Start: runner.Start, Length: left})
		player, left = journal.Player, 0
		if len(journal.Faults) > 0 {
			return player, pacing.Faults(game, journal), nil
		}
	}
	taken := runner.Take(context.Background(), game, player, append(steps, compile.Step{Verb: "wait", Duration: left})...)
	return taken.Player, taken.Failures, nil
}

func (m moment) persona() (bots.Persona, error) {
	personas, err := personasOf([]string{m.Bot}, []string{cmp.Or(m.Habit, bots.Always.String())}, m.Seed)
	switch {
	case m.Bot == "":
		return bots.Persona{}, errors.New("--habit needs --bot")
	case m.At == "":
		return bots.Persona{}, errors.New("--bot needs --at, to say how long it plays")
	case err != nil:
		return bots.Persona{}, err
	case len(personas) > 1:
		return bots.Persona{}, errors.New("name one bot and one habit")
	default:
		return personas[0], nil
	}
}

// steps returns those of the test and of --set, and the time that is then left until --at.
func (m moment) steps(game *compile.Result) (steps []compile.Step, left registry.Millis, err error) {
	steps, err = m.testSteps(game.Tests)
	if err != nil {
		return nil, 0, err
	}
	if m.At != "" {
		left, err = compile.Duration(m.At)
		if err != nil {
			return nil, 0, fmt.Errorf("--at: %w", err)
		}
		steps, left = cutAt(steps, left)
	}
	scope := game.Game.Scope()
	for _, assignment := range m.Set {
		id, to, _ := strings.Cut(assignment, "=")
		steps = append(steps, compile.Step{Verb: "set", Set: []compile.Assignment{compile.Assign(scope, nil, strings.TrimSpace(id), to)}})
	}
	if problems := scope.Problems(); len(problems) > 0 {
		return nil, 0, fmt.Errorf("--set: %w", problems[0])
	}
	return steps, left, nil
}

func (m moment) testSteps(tests []compile.Test) ([]compile.Step, error) {
	var names []string
	for _, test := range tests {
		names = append(names, test.Name)
	}
	switch i := slices.Index(names, m.Test); {
	case m.Test == "" && m.Step != nil:
		return nil, errors.New("--step needs --test")
	case m.Test == "":
		return nil, nil
	case len(names) == 0:
		return nil, errors.New("--test: the game has no tests")
	case i < 0:
		return nil, fmt.Errorf("--test: unknown test %.60q%s", m.Test, spelling.HintOrList(m.Test, names))
	case m.Step == nil:
		return slices.Clone(tests[i].Steps), nil
	case uint64(*m.Step) > uint64(len(tests[i].Steps)):
		return nil, fmt.Errorf("--step: the test has only %d steps", len(tests[i].Steps))
	default:
		return slices.Clone(tests[i].Steps[:*m.Step]), nil
	}
}

// cutAt keeps the steps up to a time, and returns how much of it they leave.
func cutAt(steps []compile.Step, left registry.Millis) ([]compile.Step, registry.Millis) {
	for i := range steps {
		if steps[i].Duration > left {
			steps[i].Duration = left
			return steps[:i+1], 0
		}
		left -= steps[i].Duration
	}
	return steps, left
}
