package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/rules/spelling"
)

func personasOf(botNames, habitNames []string, seed uint64) ([]bots.Persona, error) {
	strategies, err := pick("--bot", botNames, bots.Strategies())
	if err != nil {
		return nil, err
	}
	habits, err := pick("--habit", habitNames, bots.Habits())
	var personas []bots.Persona
	for _, strategy := range strategies {
		for _, habit := range habits {
			personas = append(personas, bots.Persona{Strategy: bots.Strategy(strategy), Habit: bots.Habit(habit), Seed: seed})
		}
	}
	return personas, err
}

// pick returns the places among the known names of those that were asked for.
func pick(flag string, asked, known []string) ([]int, error) {
	if slices.Contains(asked, "all") {
		asked = known
	}
	if len(asked) == 0 {
		return nil, fmt.Errorf("%s is empty; it takes %s", flag, spelling.Or(known))
	}
	var places []int
	for _, name := range asked {
		place := slices.Index(known, strings.TrimSpace(name))
		if place < 0 {
			return nil, fmt.Errorf("%s: unknown choice %.40q%s", flag, name, spelling.HintOrList(name, known))
		}
		if !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places, nil
}

// quietFor is how long a run may take before it shows a progress bar.
const quietFor = 500 * time.Millisecond

func playWithProgress(game *core.Game, outing bots.Outing) *bots.Journal {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		bar := progressbar.NewOptions64(outing.Length, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(outing.Persona.String()),
			progressbar.OptionThrottle(quietFor/5), progressbar.OptionClearOnFinish(), progressbar.OptionSetPredictTime(false))
		defer func() { _ = bar.Finish() }()
		began := time.Now()
		outing.Progress = func(passed registry.Millis) {
			if time.Since(began) > quietFor {
				_ = bar.Set64(passed)
			}
		}
	}
	return bots.Play(game, outing)
}
