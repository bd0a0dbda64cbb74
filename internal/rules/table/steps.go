package table

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/tabledef"
)

// seatSet has a bit for each seat.
type seatSet uint32

func (s *seat) bit() seatSet { return 1 << (s.number - 1) }

func (set seatSet) has(s *seat) bool { return set&s.bit() != 0 }

// choose returns the seats that are playing and at which a condition holds.
func (t *Table) choose(condition *tabledef.Formula, amount int64) (chosen seatSet) {
	for s := range t.dealtIn {
		if t.holds(condition, s, amount) {
			chosen |= s.bit()
		}
	}
	return chosen
}

// doSteps does those of a phase, or of a move with its mover and amount.
func (t *Table) doSteps(steps []tabledef.Step, mover *seat, amount int64) {
	for i := range steps {
		switch step := &steps[i]; {
		case !t.holds(step.When, mover, amount):
		case step.Each == nil:
			t.doStep(step, mover, amount)
		default:
			chosen := t.choose(step.Each, amount)
			for s := range t.dealtIn {
				if chosen.has(s) {
					t.doStep(step, s, amount)
				}
			}
		}
	}
}

func (t *Table) doStep(step *tabledef.Step, s *seat, amount int64) {
	if t.failed() {
		return
	}
	switch step.Verb {
	case tabledef.SetVerb:
		t.set(step.Sets, s, amount)
	case tabledef.StakeVerb:
		s.stake(t.evaluate(step.Amount, s, amount), step.Dead)
	case tabledef.SpendVerb:
		chips := s.take(t.evaluate(step.Amount, s, amount))
		s.spent += chips
		t.record(result{seat: s.number, what: spent, amount: decimal.FromInt(chips)})
	case tabledef.GainVerb:
		t.gain(step.Sets, s, amount)
	case tabledef.DealVerb:
		t.deal(step, s, amount)
	case tabledef.ShowVerb:
		t.show(step.Shows(), s)
	case tabledef.AwardVerb:
		t.award(step, s, amount)
	}
	t.changes++
	t.work++
}

// whole rounds a number down, and holds it between 0 and most.
func whole(number decimal.Decimal, most int64) int64 {
	n, _ := number.Int64()
	return min(max(n, 0), most)
}

// take removes chips from the stack, as many as are there.
func (s *seat) take(wanted decimal.Decimal) int64 {
	chips := whole(wanted, s.stack)
	s.stack -= chips
	return chips
}

func (s *seat) stake(wanted decimal.Decimal, dead bool) {
	if dead {
		s.dead += s.take(wanted)
	} else {
		s.staked += s.take(wanted)
	}
}

func (t *Table) set(sets []registry.Amount, s *seat, amount int64) {
	t.newValues = t.newValues[:0]
	for _, set := range sets {
		t.newValues = append(t.newValues, t.evaluate(set.Formula, s, amount))
	}
	for i := 0; i < len(sets) && !t.failed(); i++ {
		t.variableAt(sets[i].Of.Index, s).number = t.newValues[i]
	}
}

func (t *Table) gain(gains []registry.Amount, s *seat, amount int64) {
	for _, gain := range gains {
		if by := t.evaluate(gain.Formula, s, amount); by.Sign() > 0 {
			s.prizes = withPrize(s.prizes, core.Change{ID: gain.Of.ID, By: by})
			t.record(result{seat: s.number, what: gained, amount: by, of: gain.Of.ID})
		}
	}
}

func (t *Table) show(part tabledef.Part, s *seat) {
	if part.Kind() == tabledef.VariablePart {
		t.variableAt(part.Place(), s).shown = true
		return
	}
	t.zoneAt(part.Place(), s).shown = true
	t.cardChanges++
}
