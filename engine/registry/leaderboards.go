package registry

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"example.com/tickless/internal/rules/formula"
)

// The limits on leaderboards. Each board is read at every command.
const (
	MaxLeaderboards        = 32
	ShortestPeriod  Millis = 60_000
)

// Counting is which of a player's scores a leaderboard holds.
type Counting uint8

// The countings. CountGain is how far the score has moved since the period began.
const (
	CountBest Counting = iota
	CountCurrent
	CountGain
)

var countingNames = [...]string{"best", "current", "gain"}

// CountingNames lists the countings as a designer writes them, in order.
func CountingNames() []string { return slices.Clone(countingNames[:]) }

func (c Counting) String() string { return countingNames[c] }

// BoardKey is what scores are stored under. Boards of one key can share their scores.
type BoardKey uint64

// Leaderboard ranks players by a formula. No formula can read it.
type Leaderboard struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Meta        string   `json:"meta,omitempty"`
	Score       *Formula `json:"score"`
	// When is nil if everyone takes part.
	When *Formula `json:"when,omitzero"`
	// Lowest is `order: "lowest"`, and Timed is `format: "duration"`.
	Lowest bool      `json:"lowest,omitzero"`
	Timed  bool      `json:"timed,omitzero"`
	Counts Counting  `json:"counts,omitzero"`
	Period *Schedule `json:"period,omitzero"`
	// Edition is at least 1.
	Edition int64 `json:"edition"`
	// Prizes are in the order in which they are tried.
	Prizes []Prize `json:"prizes,omitempty"`

	// Key is set on linking, as is Fleeting, which says that the game can undo a best score by itself.
	Key      BoardKey `json:"-"`
	Fleeting bool     `json:"-"`
}

// Path is where the board is declared.
func (b *Leaderboard) Path() Path { return Path{"leaderboards", b.ID} }

// Leaderboard returns the board with that id, or nil.
func (g *Game) Leaderboard(id string) *Leaderboard {
	for i := range g.Leaderboards {
		if g.Leaderboards[i].ID == id {
			return &g.Leaderboards[i]
		}
	}
	return nil
}

// PeriodAt numbers the last period to have begun by a moment, from 0, and says
// whether it is still open. A board without periods has one, which always is.
func (b *Leaderboard) PeriodAt(moment Millis) (period int64, open bool) {
	s := b.Period
	if s == nil {
		return 0, true
	}
	period = s.Latest(moment)
	from, until := b.Span(period)
	return period, from <= moment && moment < until
}

// Span returns when a period begins and ends, or zeros for a board without periods.
func (b *Leaderboard) Span(period int64) (from, until Millis) {
	if s := b.Period; s != nil {
		return s.Span(period)
	}
	return 0, 0
}

func (l *linker) linkLeaderboards() {
	if len(l.Leaderboards) > MaxLeaderboards {
		l.Report(Path{"leaderboards"}, "the game has %d leaderboards and the limit is %d", len(l.Leaderboards), MaxLeaderboards)
		return
	}
	for i := range l.Leaderboards {
		b, before := &l.Leaderboards[i], len(l.Problems)
		l.checkLeaderboard(b)
		l.linkPrizes(b)
		l.Require(b.Path(), "score", b.Score != nil)
		if b.Score != nil {
			l.linkFormula(b.Path().To("score"), b.Score, l.outsideEntries)
		}
		if b.When != nil {
			l.linkFormula(b.Path().To("when"), b.When, l.outsideEntries)
		}
		if len(l.Problems) == before {
			b.Key, b.Fleeting = b.key(), b.Counts == CountBest && (l.canFall(b.Score) || l.canFall(b.When))
		}
	}
}

func (l *linker) checkLeaderboard(b *Leaderboard) {
	path := b.Path()
	l.CheckID(path, b.ID)
	l.CheckMeta(path, b.Meta)
	if _, taken := l.places[b.ID]; taken || l.Leaderboard(b.ID) != b {
		l.Report(path, "duplicate id: %q is already declared, and all sections share one set of ids", b.ID)
	}
	if b.Edition < 1 {
		l.Report(path.To("edition"), "must be a whole number from 1")
	}
	switch {
	case int(b.Counts) >= len(countingNames):
		l.Report(path.To("counts"), "is of an unknown kind")
	case b.Counts == CountGain && b.Period == nil:
		l.Report(path.To("counts"), `a gain is counted from the start of a period; add one, such as period: "7d"`)
	}
	if s := b.Period; s != nil && l.linkSchedule(path.To("period"), s, "periods would overlap") && s.Until-s.From < ShortestPeriod {
		l.Report(path.To("period"), "must last a minute at least")
	}
}

// key leaves out the formulas, so that a rename or a new balance wipes nothing, and the end of a period, so that it can be put off.
func (b *Leaderboard) key() BoardKey {
	meaning := fmt.Appendf(nil, "%s %d %t %d", b.ID, b.Edition, b.Lowest, b.Counts)
	if s := b.Period; s != nil {
		meaning = fmt.Appendf(meaning, " %d %d", s.From, s.Every)
		meaning = append(meaning, s.Period.String()...)
	}
	sum := sha256.Sum256(meaning)
	return BoardKey(binary.BigEndian.Uint64(sum[:]))
}

// canFall reports whether anything that a formula reads could fall without a command.
func (l *linker) canFall(f *Formula) (falls bool) {
	spends := slices.ContainsFunc(l.Entries, func(e Entry) bool {
		return e.Kind == Automation || e.IsTimed() || len(e.Consumes) > 0
	})
	if f != nil { // A day that turns can lower any formula that reads it.
		f.Expr.Walk(func(node *formula.Expr) {
			falls = falls || node.Op == formula.Read && node.Reading.Measure >= formula.Day
		})
	}
	f.Readings(func(node *formula.Expr) {
		r := node.Reading
		held := r.Index != unresolved && r.Measure != formula.Rate && r.Measure < formula.Price && (Quantities | Buyable).Has(l.Entries[r.Index].Kind)
		falls = falls || r.Measure != formula.Lifetime && (spends || !held)
	})
	return falls
}
