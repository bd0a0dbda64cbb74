package runner

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/board"
)

func (p *playing) readScores() {
	for i := 0; p.claims && i < len(p.party); i++ {
		p.party[i].tally.ReadAfterChange(p.party[i].player)
	}
}

// nextPrizes is when the next period ends that has any, if the test could tell.
func (p *playing) nextPrizes() core.Millis {
	next := registry.Never
	for _, b := range p.player.Game().Registry().Leaderboards {
		if !p.claims || len(b.Prizes) == 0 {
			continue
		}
		open, changes := b.Period.At(p.player.Now())
		if !open && changes != registry.Never {
			_, changes = b.Period.At(changes)
		}
		next = min(next, changes)
	}
	return next
}

func (p *playing) givePrizes(end core.Millis) {
	for _, b := range p.player.Game().Registry().Leaderboards {
		period, _ := b.PeriodAt(end - 1)
		if _, until := b.Span(period); until != end {
			continue
		}
		mark := func(a *actor) board.Mark { return a.tally.Mark(board.Slot{Key: b.Key, Period: period}) }
		listed := slices.DeleteFunc(slices.Clone(p.party), func(a *actor) bool { return !new(mark(a)).Listed() })
		for _, a := range listed {
			rank, score := 1, mark(a).Score
			for _, other := range listed {
				if theirs := mark(other).Score; theirs != score && theirs.Less(score) == b.Lowest {
					rank++
				}
			}
			if prize := b.PrizeFor(rank, len(listed), score); prize >= 0 {
				a.letters = append(a.letters, journal.GiftsFrom(b.Prizes[prize].Gain))
			}
		}
	}
}

func (p *playing) claim(step compile.Step) {
	waiting := len(p.letters)
	p.letters = slices.DeleteFunc(p.letters, func(gifts []journal.Gift) bool { return journal.GiveWhole(p.player, gifts) == nil })
	if claimed := waiting - len(p.letters); int64(claimed) != step.Amount {
		p.fail(step.Path, "expected to claim %d letters, but claimed %d, and %d do not fit", step.Amount, claimed, len(p.letters))
	}
}
