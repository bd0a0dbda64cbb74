package table

import "slices"

// ready reports whether a seat would be dealt in.
func (t *Table) ready(s *seat) bool { return !s.sittingOut && s.stack >= t.rules.Stay }

// forfeits reports whether a seat would be unseated if the pause ended now.
func (t *Table) forfeits(s *seat) bool {
	if s.sittingOut {
		return t.at >= s.keptUntil
	}
	return !t.ready(s)
}

type headcount struct{ seated, ready, forfeiting int64 }

func (t *Table) headcount() (n headcount) {
	for s := range t.taken {
		n.seated++
		if t.ready(s) {
			n.ready++
		} else if t.forfeits(s) {
			n.forfeiting++
		}
	}
	return n
}

func (t *Table) join(who Player, buyIn int64) {
	s := t.seatOf(who)
	if s == nil {
		s = t.newSeat(slices.Index(t.seats, nil) + 1)
		s.player, t.seats[s.number-1] = who, s
		// The newcomer must not be shown with the cards and results of the seat's last player.
		t.results = slices.DeleteFunc(t.results, func(r result) bool { return r.seat == s.number })
		t.departed = slices.DeleteFunc(t.departed, func(last *seat) bool { return last.number == s.number })
	}
	s.stack, s.misses = s.stack+buyIn, 0
	t.chooseWaitBetweenRounds()
}

func (t *Table) sitOut(s *seat) {
	s.sittingOut = true
	if s.keptUntil == 0 {
		s.keptUntil = t.at + t.rules.SitOut
	}
	t.chooseWaitBetweenRounds()
}

func (t *Table) sitIn(s *seat) {
	s.sittingOut, s.leaving, s.misses = false, false, 0
	t.chooseWaitBetweenRounds()
}

func (t *Table) leave(s *seat) {
	if t.inRound(s) {
		s.leaving = true
		t.playOn()
		return
	}
	t.unseat(s)
	t.chooseWaitBetweenRounds()
}

func (t *Table) chooseWaitBetweenRounds() {
	if t.status != playing {
		t.chooseWait()
	}
}

func (t *Table) unseat(s *seat) {
	t.owe(debt{player: s.player, chips: s.stack})
	t.seats[s.number-1] = nil
	if s.playing && !t.voided {
		t.departed = append(t.departed, s)
	}
	t.changes++
}
