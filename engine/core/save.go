package core

import (
	"encoding/binary"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// A save is the anchor and the clocks, from which the present is derived:
//
//	save    = format, content hash, seed, state, dormant records, [laps]
//	patch   = state, [laps]
//	state   = clocks, presence, [idle ticks], [absence clocks, records of the state left], records
//	records = { id, { field, number }, 0 }, empty id
//	laps    = Arithmetic, found?, a recording or an orbit
//
// A save leaves out the numbers that are 0, and a patch those that have not
// changed. The state left holds only where it differs from the anchor.
// Laps only save work, so those of another Arithmetic are left out on loading. Format 1 had none.
const saveFormat = 2

// The bits of a save's presence.
const (
	isAway = 1 << iota
	isIdle
	// booksLinger says that books are kept in play.
	booksLinger
	// booksForgotten has a patch void the dormant books in its save, since it holds no dormant records itself.
	booksForgotten
)

// record is one stored number.
type record struct {
	rules.Key
	value decimal.Decimal
}

// Save returns the whole state, keyed by id. It holds the secret seed.
func (p *Player) Save() []byte {
	out := append(make([]byte, 0, 256), saveFormat)
	out = append(append(out, p.rules.Registry.Hash[:]...), p.seed[:]...)
	w, anchor := recordWriter{out: p.appendClocks(out, 0)}, p.readAnchor()
	for i := range p.rules.Stored {
		stored := &p.rules.Stored[i]
		if value := anchor.next(stored.Cell); !value.IsZero() {
			w.write(stored.Key, value)
		}
	}
	w.close()
	for _, r := range p.dormant {
		w.write(r.Key, r.value)
	}
	return p.appendLaps(w.close())
}

func (p *Player) appendLaps(out []byte) []byte {
	switch {
	case p.orbit != nil:
		return p.orbit.Append(append(out, Arithmetic, 1))
	case p.recording != nil:
		return p.recording.Append(append(out, Arithmetic, 0))
	default:
		return out
	}
}

// Checkpoint is Save, and makes that save the base of later patches.
func (p *Player) Checkpoint() []byte {
	clear(p.sheet.Written)
	p.patchBits = 0
	for _, moved := range p.moved() {
		p.sheet.Written.Add(int(moved.Cell)) // The sheet shows it ahead of what this save holds.
	}
	return p.Save()
}

// AppendPatch appends all that has changed since the last Checkpoint, or since
// the save that was loaded. Load needs that save and the last patch only.
func (p *Player) AppendPatch(out []byte) []byte {
	w, anchor, written := recordWriter{out: p.appendClocks(out, p.patchBits)}, p.readAnchor(), p.sheet.Written
	for i := written.Next(0); i >= 0; i = written.Next(i + 1) {
		if stored := p.rules.StoredAt(sheet.Cell(i)); stored != nil {
			w.write(stored.Key, anchor.next(stored.Cell))
		}
	}
	return p.appendLaps(w.close())
}

// anchorReader reads inputs as they stood at the anchor, in the order of their cells.
type anchorReader struct {
	sheet *sheet.Sheet
	moved []sheet.Moved
}

func (p *Player) readAnchor() anchorReader { return anchorReader{p.sheet, p.moved()} }

func (r *anchorReader) next(cell sheet.Cell) decimal.Decimal {
	for ; len(r.moved) > 0 && r.moved[0].Cell <= cell; r.moved = r.moved[1:] {
		if r.moved[0].Cell == cell {
			return r.moved[0].From
		}
	}
	return r.sheet.Get(cell)
}

func (c *clocks) fields() [10]*int64 {
	return [...]*int64{
		&c.now, &c.due, &c.clock, &c.anchor,
		&c.stepping.wait, &c.stepping.strikes, &c.caution.wait, &c.caution.strikes, &c.seeking.wait, &c.seeking.strikes,
	}
}

func (c *absenceClocks) fields() [3]*int64 { return [...]*int64{&c.since, &c.leftAt, &c.base} }

func (p *Player) appendClocks(out []byte, bits byte) []byte {
	for _, field := range p.clocks.fields() {
		out = binary.AppendVarint(out, *field)
	}
	presence := len(out)
	out = append(out, bits)
	if p.idle > 0 {
		out[presence] |= isIdle
		out = binary.AppendVarint(out, p.idle)
	}
	if p.absence == nil {
		if p.ledger.KeepsBooks {
			out[presence] |= booksLinger
		}
		return out
	}
	out[presence] |= isAway
	for _, field := range p.absence.fields() {
		out = binary.AppendVarint(out, *field)
	}
	w, anchor := recordWriter{out: out}, p.readAnchor()
	for _, stored := range p.rules.Stored {
		if left := p.absence.left.Get(stored.Cell); left != anchor.next(stored.Cell) && !stored.Field.IsBooked() {
			w.write(stored.Key, left)
		}
	}
	return w.close()
}

// recordWriter writes each id once for a run of its fields.
type recordWriter struct {
	out []byte
	id  string
}

func (w *recordWriter) write(key rules.Key, value decimal.Decimal) {
	if key.ID != w.id {
		w.endRun()
		w.out, w.id = append(binary.AppendUvarint(w.out, uint64(len(key.ID))), key.ID...), key.ID
	}
	w.out = value.AppendBytes(append(w.out, byte(key.Field)))
}

func (w *recordWriter) endRun() {
	if w.id != "" {
		w.out, w.id = append(w.out, 0), ""
	}
}

func (w *recordWriter) close() []byte {
	w.endRun()
	w.out = append(w.out, 0)
	return w.out
}
