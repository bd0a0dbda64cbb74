package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/tickless/internal/proof/rig"
)

// orchards is a game of any size: 65 entries for each of its orchards.
//
//go:embed testdata/orchards.cue
var orchards string

const week = 7 * day

func (b *bench) contentc(args ...string) (rig.Run, error) {
	binary, err := b.build("tools/contentc")
	if err != nil {
		return rig.Run{}, err
	}
	return rig.Time(b.command(binary, args...))
}

// commandTimes is how long the designer's commands take on one game.
type commandTimes struct{ check, build, test, sim time.Duration }

// timeCommands gives the median of each command. A slow one is run only once.
func (b *bench) timeCommands(folder string) (w commandTimes, err error) {
	median := func(args ...string) time.Duration {
		runs, failure := repeat(b.For/25, func() error {
			_, err := b.contentc(args...)
			return err
		})
		err = errors.Join(err, failure)
		return runs.Percentile(50)
	}
	w.check = median("check", folder)
	w.build = median("build", folder, "--output", b.rig.Path("built.json"))
	w.test = median("test", folder)
	w.sim = median("sim", folder, "--for", "7d", "--bot", "payback", "--habit", "always")
	return w, err
}

// games are the folders of the shipped ones, and of the large one.
func (b *bench) games() []string {
	games, _ := filepath.Glob(filepath.Join(b.root, "content", "*", "game.cue"))
	for i := range games {
		games[i] = filepath.Dir(games[i])
	}
	if b.Large != "" {
		games = append(games, b.Large)
	}
	return games
}

func (b *bench) contentcRow() error {
	if _, err := b.build("tools/contentc"); err != nil {
		return err
	}
	games := b.games()
	if b.Shared != "" {
		games = append(games, filepath.Join(b.Shared, "workloads", "fighting"))
	}
	for _, folder := range games {
		w, err := b.timeCommands(folder)
		if err != nil {
			return err
		}
		name := filepath.Base(folder)
		b.add(line{work: name + ": check, build, test", result: strings.Join([]string{durationText(w.check), durationText(w.build), durationText(w.test)}, ", ")})
		b.add(line{work: name + ": sim of a week", result: durationText(w.sim), beside: "real time", score: atLeast(week.Seconds()/w.sim.Seconds(), simTarget(folder))})
	}
	if err := b.tenTimesTheContent(); err != nil {
		return err
	}
	return b.besideVet()
}

// simTarget is how many times faster than real time a week should pass. It is lower for an RPG, whose blows are played one by one.
func simTarget(folder string) float64 {
	if name := filepath.Base(folder); name == "longebb" || name == "fighting" {
		return 100_000
	}
	return 500_000
}

func (b *bench) tenTimesTheContent() error {
	var sizes [2]commandTimes
	for i, n := range []int{10, 100} {
		folder := b.rig.Path("orchards")
		source := fmt.Sprintf("%s\n_orchards: %d\n", orchards, n)
		err := errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(filepath.Join(folder, "game.cue"), []byte(source), 0o600))
		if err != nil {
			return err
		}
		sizes[i], err = b.timeCommands(folder)
		if err != nil {
			return err
		}
	}
	add := func(command string, usual, tenfold time.Duration, target float64) {
		b.add(line{work: "6,500 entries: " + command, result: durationText(tenfold), beside: "650 entries " + durationText(usual), score: atMost(tenfold.Seconds()/usual.Seconds(), target)})
	}
	add("check", sizes[0].check, sizes[1].check, 15)
	add("build", sizes[0].build, sizes[1].build, 0)
	add("test", sizes[0].test, sizes[1].test, 0)
	add("sim of a week", sizes[0].sim, sizes[1].sim, 0)
	return nil
}

func (b *bench) besideVet() error {
	if b.Shared == "" {
		return noConformanceGames
	}
	if err := need("cue", "go install cuelang.org/go/cmd/cue@v0.17.1"); err != nil {
		return err
	}
	f, err := b.goBench("tools/contentc", "Check/shared", "-benchtime", "10x")
	if err != nil {
		return err
	}
	check, times := f.nanos("Check/shared"), f.of("Check/shared", "x-vet")
	b.add(line{work: "large: check", result: nanos(check), beside: "cue vet " + nanos(check/times), score: atMost(times, 1.5)})
	return f.err
}
