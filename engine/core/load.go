package core

import (
	"errors"
	"fmt"

	"example.com/tickless/engine/core/internal/orbit"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/unpack"
)

// The ways in which a save can fail to load.
var (
	ErrDamagedSave  = errors.New("the save is damaged")
	ErrNewerSave    = errors.New("the save was written by a newer version")
	ErrOtherContent = errors.New("the save was made under other content")
)

// latest bounds every stored time, so that sums of them cannot overflow.
const latest = 1 << 60

// Load restores a player from a save made under this content, and the last patch on it, if any.
func (g *Game) Load(save, patch []byte) (*Player, error) {
	r := reader{Reader: unpack.Reader{Rest: save}, game: g.rules, values: g.rules.Layout.Zeros()}
	format := r.Byte()
	if format > saveFormat {
		return nil, fmt.Errorf("%w: format %d, and this one reads up to %d", ErrNewerSave, format, saveFormat)
	}
	r.Require(format > 0, "it has no format")
	var hash registry.Hash
	r.Fill(hash[:])
	if !r.Failed() && hash != g.rules.Registry.Hash {
		return nil, ErrOtherContent
	}
	var seed Seed
	r.Fill(seed[:])
	r.patch(func(sheet.Cell) {})
	dormant := r.dormant()
	r.laps()
	if len(patch) > 0 && !r.Failed() {
		r.Rest = patch
		r.patch(func(c sheet.Cell) { r.written = append(r.written, c) })
		r.laps()
	}
	if r.Failed() {
		return nil, fmt.Errorf("%w: %s", ErrDamagedSave, r.Failure)
	}
	return g.restore(seed, &r, dormant), nil
}

func (g *Game) restore(seed Seed, r *reader, dormant []record) *Player {
	at := r.clocks
	at.clock = at.anchor
	p := g.player(seed, at, r.values)
	p.dormant, p.recording, p.orbit = dormant, r.recording, r.orbit
	p.ledger.KeepsBooks = r.presence&booksLinger != 0
	if r.presence&booksForgotten != 0 {
		p.forgetDormantBooks()
	}
	if r.presence&isAway != 0 {
		left := p.sheet.Values()
		for _, number := range r.left {
			left.Put(number.cell, number.value)
		}
		p.resumeAbsence(r.absenceClocks, left)
	}
	p.derivePresent(r.clock)
	for _, cell := range r.written {
		p.sheet.Written.Add(int(cell))
	}
	return p
}

// reader decodes saves and patches.
type reader struct {
	unpack.Reader
	game *rules.Game

	clocks
	absenceClocks
	presence  byte
	values    sheet.Values
	left      []number
	recording *orbit.Recording
	orbit     *orbit.Orbit
	// written holds the cells that the patch names.
	written []sheet.Cell
}

type number struct {
	cell  sheet.Cell
	value decimal.Decimal
}

// laps reads the end of a save or a patch.
func (r *reader) laps() {
	r.recording, r.orbit = nil, nil
	if len(r.Rest) == 0 {
		return
	}
	arithmetic, isOrbit := r.Byte(), r.Byte()
	r.Require(arithmetic > 1 && isOrbit <= 1 && len(r.game.Stored) > 0, "it goes on past its end")
	switch {
	case r.Failed() || arithmetic != Arithmetic:
		return
	case isOrbit == 1:
		r.orbit = orbit.Read(r.game, &r.Reader, r.anchor)
	default:
		r.recording = orbit.ReadRecording(r.game, &r.Reader, r.anchor)
	}
	r.Require(len(r.Rest) == 0, "it goes on past its end")
}

func (r *reader) times(fields []*int64) {
	for _, field := range fields {
		*field = r.Between(-latest, latest)
	}
}

func (r *reader) patch(named func(sheet.Cell)) {
	fields := r.clocks.fields()
	r.times(fields[:])
	tick := r.game.Registry.Tick
	r.Require(0 <= r.anchor && r.anchor <= r.clock && r.anchor%tick == 0 && r.clock%tick == 0 && r.due >= 0, "its clocks disagree")
	r.Require(r.stepping.valid() && r.caution.valid() && r.seeking.valid(), "its pace is unreadable")
	r.left = nil
	r.presence, r.idle = r.Byte(), 0
	if r.presence&isIdle != 0 {
		r.idle = r.Between(1, latest)
	}
	if r.presence&isAway != 0 {
		fields := r.absenceClocks.fields()
		r.times(fields[:])
		r.numbers(func(n number) { r.left = append(r.left, n) })
	}
	r.numbers(func(n number) {
		r.values.Put(n.cell, n.value)
		named(n.cell)
	})
}

// numbers reads records that the content must know.
func (r *reader) numbers(visit func(number)) {
	r.records(func(id []byte, field rules.Field, value decimal.Decimal) {
		cell, known := r.game.CellFor(rules.Key{ID: string(id), Field: field})
		r.Require(known, "it holds a number that its content does not")
		r.Require(value.Sign() >= 0 || field.Signed(), "a count is negative")
		visit(number{cell, value})
	})
}

func (r *reader) dormant() []record {
	var records []record
	r.records(func(id []byte, field rules.Field, value decimal.Decimal) {
		records = append(records, record{rules.Key{ID: string(id), Field: field}, value})
	})
	return records
}

func (r *reader) records(visit func(id []byte, field rules.Field, value decimal.Decimal)) {
	for id := r.Sized(); len(id) > 0; id = r.Sized() {
		for field := r.Byte(); field != 0; field = r.Byte() {
			visit(id, rules.Field(field), r.Decimal())
		}
	}
}
