package table

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/tabledef"
	"example.com/tickless/internal/rules/unpack"
)

const (
	// Format 1 has no dead chips, no sitting out and no departed seats.
	format = 2
	// hashPrefixLength is how much of the rules' hash is stored.
	hashPrefixLength = 8
	// maxCount leaves every counter room to rise.
	maxCount int64 = 1 << 62
)

// The ways in which Load fails. None tells anything of the state.
var (
	ErrDamaged    = errors.New("the table's state is damaged")
	ErrTooNew     = errors.New("the table's state was written by a newer program; upgrade this one")
	ErrOtherRules = errors.New("the table's state was written under other rules")
)

// Append writes the whole state. It holds the seed and all that is hidden.
func (t *Table) Append(b []byte) []byte {
	c := codec{out: append(append(b, format), t.rules.Rules[:hashPrefixLength]...), format: format}
	c.table(t)
	return c.out
}

// PlaysAs reports whether two tables are the same but for their departed seats, which format 1 did not keep.
func (t *Table) PlaysAs(other *Table) bool {
	a, b := *t, *other
	a.departed, b.departed = nil, nil
	return bytes.Equal(a.Append(nil), b.Append(nil))
}

// Load reads what Append wrote under rules with the same hash.
func Load(rules *tabledef.Table, data []byte) (*Table, error) {
	switch {
	case len(data) <= hashPrefixLength || data[0] == 0:
		return nil, ErrDamaged
	case data[0] > format:
		return nil, fmt.Errorf("%w: it has format %d", ErrTooNew, data[0])
	case [hashPrefixLength]byte(data[1:]) != [hashPrefixLength]byte(rules.Rules[:]):
		return nil, ErrOtherRules
	}
	t, c := blank(rules), codec{in: unpack.Reader{Rest: data[1+hashPrefixLength:]}, format: data[0], loading: true}
	c.table(t)
	if !c.in.Done() || !t.sound() {
		return nil, ErrDamaged
	}
	return t, nil
}

// codec either writes a state or reads one, so that the layout is described in one place.
type codec struct {
	in      unpack.Reader
	out     []byte
	format  byte
	loading bool
}

func (c *codec) table(t *Table) {
	c.seed(&t.seed)
	c.flags(&t.private, &t.voided, &t.resting)
	number(c, &t.status, closed)
	c.signed(&t.at)
	c.signed(&t.timer.Due)
	c.counts(maxCount, &t.timer.Round, &t.timer.Revision, &t.turn, &t.number, &t.players, &t.length, &t.draws)
	number(c, &t.phase, len(t.rules.Phases)-1)
	number(c, &t.mover, len(t.seats))
	c.text(&t.fault)
	c.holdings(t.rules, &t.common, false)
	for i, s := range t.seats {
		taken := s != nil
		c.flags(&taken)
		if taken && c.loading {
			t.seats[i] = t.newSeat(i + 1)
		}
		if taken {
			c.seat(t.rules, t.seats[i])
		}
	}
	for i := range list(c, &t.results) {
		c.result(&t.results[i], len(t.seats))
	}
	for i := range list(c, &t.debts) {
		c.debt(&t.debts[i])
	}
	for i := range list(c, &t.fixed) {
		c.text(&t.fixed[i])
	}
	if c.format > 1 {
		c.departed(t)
	}
}

func (c *codec) departed(t *Table) {
	count := len(t.departed)
	number(c, &count, len(t.seats))
	for i := range count {
		if c.loading {
			t.departed = append(t.departed, t.newSeat(0))
		}
		number(c, &t.departed[i].number, len(t.seats))
		c.seat(t.rules, t.departed[i])
	}
}

func (c *codec) seat(rules *tabledef.Table, s *seat) {
	number(c, &s.player, math.MaxInt64)
	c.flags(&s.playing, &s.moving, &s.leaving)
	c.counts(maxEscrow, &s.stack, &s.began, &s.staked, &s.spent)
	c.counts(maxCount, &s.misses, &s.moved)
	if s.moved > 0 {
		number(c, &s.last.move, noMove(rules))
		c.signed(&s.last.amount)
	}
	c.prizes(&s.prizes)
	c.holdings(rules, &s.holdings, true)
	if c.format > 1 {
		c.flags(&s.sittingOut)
		c.signed(&s.keptUntil)
		c.counts(maxEscrow, &s.dead)
	}
}

func (c *codec) holdings(rules *tabledef.Table, h *holdings, perSeat bool) {
	for i := range h.variables {
		if v := &rules.Variables[i]; v.PerSeat == perSeat {
			c.shown(&h.variables[i].shown, v.Seen)
			c.decimal(&h.variables[i].number)
		}
	}
	for i := range h.zones {
		if z := &rules.Zones[i]; z.PerSeat == perSeat {
			c.shown(&h.zones[i].shown, z.Seen)
			last := card(rules.Decks[z.Deck.Index].Size() - 1)
			for j := range list(c, &h.zones[i].cards) {
				number(c, &h.zones[i].cards[j], last)
			}
		}
	}
}

// shown stores nothing for a part that everyone can see anyway.
func (c *codec) shown(shown *bool, seen tabledef.Sight) {
	if seen != tabledef.SeenByAll {
		c.flags(shown)
	}
}

func (c *codec) result(r *result, seats int) {
	number(c, &r.seat, seats)
	number(c, &r.what, gained)
	number(c, &r.pot, seats)
	c.decimal(&r.amount)
	c.text(&r.of)
}

func (c *codec) debt(d *debt) {
	number(c, &d.player, math.MaxInt64)
	c.counts(maxEscrow, &d.chips, &d.spent)
	c.prizes(&d.prizes)
}

func (c *codec) prizes(prizes *[]core.Change) {
	for i := range list(c, prizes) {
		c.text(&(*prizes)[i].ID)
		c.decimal(&(*prizes)[i].By)
	}
}

// number writes or reads a whole number from 0 to most.
func number[T ~uint8 | ~uint16 | ~int | ~int64](c *codec, n *T, most T) {
	if c.loading {
		*n = T(c.in.Count(int64(most)))
	} else {
		c.out = binary.AppendUvarint(c.out, uint64(*n))
	}
}

func (c *codec) counts(most int64, numbers ...*int64) {
	for _, n := range numbers {
		number(c, n, most)
	}
}

// list writes or reads the length of a list, and returns it. Each item takes at least a byte, which bounds the allocation.
func list[T any](c *codec, items *[]T) int {
	length := len(*items)
	number(c, &length, len(c.in.Rest)-1)
	if c.loading && length > 0 {
		*items = make([]T, length)
	}
	return length
}

func (c *codec) flags(flags ...*bool) {
	var packed uint8
	for i, flag := range flags {
		if *flag {
			packed |= 1 << i
		}
	}
	number(c, &packed, 1<<len(flags)-1)
	for i := 0; c.loading && i < len(flags); i++ {
		*flags[i] = packed>>i&1 != 0
	}
}

func (c *codec) signed(n *int64) {
	if c.loading {
		*n = c.in.Int()
	} else {
		c.out = binary.AppendVarint(c.out, *n)
	}
}

func (c *codec) decimal(d *decimal.Decimal) {
	if c.loading {
		*d = c.in.Decimal()
	} else {
		c.out = d.AppendBytes(c.out)
	}
}

func (c *codec) text(s *string) {
	if c.loading {
		*s = string(c.in.Sized())
	} else {
		c.out = append(binary.AppendUvarint(c.out, uint64(len(*s))), *s...)
	}
}

func (c *codec) seed(seed *Seed) {
	if c.loading {
		c.in.Fill(seed[:])
	} else {
		c.out = append(c.out, seed[:]...)
	}
}
