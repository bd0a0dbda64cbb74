package runner

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/table"
)

// maxTimers ends a wait at a table that plays on by itself.
const maxTimers = 1_000_000

func (p *playing) takeAtTable(step compile.Step) {
	t := p.tableOf(step.Table, step.Verb == "join" || step.Verb == "deck")
	switch step.Verb {
	case "join", "leave", "sitOut", "sitIn", "move":
		p.playAt(t, step)
	case "deck":
		if err := t.FixDeck(step.Names); err != nil {
			p.fail(step.Path.To(step.Verb), "%v", err)
		}
	case "expect":
		p.expectAt(t, step)
	default:
		p.look(t, step)
	}
}

// tableOf returns the test's table of a kind. With reopen, a new one takes the place of one that is finished.
func (p *playing) tableOf(rules *registry.Table, reopen bool) *table.Table {
	if reopen {
		p.tables = slices.DeleteFunc(p.tables, func(t *table.Table) bool { return t.Rules() == rules && t.Finished() })
	}
	for _, t := range p.tables {
		if t.Rules() == rules {
			return t
		}
	}
	t := table.New(rules, table.Seed(seed), false, p.player.Now())
	p.tables = append(p.tables, t)
	return t
}

func (p *playing) playAt(t *table.Table, step compile.Step) {
	command := table.Command{Target: step.Target, Turn: p.view(t).Turn, Amount: step.Amount}
	command.Op, _ = table.ParseOp(step.Verb)
	if command.Op == table.Join && len(t.Seated()) == 0 {
		command.Op = table.Open
	}
	_, refusal := t.Play(p.id, p.player, command, p.player.Now())
	if p.settle(t, step) {
		p.judge(step, refusal, p.explain(t, refusal))
	}
}

// explain adds what a refusal that depends on the table's state leaves unsaid.
func (p *playing) explain(t *table.Table, refusal core.Refusal) string {
	if slices.Contains([]core.Refusal{core.StaleTurn, core.NotYourTurn, core.NotSeated, core.NoTable, core.UnknownTarget}, refusal) {
		return p.situation(t)
	}
	return ""
}

// settle sends home what a table owes, and reports whether its rules have held.
func (p *playing) settle(t *table.Table, step compile.Step) bool {
	for _, id := range t.Owed() {
		t.Collect(id, p.party[id-1].player, p.player.Now())
	}
	if t.Fault() != "" {
		p.fail(step.Path, "the round is void, and the table closed: %s", t.Fault())
	}
	return t.Fault() == ""
}

// fireTimers plays what falls due at the tables up to a moment, and reports whether it could.
func (p *playing) fireTimers(step compile.Step, end core.Millis) bool {
	for range maxTimers {
		t, timer := p.nextTimer()
		if t == nil || timer.Due > end {
			return true
		}
		if !p.advance(step, timer.Due) {
			return false
		}
		t.Do(table.Event{Kind: table.Fired, At: timer.Due, Timer: timer})
		if !p.settle(t, step) {
			return false
		}
	}
	p.fail(step.Path, "over %d pauses and deadlines fall in this step; make it shorter, or leave the table first", maxTimers)
	return false
}

func (p *playing) nextTimer() (first *table.Table, earliest table.Timer) {
	for _, t := range p.tables {
		if timer, set := t.Timer(); set && (first == nil || timer.Due < earliest.Due) {
			first, earliest = t, timer
		}
	}
	return first, earliest
}

func (p *playing) expectAt(t *table.Table, step compile.Step) {
	seat := 0
	if step.As != "" {
		view := p.seatOf(t, step.As, step.Path)
		if view == nil {
			return
		}
		seat = view.Seat
	}
	p.expect(step, func(check compile.Check) (decimal.Decimal, bool) {
		value, ok := t.Eval(check.Expr, seat)
		if !ok {
			p.faulted(check)
		}
		return value, ok
	})
}
