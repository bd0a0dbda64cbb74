// Package board works out one player's scores on a game's leaderboards, and
// says when they must be stored. The package ranking orders all players.
//
// A player's scores are one row, written with a commit but far less often. No
// score is lost in between: either the stored state still gives it, or it is a
// past peak, which is then saved with the state.
package board

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/unpack"
)

// Millis is a length of time, or a moment in Unix time, in milliseconds.
type Millis = registry.Millis

// Tally follows one player. The zero Tally has no marks.
type Tally struct {
	// Project, if set, converts a state to other content before it is scored. Peaks between two readings are then not looked for.
	Project func(*core.Player) *core.Player

	row Row
	// foreseen are the marks of a stored row that was a forecast.
	foreseen []Mark
	// committed are the marks of the last row that was stored with a commit.
	committed []Mark
	// carried holds the peaks that were saved with the state, until the boards are known.
	carried []Mark
	game    *core.Game
	boards  []trackedBoard
	// lookouts are those of the boards that are open.
	lookouts []*core.Lookout
	// storedAt is when the last row was taken, and urgent says that the next commit needs one.
	storedAt Millis
	urgent   bool
	faults   []core.Fault
}

// trackedBoard is a leaderboard of the player's content.
type trackedBoard struct {
	*registry.Leaderboard
	// mark caches the place in the row of its latest Mark.
	mark int
	// lookout is nil where no best can be lost between two readings.
	lookout *core.Lookout
}

// Load takes in a stored row. A damaged one must not keep a player from the game, so their scores start again.
//
// A forecast is worked out again, since it rests on a clock that may have been wrong.
func (t *Tally) Load(row []byte) {
	_ = t.row.Decode(row)
	if t.row.Ahead != 0 {
		t.foreseen, t.row.Marks = t.row.Marks, t.row.basis
	}
	t.committed = slices.Clone(t.row.Marks)
}

// Carry takes in what AppendPeaks gave, before the first Read.
func (t *Tally) Carry(peaks []byte) error {
	in := unpack.Reader{Rest: peaks}
	t.carried = readMarks(&in, nil)
	if in.Failed() {
		return ErrDamaged
	}
	return nil
}

// Read takes the scores from a state that has been loaded, or that time or content has changed.
func (t *Tally) Read(p *core.Player) {
	if t.Project != nil {
		p = t.Project(p)
	}
	changed := t.adoptGame(p.Game())
	for i := range t.boards {
		b := &t.boards[i]
		if changed && b.Counts == registry.CountGain {
			t.rebase(b, p)
		}
		t.read(b, p, p.Now())
	}
}

// ReadAfterChange is Read after a command or an operator has changed the player, which makes any forecast void.
func (t *Tally) ReadAfterChange(p *core.Player) {
	t.Read(p)
	t.foreseen = nil
}

// adoptGame switches to a game's boards, and reports whether they replace those of other content.
func (t *Tally) adoptGame(game *core.Game) (changed bool) {
	if game == t.game {
		return false
	}
	changed, t.game, t.boards = t.game != nil, game, nil
	all := game.Registry().Leaderboards
	for i := range all {
		b := trackedBoard{Leaderboard: &all[i], lookout: newLookout(game, &all[i])}
		for _, peak := range t.carried {
			if peak.Key == b.Key {
				m := t.mark(&b, peak.Period)
				m.offer(&b, peak.Score, peak.At)
				m.entered, m.lapsed = m.entered || peak.entered, true
			}
		}
		t.boards = append(t.boards, b)
	}
	t.carried = nil
	return changed
}

// Board returns the leaderboard with that id among those that the player is scored on, or nil.
func (t *Tally) Board(p *core.Player, id string) *registry.Leaderboard {
	if t.Project != nil {
		return t.game.Registry().Leaderboard(id)
	}
	return p.Game().Registry().Leaderboard(id)
}

// Mark returns how the player stands in a slot.
func (t *Tally) Mark(slot Slot) Mark { return Find(t.row.Marks, slot) }

// Scores returns the player's score on each board that lists them, in the last period to have begun.
func (t *Tally) Scores(now Millis) map[string]decimal.Decimal {
	scores := map[string]decimal.Decimal{}
	for _, b := range t.boards {
		period, _ := b.PeriodAt(now)
		if m := t.Mark(Slot{b.Key, period}); m.Listed() {
			scores[b.ID] = m.Score
		}
	}
	return scores
}

func (t *Tally) has(b *trackedBoard, period int64) bool {
	slot := Slot{b.Key, period}
	if b.mark < 0 || b.mark >= len(t.row.Marks) || t.row.Marks[b.mark].Slot != slot {
		b.mark = placeOf(t.row.Marks, slot)
	}
	return b.mark >= 0
}

// mark finds a mark, or starts it.
func (t *Tally) mark(b *trackedBoard, period int64) *Mark {
	if !t.has(b, period) {
		t.row.Marks, b.mark = append(t.row.Marks, Mark{Slot: Slot{b.Key, period}}), len(t.row.Marks)
	}
	return &t.row.Marks[b.mark]
}

// read counts a state towards the period that is open at a moment.
func (t *Tally) read(b *trackedBoard, p *core.Player, moment Millis) {
	period, open := b.PeriodAt(moment)
	if !open {
		return
	}
	barred := b.When != nil && !t.holds(b, p)
	var score decimal.Decimal
	valid := false
	if !barred || b.Counts == registry.CountGain {
		score, valid = t.eval(b, p, "score", b.Score)
	}
	fresh := !t.has(b, period)
	if fresh && !valid && b.Counts == registry.CountGain {
		return // It has no base yet.
	}
	m := t.mark(b, period)
	if fresh && b.Counts == registry.CountGain {
		m.base, m.At = score, moment
	}
	scored, entered := m.scored, m.entered
	m.entered = entered || b.Period == nil || !p.Absent()
	if valid && b.Counts == registry.CountGain {
		m.offer(b, score.Sub(m.base), moment) // even if barred, so that rebase knows the gain
	} else if valid {
		m.offer(b, score, moment)
	}
	if !valid || barred {
		m.scored, m.lapsed = scored && b.Counts == registry.CountBest, true
	}
	if shown := Find(t.foreseen, m.Slot); shown.scored && shown.Score == m.Score {
		m.At = min(m.At, shown.At) // It keeps its place in a tie.
	}
	// A player's first score is stored at once, unless a `when` could add and remove it with each command.
	t.urgent = t.urgent || fresh || m.entered != entered || m.scored && !scored && b.Counts == registry.CountBest
}

// offer keeps the score if it counts.
func (m *Mark) offer(b *trackedBoard, score decimal.Decimal, at Millis) {
	if !m.scored || score != m.Score && (b.Counts != registry.CountBest || score.Less(m.Score) == b.Lowest) {
		m.Score, m.At, m.scored, m.unstored = score, at, true, b.Counts == registry.CountBest
	}
	m.lapsed = score != m.Score
}

func (t *Tally) holds(b *trackedBoard, p *core.Player) bool {
	holds, valid := t.eval(b, p, "when", b.When)
	return valid && !holds.IsZero()
}

func (t *Tally) eval(b *trackedBoard, p *core.Player, field string, f *registry.Formula) (decimal.Decimal, bool) {
	value, valid := p.Eval(f.Expr)
	if !valid {
		path := b.Path().To(field).String()
		known := slices.IndexFunc(t.faults, func(f core.Fault) bool { return f.Path == path })
		if known < 0 {
			t.faults, known = append(t.faults, core.Fault{Path: path, Formula: f.Text, Part: f.Text}), len(t.faults)
		}
		t.faults[known].Count++
	}
	return value, valid
}

// TakeFaults returns the faults of the boards' formulas since the last call.
func (t *Tally) TakeFaults() []core.Fault {
	faults := t.faults
	t.faults = nil
	return faults
}

// rebase keeps a gain as it was when new content changes what the formula reads.
func (t *Tally) rebase(b *trackedBoard, p *core.Player) {
	period, open := b.PeriodAt(p.Now())
	if score, valid := p.Eval(b.Score.Expr); valid && open && t.has(b, period) {
		m := t.mark(b, period)
		m.base = score.Sub(m.Score)
	}
}

// Restore names the revision that a player is taken back to, and its moment.
type Restore struct {
	To   int64
	ToAt Millis
	// Revision and At are those of the restore itself, once it has been done.
	Revision int64
	At       Millis
	// Rewound says that the clock was ahead then, and has been put back to ToAt. So has every score of that time, earlier or later.
	Rewound bool
}

// TakeBack drops what was scored after a moment, before the state of that moment is restored.
// It needs the player's earlier restores, in order, since those may have started a gain again.
func (t *Tally) TakeBack(p *core.Player, restore Restore, earlier []Restore) {
	for i := range t.boards {
		b := &t.boards[i]
		period, open := b.PeriodAt(p.Now())
		if !open || b.Counts != registry.CountGain || !t.has(b, period) {
			continue
		}
		from, _ := b.Span(period)
		var restarted int64
		losesBase := func(r Restore) bool { return r.ToAt < from || r.To < restarted || r.Rewound }
		for _, r := range earlier {
			if r.At >= from && losesBase(r) {
				restarted = r.Revision
			}
		}
		if losesBase(restore) {
			t.row.Marks = slices.Delete(t.row.Marks, b.mark, b.mark+1)
		} else {
			t.mark(b, period).At = restore.ToAt // Its base is older, and stays.
		}
	}
	t.row.Marks = slices.DeleteFunc(t.row.Marks, func(m Mark) bool { return m.At > restore.ToAt || m.At == restore.ToAt && restore.Rewound })
}

// Rewind is called after a clock that ran ahead has been put back. It keeps the scores, except those of periods that have yet to begin.
func (t *Tally) Rewind(to Millis) {
	for _, b := range t.boards {
		present, _ := b.PeriodAt(to)
		t.row.Marks = slices.DeleteFunc(t.row.Marks, func(m Mark) bool { return m.Key == b.Key && m.Period > present })
	}
	for i := range t.row.Marks {
		t.row.Marks[i].At = min(t.row.Marks[i].At, to)
	}
}
