package stats

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxSimulation is the most bytes in a file of contentc sim.
	MaxSimulation = 64 << 20
	maxRuns       = 64
)

// Bot is one run of a simulation.
type Bot struct {
	Bot   string `json:"bot"`
	Habit string `json:"habit"`
	// Seconds is how long it played.
	Seconds float64 `json:"seconds"`
}

// simulation is what is needed of the JSON of contentc sim.
type simulation struct {
	Layout int    `json:"simulation"`
	Game   string `json:"game"`
	Runs   []struct {
		Bot     string  `json:"bot"`
		Habit   string  `json:"habit"`
		Seconds float64 `json:"seconds"`
		Entries []struct {
			ID      string   `json:"id"`
			Reached *float64 `json:"reached"`
		} `json:"entries"`
	} `json:"runs"`
}

// Compare lays a result of contentc sim --json beside the players' progress.
func (p *Progress) Compare(file io.Reader) error {
	sim, err := readSimulation(file)
	if err == nil && sim.Game != p.game {
		err = fmt.Errorf("it is of the game %.80q, and this is %q", sim.Game, p.game)
	}
	if err != nil {
		return BadRequest{fmt.Errorf("the simulation: %w", err)}
	}
	for _, run := range sim.Runs {
		p.Bots = append(p.Bots, Bot{run.Bot, run.Habit, run.Seconds})
		reached := map[string]*float64{}
		for _, entry := range run.Entries {
			reached[entry.ID] = entry.Reached
		}
		for i := range p.Milestones {
			m := &p.Milestones[i]
			m.Bots = append(m.Bots, reached[m.ID])
		}
	}
	return nil
}

func readSimulation(file io.Reader) (sim simulation, err error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxSimulation+1))
	if err != nil {
		return sim, err
	} else if len(data) > MaxSimulation {
		return sim, fmt.Errorf("it has over %d MiB; simulate fewer bots and habits at once", MaxSimulation>>20)
	}
	// PowerShell saves what a program prints as UTF-16.
	err = json.UnmarshalRead(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)), &sim)
	switch {
	case err != nil:
		return sim, fmt.Errorf("it is not what contentc sim --json writes: %w", err)
	case sim.Layout != 1 || len(sim.Runs) == 0:
		return sim, errors.New("it is not what contentc sim --json writes")
	case len(sim.Runs) > maxRuns:
		return sim, fmt.Errorf("it has over %d runs", maxRuns)
	}
	return sim, nil
}
