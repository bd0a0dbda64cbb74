package audit

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/unpack"
)

const sumSize = 4

// checkpoint is stored as CBOR, behind a checksum.
type checkpoint struct {
	Arithmetic int     `cbor:"1,keyasint"`
	Era        int     `cbor:"2,keyasint"`
	Passed     int     `cbor:"3,keyasint"`
	Save       []byte  `cbor:"4,keyasint"`
	Totals     []total `cbor:"5,keyasint"`
	// Trust says how exact the Save is, and Estimated holds the places of the Totals that are estimates.
	Trust     trust  `cbor:"6,keyasint,omitempty"`
	Estimated []int  `cbor:"7,keyasint,omitempty"`
	Following []byte `cbor:"8,keyasint,omitempty"`
}

type total struct {
	_                       struct{} `cbor:",toarray"`
	Quantity, Cause, Amount string
}

func (r *Replay) checkpoint() ([]byte, error) {
	c := checkpoint{Arithmetic: core.Arithmetic, Era: r.Era, Passed: r.Passed, Trust: r.trust}
	if state := r.current(); state != nil {
		c.Save = state.Save()
	}
	if !r.Following.IsZero() {
		c.Following = unpack.Seal(nil, r.Following.Fields)
	}
	for flow, amount := range r.Totals {
		if r.Estimated[flow] {
			c.Estimated = append(c.Estimated, len(c.Totals))
		}
		c.Totals = append(c.Totals, total{Quantity: flow.Quantity, Cause: flow.Cause, Amount: amount.String()})
	}
	data, err := cbor.Marshal(c)
	sum := binary.LittleEndian.AppendUint32(nil, journal.Checksum(0, int64(r.player), r.Revision, data))
	return append(sum, data...), err
}

func (r *Replay) load(ctx context.Context, stored record.Checkpoint) error {
	damaged := func(why any) error { return fmt.Errorf("%w: the checkpoint: %v", ErrMismatch, why) }
	body := stored.Body
	if len(body) < sumSize || binary.LittleEndian.Uint32(body) != journal.Checksum(0, int64(r.player), stored.Revision, body[sumSize:]) {
		return damaged("its checksum is wrong")
	}
	var c checkpoint
	if err := cbor.Unmarshal(body[sumSize:], &c); err != nil {
		return damaged(err)
	}
	r.Revision, r.Era, r.Passed = stored.Revision, c.Era, c.Passed
	if c.Following != nil && !unpack.Open(c.Following, r.Following.Fields) {
		return damaged("what the player follows cannot be read")
	}
	for i, t := range c.Totals {
		amount, err := decimal.Parse(t.Amount)
		if err != nil {
			return damaged(err)
		}
		flow := journal.Flow{Quantity: t.Quantity, Cause: t.Cause, Sink: amount.Sign() < 0}
		r.Totals.Add(flow, amount)
		if _, estimated := slices.BinarySearch(c.Estimated, i); estimated {
			r.Estimated[flow] = true
		}
	}
	if c.Save == nil {
		return nil
	}
	game, err := r.contents.Game(ctx, c.Era)
	if err != nil {
		return err
	}
	state, err := game.Load(c.Save, nil)
	if err != nil {
		return damaged(err)
	}
	r.place(state, max(c.Trust, trustAt(c.Arithmetic)))
	return nil
}
