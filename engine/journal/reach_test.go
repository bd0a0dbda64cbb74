package journal

import (
	"bytes"
	"testing"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/memory"
)

type standStill struct{ Guide }

func (standStill) Advance(*Player, record.Millis) error { return nil }

func TestSaveOfAnotherArithmeticIsSnapshotOnce(t *testing.T) {
	game, err := registry.Decode(minerloop.Registry)
	if err != nil {
		t.Fatal(err)
	}
	p := &Player{Player: core.NewGame(game).NewPlayer(core.Seed{1}, 0), Log: Log{contents: NewContents(memory.New())}, arithmetic: core.Arithmetic - 1}
	for range 2 {
		if err := p.Reach(t.Context(), Moment{}, standStill{}); err != nil || len(p.Pending) != 1 {
			t.Fatalf("got %v and %d entries", err, len(p.Pending))
		}
	}
	if e, err := ReadEvent(p.Pending[0]); err != nil || e.Kind != Snapshot || !bytes.Equal(e.Save, p.Save()) {
		t.Errorf("got %+v, %v", e, err)
	}
}
