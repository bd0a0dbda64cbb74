package registry

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// MaxPrizes is the most that a leaderboard may name.
const MaxPrizes = 100

// Prize is what a leaderboard gives as a period ends. It has one of Rank and Share.
type Prize struct {
	// Rank is the last that wins it, and Share the part of the board that does.
	Rank  int64           `json:"rank,omitzero"`
	Share decimal.Decimal `json:"share,omitzero"`
	Gain  []Amount        `json:"gain"`
}

// PrizeFor returns the place of the first prize that a rank wins among so many players, or -1.
// A gain of 0 wins none, or all who merely looked in would tie for one. Nor does a loss that ranks below them.
func (b *Leaderboard) PrizeFor(rank, players int, score decimal.Decimal) int {
	if b.Counts == CountGain && (score.IsZero() || score.Sign() < 0 && !b.Lowest) {
		return -1
	}
	return slices.IndexFunc(b.Prizes, func(p Prize) bool {
		return int64(rank) <= p.Rank || decimal.FromInt(int64(rank-1)).Less(p.Share.Mul(decimal.FromInt(int64(players))))
	})
}

// Rewards walks what the game itself may send to an inbox.
func (g *Game) Rewards(yield func(Amount) bool) {
	var all []Amount
	for _, board := range g.Leaderboards {
		for _, prize := range board.Prizes {
			all = append(all, prize.Gain...)
		}
	}
	if g.Guilds != nil {
		for _, goal := range g.Guilds.Goals {
			all = append(all, goal.Gain...)
		}
	}
	slices.Values(all)(yield)
}

func (l *linker) linkPrizes(b *Leaderboard) {
	path := b.Path().To("prizes")
	switch {
	case len(b.Prizes) > MaxPrizes:
		l.Report(path, "the board has %d prizes and the limit is %d", len(b.Prizes), MaxPrizes)
		return
	case len(b.Prizes) > 0 && b.Period == nil:
		l.Report(path, `prizes are given as a period ends; add one, such as period: "week"`)
	}
	var widest Prize
	for i, p := range b.Prizes {
		switch at := path.At(i); {
		case (p.Rank == 0) == p.Share.IsZero() || p.Rank < 0:
			l.Report(at, `a prize needs exactly one of "rank", a whole number from 1, and "share"`)
		case p.Share.Sign() < 0 || decimal.One.Less(p.Share):
			l.Report(at.To("share"), "must be above 0 and at most 1; the best tenth is 0.1")
		case p.Rank <= widest.Rank && !widest.Share.Less(p.Share), widest.Share == decimal.One:
			l.Report(at, "nobody can win this, since a player gets only the first prize that they reach; list the best prize first")
		default:
			widest = Prize{Rank: max(widest.Rank, p.Rank), Share: decimal.Max(widest.Share, p.Share)}
		}
		l.linkGifts(path.At(i).To("gain"), p.Gain)
	}
}

// linkGifts resolves what goes into a letter. Each amount's Expr is then a number.
func (l *linker) linkGifts(path Path, gifts []Amount) {
	if len(gifts) == 0 {
		l.Report(path, "must name something to give")
	}
	l.linkPlainAmounts(path, gifts, Quantities|Buyable, func(e *Entry) bool {
		return e.Kind == Upgrade || e.Form == Item || slices.ContainsFunc(l.Tables, func(t Table) bool { return t.Stake.ID == e.ID })
	})
}

// linkPlainAmounts resolves amounts that must be numbers above 0, and whole for some entries.
func (l *linker) linkPlainAmounts(path Path, amounts []Amount, wanted KindSet, whole func(*Entry) bool) {
	l.linkAmounts(path, amounts, wanted, false)
	for _, amount := range amounts {
		at, e := path.To(amount.Of.ID), l.linked(amount.Of)
		if amount.Formula != nil {
			l.linkFormula(at, amount.Formula, l.outsideEntries)
		}
		switch number, plain := l.plainNumber(at, amount.Formula); {
		case !plain || e == nil:
		case e.Perk:
			l.Report(at, "belongs to the guild, so no member can be given it")
		case number.Sign() <= 0:
			l.Report(at, "must be above 0")
		case !number.IsWhole() && whole(e):
			l.Report(at, "must be a whole number")
		}
	}
}
