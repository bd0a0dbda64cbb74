package orbit

import (
	"encoding/binary"
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/unpack"
)

// This file keeps recordings and orbits in saves. A cell is named by its place among
// the stored ones, so the bytes mean something only under the same content and arithmetic.

type codec struct {
	game *rules.Game
	out  []byte
	*unpack.Reader
}

func (c *codec) putInts(numbers ...int64) {
	for _, n := range numbers {
		c.out = binary.AppendVarint(c.out, n)
	}
}

func (c *codec) putCell(cell sheet.Cell) {
	place, _ := slices.BinarySearchFunc(c.game.Stored, cell, func(s rules.Stored, cell sheet.Cell) int { return int(s.Cell - cell) })
	c.putInts(int64(place))
}

func (c *codec) cell() sheet.Cell {
	return c.game.Stored[c.Between(0, int64(len(c.game.Stored)-1))].Cell
}

func (c *codec) count() int64 { return c.Between(0, int64(len(c.game.Stored))) }

func (c *codec) putCells(cells []sheet.Cell) {
	c.putInts(int64(len(cells)))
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
	c.putInts(int64(len(s.list)))
	for _, each := range s.list {
		c.putCell(each.cell)
		c.out = each.high.AppendBytes(each.low.AppendBytes(each.start.AppendBytes(c.out)))
	}
}

func (c *codec) spans() spans {
	s := newSpans(c.game)
	for range c.count() {
		s.add(span{c.cell(), c.Decimal(), c.Decimal(), c.Decimal()})
	}
	return s
}

func (c *codec) putWaypoints(waypoints []waypoint) {
	c.putInts(int64(len(waypoints)))
	for _, w := range waypoints {
		c.putInts(w.clock/c.game.Registry.Tick, int64(len(w.values)))
		for _, value := range w.values {
			c.putCell(value.Cell)
			c.out = value.From.AppendBytes(c.out)
		}
	}
}

// waypoints reads a list whose clocks must rise, from above `after` up to latest.
func (c *codec) waypoints(after, latest registry.Millis) (waypoints []waypoint) {
	tick := c.game.Registry.Tick
	for range c.Between(0, mostWaypoints) {
		w := waypoint{clock: c.Between(after/tick+1, latest/tick) * tick}
		for range c.count() {
			w.values = append(w.values, sheet.Moved{Cell: c.cell(), From: c.Decimal()})
		}
		waypoints, after = append(waypoints, w), w.clock
	}
	return waypoints
}

// Append appends the recording.
func (r *Recording) Append(out []byte) []byte {
	c := codec{game: r.game, out: out}
	r.flush()
	c.putInts(r.resets)
	for _, m := range r.marks {
		if m == nil {
			c.putInts(0)
			continue
		}
		c.putInts(m.multiple, m.clock/r.game.Registry.Tick, m.proofs, m.tooShort)
		c.putCells(m.mustReturn)
		c.putCells(slices.DeleteFunc([]sheet.Cell{m.lastMismatch}, func(cell sheet.Cell) bool { return cell == 0 }))
		c.putSpans(&m.spans)
		c.putInts(m.resets, m.doublings)
		c.putWaypoints(m.waypoints)
	}
	return c.out
}

// ReadRecording is the inverse of Append, for a player with an anchor.
func ReadRecording(game *rules.Game, in *unpack.Reader, anchor registry.Millis) *Recording {
	c, tick := codec{game: game, Reader: in}, game.Registry.Tick
	r := &Recording{game: game, resets: c.Between(0, mostTicks)}
	for kind := range r.marks {
		if multiple := c.Between(0, 2*mostMultiple); multiple > 0 {
			r.prepare()
			m := &mark{multiple: multiple, clock: c.Between(0, anchor/tick) * tick, proofs: c.Between(0, mostProofs), tooShort: c.Between(0, mostTicks), mustReturn: c.cells()}
			for _, cell := range c.cells() {
				m.lastMismatch = cell
			}
			m.spans = c.spans()
			m.route = route{resets: c.Between(0, mostTicks), doublings: c.Between(0, 45), waypoints: c.waypoints(m.clock, anchor)}
			r.marks[kind] = m
		}
	}
	return r
}

// Clone returns an independent copy.
func (r *Recording) Clone() *Recording {
	r.flush()
	copied := &Recording{game: r.game, resets: r.resets}
	for kind, m := range r.marks {
		if m != nil {
			copied.prepare()
			own := *m
			own.spans, own.mustReturn = m.clone(), slices.Clone(m.mustReturn)
			copied.marks[kind] = &own
		}
	}
	return copied
}

// Append appends the orbit.
func (o *Orbit) Append(out []byte) []byte {
	c := codec{game: o.game, out: out}
	c.putInts(o.clock/o.game.Registry.Tick, o.ticks, o.laps)
	c.putSpans(&o.spans)
	c.putWaypoints(o.waypoints)
	for _, stored := range o.game.Stored {
		c.out = o.end.At(stored.Cell).AppendBytes(c.out)
	}
	return c.out
}

// Read is the inverse of Append, for a player with an anchor.
func Read(game *rules.Game, in *unpack.Reader, anchor registry.Millis) *Orbit {
	c, tick := codec{game: game, Reader: in}, game.Registry.Tick
	o := &Orbit{lap: lap{game: game, end: game.Layout.Zeros(), clock: c.Between(0, anchor/tick) * tick}}
	o.ticks = max(c.Between(1, o.clock/tick), 1)
	o.laps = c.Between((anchor-o.clock)/o.length()+1, mostTicks/o.ticks)
	o.spans = c.spans()
	o.waypoints = c.waypoints(o.End(-1), o.clock-tick)
	for _, stored := range game.Stored {
		value := c.Decimal()
		if !stored.Field.Signed() {
			value = value.Abs()
		}
		o.end.Put(stored.Cell, value)
	}
	return o
}
