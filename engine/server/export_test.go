package server

import (
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tickless/engine/record"
)

const exportPatience = 10 * time.Second

// deafClient reads nothing until it is closed.
type deafClient chan struct{}

func (c deafClient) Write([]byte) (int, error) {
	<-c
	return 0, io.ErrClosedPipe
}

func startDownload(t *testing.T, e *exports, player record.PlayerID, to io.Writer) (*download, error) {
	d := &download{exports: e, player: player, since: time.Now(), to: to}
	d.ctx, d.cancel = context.WithCancelCause(t.Context())
	if err := e.admit(d, exportPatience); err != nil {
		return nil, err
	}
	return d, d.resume()
}

func TestExportsThatAreNotReadStopNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, unread := newExports(), make(deafClient)
		defer close(unread)
		stall := func(player record.PlayerID) *download {
			d, err := startDownload(t, e, player, unread)
			if err != nil {
				t.Fatalf("player %d: %v", player, err)
			}
			go func() { _, _ = d.Write([]byte("{")) }()
			return d
		}
		first := stall(1)
		for range 2 * maxExports {
			stall(2)
		}
		if first.ctx.Err() != nil || len(e.underWay) != 2 {
			t.Fatalf("one player's exports left %d under way, and another's %v", len(e.underWay), first.ctx.Err())
		}

		for player := range record.PlayerID(maxExports - 2) {
			stall(player + 3)
		}
		if _, err := startDownload(t, e, 100, io.Discard); !errors.Is(err, errExportsBusy) {
			t.Fatalf("got %v with no room", err)
		}
		time.Sleep(exportPatience)
		if _, err := startDownload(t, e, 100, io.Discard); err != nil || first.ctx.Err() == nil {
			t.Fatalf("got %v, and the oldest has %v", err, first.ctx.Err())
		}
	})
}
