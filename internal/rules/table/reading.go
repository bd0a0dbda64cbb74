package table

import (
	"fmt"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/tabledef"
)

// reader is the Source of a table's formulas.
type reader struct {
	*Table
	// seat is nil where a formula has none. Linking ensures that such a formula reads nothing of a seat.
	seat   *seat
	amount int64
	card   cardAt
	trace
}

// cardAt is the current card while a value goes over a zone. Its numbers count from 1.
type cardAt struct{ rank, suit, place int64 }

// trace is what an evaluation has found out besides its result.
type trace struct {
	// seen is who may see everything that was read, and so could work out the result for themselves.
	seen    tabledef.Sight
	faulted *formula.Expr
}

// cachedValue is valid until the table changes. Without it, the costs of nested gatherings would multiply.
type cachedValue struct {
	changes uint64
	number  decimal.Decimal
	trace
}

// readAt begins a reading, and ends the one before.
func (t *Table) readAt(s *seat) *reader {
	t.reader.seat, t.reader.trace = s, trace{seen: tabledef.SeenByAll}
	return &t.reader
}

// evaluate reads a formula for the rules, so a fault in it ends play. An absent one is 0.
func (t *Table) evaluate(f *tabledef.Formula, s *seat, amount int64) decimal.Decimal {
	r := t.readAt(s)
	r.amount = amount
	number := r.read(f)
	if r.faulted != nil {
		t.failOnFault()
	}
	return number
}

// holds is evaluate for a condition. An absent one holds.
func (t *Table) holds(f *tabledef.Formula, s *seat, amount int64) bool {
	return f == nil || !t.evaluate(f, s, amount).IsZero()
}

// failOnFault ends play because the last evaluation faulted.
func (t *Table) failOnFault() {
	if t.failed() {
		return
	}
	for path, f := range t.rules.Formulas() {
		f.Expr.Walk(func(node *formula.Expr) {
			if node == t.reader.faulted {
				t.fail(path, fmt.Sprintf("%q has no result, in %q", f.Text[node.Start:node.End], f.Text))
			}
		})
	}
}

// Eval reads a formula from Scope.TableFormula at a seat, or at none for 0, whoever may see it.
// A free seat reads as one with no chips. False is a fault, or a seat that the table does not have.
func (t *Table) Eval(e *formula.Expr, seat int) (decimal.Decimal, bool) {
	if seat < 0 || seat > len(t.seats) {
		return decimal.Zero, false
	}
	r := t.readAt(t.newSeat(seat))
	if seat > 0 && t.seats[seat-1] != nil {
		r.seat = t.seats[seat-1]
	}
	number := e.Eval(r)
	return number, r.faulted == nil
}

func (r *reader) read(f *tabledef.Formula) decimal.Decimal {
	if f == nil {
		return decimal.Zero
	}
	r.work += len(f.Text)
	return f.Expr.Eval(r)
}

func (r *reader) holds(f *tabledef.Formula) bool { return f == nil || !r.read(f).IsZero() }

func (r *reader) Fault(at *formula.Expr) {
	if r.faulted == nil {
		r.faulted = at
	}
}

func (r *reader) Read(reading *formula.Reading) decimal.Decimal {
	switch part := tabledef.Part(reading.Index); part.Kind() {
	case tabledef.VariablePart:
		return r.variable(part.Place())
	case tabledef.ValuePart:
		return r.value(part.Place())
	case tabledef.ZonePart:
		return decimal.FromInt(int64(len(r.zoneAt(part.Place(), r.seat).cards)))
	case tabledef.RankingPart:
		r.seen = min(r.seen, r.seesRanking(part.Place(), r.seat))
		return decimal.FromInt(r.scoreAt(part.Place(), r.seat))
	default:
		return decimal.FromInt(r.word(part))
	}
}

func (r *reader) word(word tabledef.Part) int64 {
	switch word {
	case tabledef.PotWord:
		return r.pot()
	case tabledef.PlayersWord:
		return r.players
	case tabledef.RoundsWord:
		return r.round.number
	case tabledef.SeatWord:
		return int64(r.seat.number)
	case tabledef.StackWord:
		return r.seat.stack
	case tabledef.StakedWord:
		return r.seat.staked
	case tabledef.MovedWord:
		return r.seat.moved
	case tabledef.RankWord:
		return r.card.rank
	case tabledef.SuitWord:
		return r.card.suit
	case tabledef.PlaceWord:
		return r.card.place
	default:
		return r.amount
	}
}

func (r *reader) variable(place int) decimal.Decimal {
	v := r.variableAt(place, r.seat)
	if !v.shown {
		r.seen = min(r.seen, r.rules.Variables[place].Seen)
	}
	return v.number
}

func (r *reader) value(place int) decimal.Decimal {
	v := &r.rules.Values[place]
	known := &r.holdingsOf(v.PerSeat, r.seat).values[place]
	if known.changes != r.changes {
		seat, card, outer := r.seat, r.card, r.trace
		r.readAt(seat)
		number := r.gather(v)
		*known = cachedValue{r.changes, number, r.trace}
		r.seat, r.card, r.trace = seat, card, outer
	}
	r.seen = min(r.seen, known.seen)
	r.Fault(known.faulted)
	return known.number
}
