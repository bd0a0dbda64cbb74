package table

import "example.com/tickless/internal/rules/tabledef"

// sound reports whether a state holds together in all the ways that play relies on.
func (t *Table) sound() bool {
	return t.soundChips() && t.soundSeats() && t.soundWait() && t.soundCards()
}

func (t *Table) soundChips() bool {
	room, gain := maxEscrow, int64(0)
	for s := range t.taken {
		chips := s.stack + s.inPot() + s.spent
		if t.inRound(s) {
			gain += chips - s.began
		} else if chips != s.stack || len(s.prizes) > 0 {
			return false
		}
		room -= chips
		if room < 0 || gain < -maxEscrow {
			return false
		}
	}
	owed := map[Player]bool{}
	for _, d := range t.debts {
		room -= d.chips
		if room < 0 || d.spent > d.chips || d.player == 0 || owed[d.player] {
			return false
		}
		owed[d.player] = true
	}
	return gain == 0
}

func (t *Table) soundSeats() bool {
	for s := range t.taken {
		if t.Closed() || s.player == 0 || t.seatOf(s.player) != s || (s.moving || s.leaving) && !t.inRound(s) {
			return false
		}
	}
	for _, s := range t.departed {
		if t.status == playing || s.number == 0 || t.seats[s.number-1] != nil {
			return false
		}
	}
	return t.Closed() || t.fault == "" && !t.voided
}

// soundWait reports whether a round waits either for a move or for the end of a phase, and not for both.
func (t *Table) soundWait() bool {
	if t.status != playing {
		return !t.resting
	}
	anyMoving, absent := t.movers()
	return anyMoving != t.resting && absent == nil && (t.resting || t.phaseRules().Turn != nil)
}

func (t *Table) soundCards() bool {
	twice := false
	for deck := range t.rules.Decks {
		var dealt [tabledef.MaxCards]bool
		t.eachCard(deck, func(c card) { twice, dealt[c] = twice || dealt[c], true })
	}
	return !twice
}
