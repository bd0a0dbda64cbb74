package table

import (
	"slices"

	"example.com/tickless/engine/core"
)

// maxEscrow keeps every sum of chips inside an int64, however many players come and lose.
const maxEscrow int64 = 1e18

// debt is what a player is owed.
type debt struct {
	player Player
	// spent is the part of chips that the player has spent, which is deducted when they collect.
	chips, spent int64
	prizes       []core.Change
}

// Escrow counts all the chips that the table holds: in stacks, in the pot, spent in this round, and owed.
func (t *Table) Escrow() (chips int64) {
	for s := range t.taken {
		chips += s.stack + s.inPot() + s.spent
	}
	for i := range t.debts {
		chips += t.debts[i].chips
	}
	return chips
}

// Owed lists the players who have something to collect, from the one who has waited longest.
func (t *Table) Owed() (players []Player) {
	for i := range t.debts {
		players = append(players, t.debts[i].player)
	}
	return players
}

// Collect gives a player what they are owed, and does the Collected event.
// It reports false, with nothing changed, if nothing is owed or it cannot be given exactly.
func (t *Table) Collect(who Player, p *core.Player, now Millis) (core.Transfer, bool) {
	d := t.debtTo(who)
	if d == nil {
		return core.Transfer{}, false
	}
	transfer := core.Transfer{Stake: t.rules.Stake.ID, By: d.chips, Spent: d.spent, Prizes: d.prizes}
	if p.Transfer(transfer) != core.Accepted {
		return core.Transfer{}, false
	}
	return transfer, t.Do(Event{Kind: Collected, At: now, Player: who})
}

func (t *Table) debtTo(who Player) *debt {
	for i := range t.debts {
		if t.debts[i].player == who {
			return &t.debts[i]
		}
	}
	return nil
}

func (t *Table) owe(more debt) {
	d := t.debtTo(more.player)
	if d == nil {
		if more.chips > 0 || len(more.prizes) > 0 {
			t.debts = append(t.debts, more)
		}
		return
	}
	d.chips, d.spent = d.chips+more.chips, d.spent+more.spent
	for _, prize := range more.prizes {
		d.prizes = withPrize(d.prizes, prize)
	}
}

func (t *Table) dropDebt(who Player) {
	t.debts = slices.DeleteFunc(t.debts, func(d debt) bool { return d.player == who })
}

func withPrize(prizes []core.Change, prize core.Change) []core.Change {
	i := slices.IndexFunc(prizes, func(p core.Change) bool { return p.ID == prize.ID })
	if i < 0 {
		return append(prizes, prize)
	}
	prizes[i].By = prizes[i].By.Add(prize.By)
	return prizes
}
