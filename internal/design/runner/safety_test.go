package runner_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

// FuzzWhateverLoadsIsSafeToPlay edits a game inside its registry file, mends
// the hash, and plays whatever the loader accepts. The core must not panic.
func FuzzWhateverLoadsIsSafeToPlay(f *testing.F) {
	_, content, _ := bytes.Cut(compile.Folder("../compile/testdata/clean/everything").Game.Encode(), []byte(`"game":`))
	content = bytes.TrimSuffix(content, []byte("}\n"))
	f.Add(uint16(0), uint8(0), "")
	for at := range content {
		if content[at] == ':' && content[at+1] == '"' && at%5 == 0 {
			f.Add(uint16(at+2), uint8(0), "-1e400*")
		}
	}
	f.Fuzz(func(t *testing.T, at uint16, cut uint8, insert string) {
		start := int(at) % len(content)
		edited := fmt.Appendf(nil, "%s%s%s", content[:start], insert, content[min(start+int(cut), len(content)):])
		game, err := registry.Decode(fmt.Appendf(nil, `{"format":"tickless registry","version":1,"sha256":"%x","game":%s}`, sha256.Sum256(edited), edited))
		if err == nil {
			tryEverything(game)
		} else if cut == 0 && insert == "" {
			t.Fatal(err)
		}
	})
}

func tryEverything(game *registry.Game) {
	const budget = 200
	player := core.NewGame(game).NewPlayer(core.Seed{}, runner.Start)
	for _, entry := range game.Entries {
		for _, op := range []core.Op{core.Act, core.Buy, core.Sell, core.Toggle, core.Choose} {
			if !player.Advance(player.Now()+100, budget) {
				return
			}
			player.Apply(core.Command{Op: op, Target: entry.ID})
		}
	}
	if player.Advance(player.Now(), budget) {
		player.Leave()
		player.Advance(player.Now()+86_400_000, budget)
	}
}
