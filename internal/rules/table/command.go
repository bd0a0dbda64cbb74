package table

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/rules/tabledef"
)

// Play checks a command against the table and the player. If it is accepted, it makes
// the player's transfer and does the event. The transfer is zero but for a buy-in.
func (t *Table) Play(who Player, p *core.Player, c Command, now Millis) (core.Transfer, core.Refusal) {
	var transfer core.Transfer
	if c.Op == Open || c.Op == Join {
		if !t.Closed() && !t.Sits(who) && !MayOpen(t.rules, p) {
			return core.Transfer{}, core.Locked
		}
		checked, refusal := t.check(who, c)
		if refusal == core.Accepted {
			transfer = core.Transfer{Stake: t.rules.Stake.ID, By: -checked.buyIn()}
			refusal = p.Transfer(transfer)
		}
		if refusal != core.Accepted {
			return core.Transfer{}, refusal
		}
	}
	if t.Do(Event{Kind: Commanded, At: now, Player: who, Command: c}) {
		return transfer, core.Accepted
	}
	_, refusal := t.check(who, c)
	return core.Transfer{}, refusal
}

// MayOpen reports whether a player meets a table's `requires`, as the player's own content has it.
func MayOpen(rules *tabledef.Table, p *core.Player) bool {
	// A formula is linked against one content, and the table may have been opened under another.
	rules = p.Game().Registry().Table(rules.ID)
	if rules == nil || rules.Requires == nil {
		return rules != nil
	}
	value, ok := p.Eval(rules.Requires.Expr)
	return ok && !value.IsZero()
}

// checkedCommand is a command that the table accepts, with its amount filled in.
type checkedCommand struct {
	op   Op
	seat *seat
	choice
}

func (o checkedCommand) buyIn() int64 {
	if o.op == Join {
		return o.amount
	}
	return 0
}

// check says whether the table would accept a command. It changes nothing.
func (t *Table) check(who Player, c Command) (o checkedCommand, refusal core.Refusal) {
	o = checkedCommand{op: c.Op, seat: t.seatOf(who)}
	switch {
	case t.Closed():
		refusal = core.NoTable
	case c.Op > SitIn || who <= 0:
		refusal = core.NotAllowed
	case c.Op == Open || c.Op == Join:
		o.op = Join
		o.amount, refusal = t.checkJoin(o.seat, c.Amount)
	case o.seat == nil:
		refusal = core.NotSeated
	case c.Op == SitOut && t.rules.SitOut == 0:
		refusal = core.NotAllowed
	case c.Op == Move:
		o.choice, refusal = t.checkMove(o.seat, c)
	}
	return o, refusal
}

func (t *Table) checkJoin(s *seat, amount int64) (int64, core.Refusal) {
	switch {
	case s != nil && t.inRound(s):
		return 0, core.Seated
	case s == nil && !slices.Contains(t.seats, nil), t.Escrow() > maxEscrow-t.rules.BuyIn.Max:
		return 0, core.TableFull
	case s == nil:
		return within(t.rules.BuyIn, amount)
	default:
		return within(tabledef.Range{Min: 1, Max: t.rules.BuyIn.Max - s.stack}, amount)
	}
}

func within(r tabledef.Range, amount int64) (int64, core.Refusal) {
	if amount == NoAmount {
		amount = r.Min
	}
	if amount < r.Min || amount > r.Max {
		return 0, core.OutOfRange
	}
	return amount, core.Accepted
}

func (t *Table) checkMove(s *seat, c Command) (chosen choice, refusal core.Refusal) {
	switch {
	case t.status != playing || t.resting || c.Turn != t.turn:
		return chosen, core.StaleTurn
	case !s.moving:
		return chosen, core.NotYourTurn
	}
	moves := t.phaseRules().Turn.Moves
	i := slices.IndexFunc(moves, func(m tabledef.Ref) bool { return m.ID == c.Target })
	if i < 0 {
		return chosen, core.UnknownTarget
	}
	chosen.move = moves[i].Index
	amounts, refusal := t.allowed(s, &t.rules.Moves[chosen.move])
	if refusal == core.Accepted {
		chosen.amount, refusal = within(amounts, c.Amount)
	}
	return chosen, refusal
}

// allowed says whether a seat may make a move, and with which amounts. For a move that takes none, that is just NoAmount.
func (t *Table) allowed(s *seat, m *tabledef.Move) (tabledef.Range, core.Refusal) {
	r := t.readAt(s)
	amounts := tabledef.Range{Min: NoAmount, Max: NoAmount}
	open := r.holds(m.Requires)
	if open && m.Min != nil {
		most := r.read(m.Max)
		amounts = tabledef.Range{Min: whole(r.read(m.Min).Ceil(), maxEscrow+1), Max: whole(most, maxEscrow)}
		open = amounts.Min <= amounts.Max && most.Sign() >= 0
	}
	switch {
	case r.faulted != nil:
		return amounts, core.Faulted
	case !open:
		return amounts, core.Locked
	default:
		return amounts, core.Accepted
	}
}

func (t *Table) execute(who Player, o checkedCommand) {
	switch o.op {
	case Join:
		t.join(who, o.amount)
	case Leave:
		t.leave(o.seat)
	case SitOut:
		t.sitOut(o.seat)
	case SitIn:
		t.sitIn(o.seat)
	default:
		o.seat.misses = 0
		t.move(o.seat, o.choice)
		t.playOn()
	}
}
