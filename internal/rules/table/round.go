package table

import (
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/tabledef"
)

const (
	// maxLength is the most phases and turns in one round.
	maxLength = 100_000
	// maxWork is the most bytes of formulas that one event may read, so that no rules can hold up a server.
	maxWork = 20_000_000
)

// round is the one that is on, or else the last.
type round struct {
	// number counts from 1.
	number  int64
	players int64
	phase   int
	// resting says that the phase's turns are over, and it waits.
	resting bool
	// mover is the number of the seat that had the last turn of this phase, or 0.
	mover int
	// length counts its phases and turns, and draws the numbers taken from the seed.
	length, draws int64
	results       []result
	// departed are the seats that played this round and have left since. They are only shown, and no rule reads them.
	departed []*seat
}

func (t *Table) phaseRules() *tabledef.Phase { return &t.rules.Phases[t.phase] }

func (t *Table) phasePath() registry.Path { return t.rules.Path().To("phases", t.phaseRules().ID) }

// beginRound deals in every seat that does not sit out. Those with too few chips have been unseated already.
func (t *Table) beginRound() {
	t.status, t.round = playing, round{number: t.number + 1, results: t.results[:0]}
	t.common.resetForRound(t.rules)
	for s := range t.taken {
		s.playing, s.began, s.moved = !s.sittingOut, s.stack, 0
		s.resetForRound(t.rules)
		if s.playing {
			s.keptUntil = 0
			t.players++
		}
	}
	t.cardChanges++
	t.enter(0)
}

func (t *Table) enter(phase int) {
	t.phase, t.resting, t.mover = phase, false, 0
	for s := range t.dealtIn {
		s.moved = 0
	}
	t.changes++
	t.length++
	t.doSteps(t.phaseRules().Do, nil, NoAmount)
}

// playOn goes on with the round until it has to wait, or is over.
func (t *Table) playOn() {
	for t.status == playing {
		if t.length > maxLength {
			t.fail(t.phasePath(), fmt.Sprintf("the round has had over %d phases and turns", maxLength))
		}
		switch anyMoving, absent := t.movers(); {
		case t.failed():
			t.close()
		case absent != nil:
			t.moveFor(absent)
		case anyMoving, t.resting:
			return
		case t.giveTurn():
			t.turn, t.length = t.turn+1, t.length+1
			t.setTimer()
		case t.phaseRules().Wait > 0:
			t.resting = true
			t.setTimer()
		default:
			t.takeExit()
		}
	}
}

// movers says whether the table waits for any seat, and returns the first such that is leaving.
func (t *Table) movers() (anyMoving bool, absent *seat) {
	for s := range t.dealtIn {
		if s.moving && s.leaving {
			return true, s
		}
		anyMoving = anyMoving || s.moving
	}
	return anyMoving, nil
}

// giveTurn reports false when the phase's turns are over.
func (t *Table) giveTurn() bool {
	turn := t.phaseRules().Turn
	if turn == nil {
		return false
	}
	if turn.Together {
		chosen := t.choose(turn.Who, NoAmount)
		for s := range t.dealtIn {
			s.moving = chosen.has(s)
		}
		return chosen != 0
	}
	after := t.mover
	if after == 0 {
		after = t.wrapSeat(t.evaluate(turn.After, nil, NoAmount))
	}
	s := t.firstAfter(after, func(s *seat) bool { return t.holds(turn.Who, s, NoAmount) })
	if s != nil {
		s.moving, t.mover = true, s.number
	}
	return s != nil
}

func (t *Table) move(s *seat, c choice) {
	t.endTurn(s, c)
	if t.rules.Moves[c.move].Secret {
		t.hideChoices(s)
	}
	t.doSteps(t.rules.Moves[c.move].Do, s, c.amount)
}

func (t *Table) endTurn(s *seat, c choice) {
	s.moving, s.moved, s.last = false, s.moved+1, c
	t.changes++
}

// noMove is the place past all moves.
func noMove(rules *tabledef.Table) int { return len(rules.Moves) }

// hideChoices hides every variable that any secret move of this turn could set. Hiding
// only those of the move that was made would give it away.
func (t *Table) hideChoices(mover *seat) {
	for _, ref := range t.phaseRules().Turn.Moves {
		m := &t.rules.Moves[ref.Index]
		for i := 0; m.Secret && i < len(m.Do); i++ {
			for s := range t.dealtIn {
				if s == mover || m.Do[i].Each != nil {
					t.hide(m.Do[i].Sets, s)
				}
			}
		}
	}
}

func (t *Table) hide(sets []registry.Amount, s *seat) {
	t.work += len(sets)
	for _, set := range sets {
		t.variableAt(set.Of.Index, s).shown = false
	}
}

// moveFor makes the first default move that a seat is allowed. If there is none, its
// turn passes: voiding the round would reward staying away.
func (t *Table) moveFor(s *seat) {
	for _, ref := range t.phaseRules().Turn.Default {
		switch amounts, refusal := t.allowed(s, &t.rules.Moves[ref.Index]); refusal {
		case core.Accepted:
			t.move(s, choice{ref.Index, amounts.Min})
			return
		case core.Faulted:
			t.failOnFault()
			return
		default:
		}
	}
	t.endTurn(s, choice{noMove(t.rules), NoAmount})
}

func (t *Table) missDeadline() {
	for s := range t.dealtIn {
		if s.moving && !t.failed() {
			s.misses++
			s.leaving = s.leaving || s.misses >= t.rules.Misses
			t.moveFor(s)
		}
	}
}

func (t *Table) takeExit() {
	for _, exit := range t.phaseRules().Next {
		switch holds := t.holds(exit.When, nil, NoAmount); {
		case t.failed():
		case !holds:
			continue
		case exit.To.Index == len(t.rules.Phases):
			t.endRound()
		default:
			t.enter(exit.To.Index)
		}
		return
	}
}

func (t *Table) endRound() {
	t.resting = false
	for s := range t.dealtIn {
		t.giveBack(s)
		t.owe(debt{player: s.player, chips: s.spent, spent: s.spent, prizes: s.prizes})
		s.spent, s.prizes = 0, nil
		if s.leaving {
			t.unseat(s)
		}
	}
	t.changes++
	if t.headcount().seated == 0 {
		t.status = closed // The round is over, so there is nothing to void.
		return
	}
	t.chooseWait()
}

// voidRound gives every seat what it began the round with.
func (t *Table) voidRound() {
	for s := range t.dealtIn {
		s.stack, s.staked, s.dead, s.spent, s.prizes = s.began, 0, 0, 0, nil
	}
	t.voided, t.resting, t.results = true, false, nil
}

// fail records the first reason why the rules cannot go on. Later steps then do nothing, and playOn voids the round.
func (t *Table) fail(path registry.Path, why string) {
	if t.fault == "" {
		t.fault = path.String() + ": " + why
	}
}

func (t *Table) failed() bool {
	if t.work > maxWork && t.fault == "" {
		t.fail(t.phasePath(), "the rules did too much work without waiting for anything")
	}
	return t.fault != ""
}
