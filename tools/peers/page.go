package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/tickless/internal/proof/rig"
)

func (b *bench) pageRow() error {
	if err := errors.Join(need("node", "apt install nodejs npm"), need("chromium", "apt install chromium")); err != nil {
		return err
	}
	folder := filepath.Join(b.root, "client")
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil {
		return missing("the page's tools are not installed; run: npm --prefix client ci")
	}
	games := b.games()
	command := b.command("node", "--import", "tsx", "e2e/page.bench.ts")
	command.Dir, command.Env = folder, append(command.Env, "GAMES="+strings.Join(games, string(filepath.ListSeparator)))
	run, err := rig.Time(command)
	if err != nil {
		return err
	}
	f := readFigures(run.Output)
	for _, game := range games {
		name := filepath.Base(game)
		b.add(line{work: name + ": open, a click, at rest",
			result: fmt.Sprintf("%s, %s, %s%% busy", nanos(f.of(name, "ns/open")), nanos(f.of(name, "ns/click")), figure(100*f.of(name, "busy")))})
	}
	return f.err
}
