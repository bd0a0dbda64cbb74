package diff

import (
	"fmt"

	"example.com/tickless/engine/registry"
)

func (r *Diff) compareLeaderboards(old, now describer) {
	for i := range now.Leaderboards {
		b := &now.Leaderboards[i]
		if was := old.Leaderboard(b.ID); was != nil {
			r.compare(b.ID, old.leaderboard(was), now.leaderboard(b))
		} else {
			r.added = append(r.added, fmt.Sprintf("leaderboard %s: score %s", b.ID, b.Score.Text))
		}
	}
	for _, b := range old.Leaderboards {
		if now.Leaderboard(b.ID) == nil {
			r.removed = append(r.removed, "leaderboard "+b.ID)
		}
	}
}

func (d describer) leaderboard(b *registry.Leaderboard) []fact {
	s := factList{describer: d}
	s.flag("name", b.Name != b.ID, b.Name)
	s.text("description", b.Description)
	s.text("meta", b.Meta)
	s.formula("score", b.Score)
	s.formula("when", b.When)
	s.flag("order", b.Lowest, "lowest")
	s.flag("format", b.Timed, "duration")
	s.text("counts", b.Counts.String())
	s.text("edition (a new one starts empty)", fmt.Sprint(b.Edition))
	s.schedule(b.Period)
	for i, prize := range b.Prizes {
		at := fmt.Sprint("prize ", i+1)
		s.flag(at+", last rank", prize.Rank > 0, fmt.Sprint(prize.Rank))
		s.flag(at+", share", prize.Rank == 0, prize.Share.String())
		s.amounts(at+", %s", prize.Gain)
	}
	return s.facts
}
