package core

import (
	"encoding/binary"
	"errors"
	"fmt"

	"example.com/tickless/engine/core/internal/orbit"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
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
	r := reader{game: g.rules, rest: save, values: g.rules.Layout.Zeros()}
	if hash := r.header(); r.err == nil && hash != g.rules.Registry.Hash {
		return nil, ErrOtherContent
	}
	seed := Seed(r.take(len(Seed{})))
	r.patch(func(sheet.Cell) {})
	dormant := r.dormant()
	r.laps()
	if len(patch) > 0 {
		r.rest = patch
		r.patch(func(c sheet.Cell) { r.written = append(r.written, c) })
		r.laps()
	}
	if r.err != nil {
		return nil, r.err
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

// reader decodes saves and patches. After an error it reads only zeros.
type reader struct {
	game *rules.Game
	rest []byte
	err  error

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

func (r *reader) require(ok bool, what string) {
	if !ok && r.err == nil {
		r.err, r.rest = fmt.Errorf("%w: %s", ErrDamagedSave, what), nil
	}
}

// laps reads the end of a save or a patch.
func (r *reader) laps() {
	r.recording, r.orbit = nil, nil
	if len(r.rest) == 0 {
		return
	}
	head := r.take(2)
	r.require(head[0] > 1 && head[1] <= 1 && len(r.game.Stored) > 0, "it goes on past its end")
	switch {
	case r.err != nil || head[0] != Arithmetic:
		return
	case head[1] == 1:
		r.orbit = orbit.Read(r.game, r, r.anchor)
	default:
		r.recording = orbit.ReadRecording(r.game, r, r.anchor)
	}
	r.require(len(r.rest) == 0, "it goes on past its end")
}

// Whole implements orbit.Reader.
func (r *reader) Whole(least, most int64) int64 {
	value, size := binary.Varint(r.rest)
	r.require(size > 0 && value >= least && value <= most, "a time or a count is unreadable")
	if r.err != nil {
		return 0
	}
	r.take(size)
	return value
}

// Number implements orbit.Reader.
func (r *reader) Number() decimal.Decimal {
	value, rest, err := decimal.ReadBytes(r.rest)
	r.rest = rest
	r.require(err == nil, "a number is unreadable")
	return value
}

func (r *reader) take(n int) []byte {
	if r.require(n <= len(r.rest), "it is cut short"); r.err != nil {
		return make([]byte, n)
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) header() registry.Hash {
	format := r.take(1)[0]
	if format > saveFormat {
		r.err = fmt.Errorf("%w: format %d, and this one reads up to %d", ErrNewerSave, format, saveFormat)
	}
	r.require(format > 0, "it has no format")
	return registry.Hash(r.take(len(registry.Hash{})))
}

func (r *reader) times(fields []*int64) {
	for _, field := range fields {
		*field = r.Whole(-latest, latest)
	}
}

func (r *reader) patch(named func(sheet.Cell)) {
	fields := r.clocks.fields()
	r.times(fields[:])
	tick := r.game.Registry.Tick
	r.require(0 <= r.anchor && r.anchor <= r.clock && r.anchor%tick == 0 && r.clock%tick == 0 && r.due >= 0, "its clocks disagree")
	r.require(r.stepping.valid() && r.caution.valid() && r.seeking.valid(), "its pace is unreadable")
	r.left = nil
	r.presence, r.idle = r.take(1)[0], 0
	if r.presence&isIdle != 0 {
		r.idle = r.Whole(1, latest)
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
		r.require(known, "it holds a number that its content does not")
		r.require(value.Sign() >= 0 || field.Signed(), "a count is negative")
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
	for id := r.id(); len(id) > 0; id = r.id() {
		for field := r.take(1)[0]; field != 0; field = r.take(1)[0] {
			visit(id, rules.Field(field), r.Number())
		}
	}
}

func (r *reader) id() []byte {
	length, size := binary.Uvarint(r.rest)
	if r.require(size > 0 && length < uint64(len(r.rest)), "it is cut short"); r.err != nil {
		return nil
	}
	r.take(size)
	return r.take(int(length))
}
