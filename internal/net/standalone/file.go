package standalone

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// A save file is plain text, so that it can be pasted: fileStart, and then the rows as JSON, in gzip and base64.
const (
	fileStart = "TicklessSave:"
	// MaxFile bounds a file, and maxUnpacked what it may hold.
	MaxFile     = 32 << 20
	maxUnpacked = 256 << 20
)

// Refusal says why a file cannot be loaded. The SDK's manual lists these codes.
type Refusal string

// The refusals.
const (
	NotASave  Refusal = "not_a_save"
	Damaged   Refusal = "damaged"
	OtherGame Refusal = "other_game"
	TooNew    Refusal = "too_new"
)

func (r Refusal) Error() string { return string(r) }

func encodeFile(rows Rows) string {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	// Neither fails on a buffer.
	_ = json.MarshalWrite(zipper, rows, json.Deterministic(true))
	_ = zipper.Close()
	return fileStart + base64.StdEncoding.EncodeToString(packed.Bytes()) + "\n"
}

// decodeFile ignores the spaces and line breaks that editors and mail programs add.
func decodeFile(text string) (rows Rows, err error) {
	if len(text) > MaxFile {
		return nil, NotASave
	}
	encoded, isSave := strings.CutPrefix(strings.Join(strings.Fields(strings.TrimPrefix(text, "\ufeff")), ""), fileStart)
	if !isSave {
		return nil, NotASave
	}
	unzipper, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err == nil {
		err = json.UnmarshalRead(io.LimitReader(unzipper, maxUnpacked), &rows)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", Damaged, err)
	}
	return rows, nil
}

// verify reads a save as a host would, and returns its head if all of it is sound and belongs to that game.
func verify(ctx context.Context, rows Rows, gameID string) (*save, error) {
	storage := &Memory{rows: rows}
	saved, err := readSave(storage)
	if errors.Is(err, errTooNew) {
		return nil, TooNew
	}
	if err != nil || !saved.isConsistent() {
		return nil, Damaged
	}
	contents := journal.NewContents(&store{storage: storage, generation: saved.Generation, content: saved.content()})
	p, err := contents.Load(ctx, saved.Player)
	if err != nil {
		return nil, refusalOf(err)
	}
	if p.Passed > len(saved.Eras) {
		return nil, Damaged
	}
	for era := max(p.Era, 1); era <= len(saved.Eras); era++ {
		game, err := contents.Game(ctx, era)
		if err != nil {
			return nil, refusalOf(err)
		}
		if game.Registry().ID != gameID {
			return nil, OtherGame
		}
	}
	return saved, nil
}

// refusalOf takes a registry that is whole but cannot be read for that of a newer engine.
func refusalOf(err error) error {
	if errors.Is(err, registry.ErrTooNew) || errors.Is(err, registry.ErrInvalid) {
		return fmt.Errorf("%w: %w", TooNew, err)
	}
	return fmt.Errorf("%w: %w", Damaged, err)
}

func (h *head) isConsistent() bool {
	for i, era := range h.Eras {
		if era.Number != i+1 {
			return false
		}
	}
	unknown := func(lease record.Lease) bool { return lease.Server < 1 || lease.Server > h.LastServer }
	return h.Format == saveFormat && h.Player > 0 && len(h.Eras) > 0 && h.lease(h.Server).Server == h.Server && !slices.ContainsFunc(h.Leases, unknown)
}
