package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// sitting is `contentc play` at the end of a pipe, and an editor beside it.
type sitting struct {
	*testing.T
	folder string
	keys   io.WriteCloser
	screen *bufio.Scanner
}

func (s *sitting) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// save replaces a file as editors do, by renaming another over it.
func (s *sitting) save(name, text string) {
	s.Helper()
	name = filepath.Join(s.folder, name)
	s.check(os.MkdirAll(filepath.Dir(name), 0o750))
	s.check(os.WriteFile(name+"~", []byte(text), 0o600))
	s.check(os.Rename(name+"~", name))
}

// await types the lines, and reads on until the text appears.
func (s *sitting) await(text string, lines ...string) {
	s.Helper()
	for _, line := range lines {
		_, err := fmt.Fprint(s.keys, line, "\r\n")
		s.check(err)
	}
	for s.screen.Scan() {
		if s.Log(s.screen.Text()); strings.Contains(s.screen.Text(), text) {
			return
		}
	}
	s.Fatalf("%q never appeared", text)
}

func TestPlayReloadsOnSaveAndKeepsTheState(t *testing.T) {
	t.Parallel()
	const game = `id: "g", name: "G", _t: [...{rate: number}] @data("tables/t.csv")
		resources: ORE: {}
		generators: mine: {start: 1, produces: ORE: _t[0].rate}
		`
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	s := &sitting{T: t, folder: t.TempDir()}
	s.save("game.cue", strings.ReplaceAll(game, "ORE", "gold"))
	s.save("tables/t.csv", "rate\n1\n")
	player := exec.CommandContext(ctx, "contentc", "play", "--memory-limit", "64", s.folder)
	out, err := player.StdoutPipe()
	s.check(err)
	s.screen = bufio.NewScanner(out)
	s.keys, err = player.StdinPipe()
	s.check(err)
	s.check(player.Start())

	s.await("100 (+1/s)", "wait 100s")
	s.save("tables/t.csv", "rate\n5\n")
	s.await("100 (+5/s)")
	s.save("game.cue", game+`values: v: "glod"`)
	s.await(`game.cue:4:15: values.v: unknown name "glod"`)
	s.await("150 (+5/s)", "wait 10s")
	s.save("game.cue", "import \"list\"\n_x: list.Range(0, 1e12, 1)")
	s.await("more than the limit")
	s.await("still playing the last good game")
	s.save("game.cue", strings.ReplaceAll(game, "ORE", "coin")+`renames: gold: "coin"`)
	s.await("Reloaded")
	s.await("coin 100 (+5/s)", "undo")
	s.save("later.cue", `migrations: [{name: "cents", scales: coin: 3}]`)
	s.await("300 (+5/s)")
	s.save("later.cue", `migrations: []`)
	s.await("No migration was run")
	s.check(s.keys.Close())
	s.check(player.Wait())
}
