package orbit

import (
	"encoding/binary"
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// This file keeps recordings and orbits in saves. A cell is named by its place among
// the stored ones, so the bytes mean something only under the same content and arithmetic.

// Reader gives the parts of a save. After an error it gives zeros.
type Reader interface {
	// Whole reads a whole number, which must lie between two others.
	Whole(least, most int64) int64
	Number() decimal.Decimal
}

type codec struct {
	game *rules.Game
	out  []byte
	Reader
}

func (c *codec) putWholes(numbers ...int64) {
	for _, n := range numbers {
		c.out = binary.AppendVarint(c.out, n)
	}
}

func (c *codec) putCell(cell sheet.Cell) {
	place, _ := slices.BinarySearchFunc(c.game.Stored, cell, func(s rules.Stored, cell sheet.Cell) int { return int(s.Cell - cell) })
	c.putWholes(int64(place))
}

func (c *codec) cell() sheet.Cell { return c.game.Stored[c.Whole(0, int64(len(c.game.Stored)-1))].Cell }

func (c *codec) count() int64 { return c.Whole(0, int64(len(c.game.Stored))) }

func (c *codec) putCells(cells []sheet.Cell) {
	c.putWholes(int64(len(cells)))
	for _, cell := range cells {
		c.putCell(cell)
	}
}

func (c *codec) cells() (cells []sheet.Cell) {
	for range c.count() {
		cells = append(cells, c.cell())
	}
	return cells
}

func (c *codec) putSpans(s *spans) {
	c.putWholes(int64(len(s.list)))
	for _, each := range s.list {
		c.putCell(each.cell)
		c.out = each.high.AppendBytes(each.low.AppendBytes(each.start.AppendBytes(c.out)))
	}
}

func (c *codec) spans() spans {
	s := newSpans(c.game)
	for range c.count() {
		s.add(span{c.cell(), c.Number(), c.Number(), c.Number()})
	}
	return s
}

func (c *codec) putWaypoints(waypoints []waypoint) {
	c.putWholes(int64(len(waypoints)))
	for _, w := range waypoints {
		c.putWholes(w.clock/c.game.Registry.Tick, int64(len(w.values)))
		for _, value := range w.values {
			c.putCell(value.Cell)
			c.out = value.From.AppendBytes(c.out)
		}
	}
}

// waypoints reads those that lie in order after one clock, and no later than another.
func (c *codec) waypoints(after, latest registry.Millis) (waypoints []waypoint) {
	tick := c.game.Registry.Tick
	for range c.Whole(0, mostWaypoints) {
		w := waypoint{clock: c.Whole(after/tick+1, latest/tick) * tick}
		for range c.count() {
			w.values = append(w.values, sheet.Moved{Cell: c.cell(), From: c.Number()})
		}
		waypoints, after = append(waypoints, w), w.clock
	}
	return waypoints
}

// Append appends the recording.
func (r *Recording) Append(out []byte) []byte {
	c := codec{game: r.game, out: out}
	r.flush()
	c.putWholes(r.resets)
	for _, m := range r.marks {
		if m == nil {
			c.putWholes(0)
			continue
		}
		c.putWholes(m.multiple, m.clock/r.game.Registry.Tick, m.proofs, m.brief)
		c.putCells(m.tight)
		c.putCells(slices.DeleteFunc([]sheet.Cell{m.witness}, func(cell sheet.Cell) bool { return cell == 0 }))
		c.putSpans(&m.spans)
		c.putWholes(m.resets, m.doublings)
		c.putWaypoints(m.waypoints)
	}
	return c.out
}

// ReadRecording is the inverse of Append, for a player with an anchor.
func ReadRecording(game *rules.Game, in Reader, anchor registry.Millis) *Recording {
	c, tick := codec{game: game, Reader: in}, game.Registry.Tick
	r := &Recording{game: game, resets: c.Whole(0, mostTicks)}
	for kind := range r.marks {
		if multiple := c.Whole(0, 2*mostMultiple); multiple > 0 {
			r.prepare()
			m := &mark{multiple: multiple, clock: c.Whole(0, anchor/tick) * tick, proofs: c.Whole(0, mostProofs), brief: c.Whole(0, mostTicks), tight: c.cells()}
			for _, witness := range c.cells() {
				m.witness = witness
			}
			m.spans = c.spans()
			m.route = route{resets: c.Whole(0, mostTicks), doublings: c.Whole(0, 45), waypoints: c.waypoints(m.clock, anchor)}
			r.marks[kind] = m
		}
	}
	return r
}

// Clone returns an independent copy.
func (r *Recording) Clone() *Recording {
	r.flush()
	twin := &Recording{game: r.game, resets: r.resets}
	for kind, m := range r.marks {
		if m != nil {
			twin.prepare()
			own := *m
			own.spans, own.tight = m.clone(), slices.Clone(m.tight)
			twin.marks[kind] = &own
		}
	}
	return twin
}

// Append appends the orbit.
func (o *Orbit) Append(out []byte) []byte {
	c := codec{game: o.game, out: out}
	c.putWholes(o.clock/o.game.Registry.Tick, o.ticks, o.laps)
	c.putSpans(&o.spans)
	c.putWaypoints(o.waypoints)
	for _, stored := range o.game.Stored {
		c.out = o.end.At(stored.Cell).AppendBytes(c.out)
	}
	return c.out
}

// Read is the inverse of Append, for a player with an anchor.
func Read(game *rules.Game, in Reader, anchor registry.Millis) *Orbit {
	c, tick := codec{game: game, Reader: in}, game.Registry.Tick
	o := &Orbit{lap: lap{game: game, end: game.Layout.Zeros(), clock: c.Whole(0, anchor/tick) * tick}}
	o.ticks = max(c.Whole(1, o.clock/tick), 1)
	o.laps = c.Whole((anchor-o.clock)/o.length()+1, mostTicks/o.ticks)
	o.spans = c.spans()
	o.waypoints = c.waypoints(o.End(-1), o.clock-tick)
	for _, stored := range game.Stored {
		value := c.Number()
		if !stored.Field.Signed() {
			value = value.Abs()
		}
		o.end.Put(stored.Cell, value)
	}
	return o
}
