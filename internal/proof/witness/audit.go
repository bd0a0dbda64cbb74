package witness

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
)

// The promises that a history can break.
var (
	ErrUnanswered = errors.New("a command was never answered")
	ErrNotOnce    = errors.New("a command did not count exactly once")
	ErrOrder      = errors.New("commands were applied out of order")
	ErrTakenBack  = errors.New("state that was seen was taken back")
	ErrTime       = errors.New("time was not paid exactly once")
)

// lease is the most time, in milliseconds, that a server may show beyond what is stored.
const lease = 2000

// Audit returns the first broken promise in a history that has ended.
func (h *History) Audit() error {
	for _, check := range []func() error{h.checkAnswers, h.checkRules, h.checkOrder, h.checkRevisions, h.checkFlows, h.checkAge} {
		if err := check(); err != nil {
			return fmt.Errorf("player %s: %w", h.Player, err)
		}
	}
	return nil
}

func (c *Command) String() string { return fmt.Sprintf("%s %x of tab %d", c.Move, c.ID, c.tab) }

func (c *Command) revision() int64 { return c.answers[0].Revision }

// checkAnswers wants all answers to an id alike, and at most one of them to be no replay.
func (h *History) checkAnswers() error {
	for _, c := range h.commands {
		if len(c.answers) == 0 {
			return fmt.Errorf("%w: %s", ErrUnanswered, c)
		}
		ran := false
		for _, a := range c.answers {
			if a.Revision != c.revision() || a.Refusal != c.answers[0].Refusal || ran && !a.Replayed {
				return fmt.Errorf("%w: %s was answered %+v", ErrNotOnce, c, c.answers)
			}
			ran = ran || !a.Replayed
		}
	}
	return nil
}

// checkRules plays each command once, in the order of revisions, and compares every answer and sight.
func (h *History) checkRules() error {
	played := slices.SortedFunc(slices.Values(h.commands), func(a, b *Command) int { return cmp.Compare(a.revision(), b.revision()) })
	purses := []purse{{}}
	for i, c := range played {
		if i > 0 && played[i-1].revision() == c.revision() {
			return fmt.Errorf("%w: %s and %s were both given revision %d", ErrNotOnce, played[i-1], c, c.revision())
		}
		next, refusal := purses[i].after(c.Move)
		if refusal != c.answers[0].Refusal {
			return fmt.Errorf("%w: %s was answered %+v, but the commands before it leave %+v", ErrNotOnce, c, c.answers[0], purses[i])
		}
		purses = append(purses, next)
	}
	for _, s := range h.sights {
		want := purses[sort.Search(len(played), func(i int) bool { return played[i].revision() > s.Revision })]
		if !want.matches(s) {
			return fmt.Errorf("%w: tab %d saw %v at revision %d, but the commands up to there leave %+v", ErrNotOnce, s.Tab, s.Amounts, s.Revision, want)
		}
	}
	return nil
}

// checkOrder wants a tab's commands applied as they were first sent.
func (h *History) checkOrder() error {
	last := map[int]*Command{}
	for _, c := range h.commands {
		if before := last[c.tab]; before != nil && c.tab != Operator && before.revision() > c.revision() {
			return fmt.Errorf("%w: %s has revision %d, and the later %s has %d", ErrOrder, before, before.revision(), c, c.revision())
		}
		last[c.tab] = c
	}
	return nil
}

// highWater is the most that had been heard of a number that never falls, by each stamp and by each tab.
type highWater struct {
	stamps []Stamp
	levels []float64
	byTab  map[int]float64
}

// raise must be called in the order of stamps.
func (w *highWater) raise(tab int, heard Stamp, level float64) {
	if w.byTab == nil {
		w.byTab = map[int]float64{}
	}
	w.byTab[tab] = max(w.byTab[tab], level)
	w.stamps, w.levels = append(w.stamps, heard), append(w.levels, max(level, w.before(heard)))
}

func (w *highWater) before(stamp Stamp) float64 {
	if i, _ := slices.BinarySearch(w.stamps, stamp); i > 0 {
		return w.levels[i-1]
	}
	return 0
}

// floor is the least that a sight may show.
func (w *highWater) floor(s *Sight) float64 { return max(w.before(s.Since), w.byTab[s.Tab]) }

// checkRevisions wants each command and sight to come after all that had been heard when it was asked for.
func (h *History) checkRevisions() error {
	// An answer counts as a sight of its revision, with no amounts. But news of a gift may take a while.
	heard := slices.Clone(h.sights)
	for _, c := range h.commands {
		if c.tab != Operator {
			heard = append(heard, &Sight{Tab: c.tab, Revision: c.revision(), heard: c.answers[0].heard})
		}
	}
	slices.SortFunc(heard, func(a, b *Sight) int { return cmp.Compare(a.heard, b.heard) })
	var revisions highWater
	for _, s := range heard {
		if floor := revisions.floor(s); s.Amounts != nil && float64(s.Revision) < floor {
			return fmt.Errorf("%w: tab %d saw revision %d after %v was known", ErrTakenBack, s.Tab, s.Revision, floor)
		}
		revisions.raise(s.Tab, s.heard, float64(s.Revision))
	}
	for _, c := range h.commands {
		if floor := revisions.before(c.sent); float64(c.revision()) <= floor {
			return fmt.Errorf("%w: %s got revision %d after %v was known", ErrTakenBack, c, c.revision(), floor)
		}
	}
	return nil
}

// checkFlows wants no amount that time has paid to fall. A server whose clock
// is behind one seen earlier may fall short by that much, up to a lease.
func (h *History) checkFlows() error {
	for _, flow := range flows {
		var levels highWater
		latest, excused := int64(0), 0.0
		for _, s := range h.sights[:cmp.Or(h.split, len(h.sights))] {
			latest = max(latest, s.Now)
			amount, shown := s.amount(flow.id)
			if s.Held || !shown && s.Pushed {
				continue
			}
			const rounding = 1e-6
			short, ticksBehind := levels.floor(s)-excused-amount, math.Ceil(float64(min(latest-s.Now, lease))/tick)
			if short > flow.fastest*ticksBehind*tick/1000+rounding {
				return fmt.Errorf("%w: tab %d saw %s fall from %v to %v, at revision %d", ErrTakenBack, s.Tab, flow.id, amount+short, amount, s.Revision)
			}
			excused += max(short, 0)
			levels.raise(s.Tab, s.heard, amount+excused)
		}
	}
	return nil
}

// checkAge wants a second of age for each second between the first sight and the last.
func (h *History) checkAge() error {
	whole := slices.DeleteFunc(slices.Clone(h.sights), func(s *Sight) bool { return s.Pushed })
	if len(whole) == 0 {
		return fmt.Errorf("%w: nothing was seen", ErrUnanswered)
	}
	first, last := whole[0], whole[len(whole)-1]
	from, _ := first.amount("age")
	to, _ := last.amount("age")
	if paid, passed := (to-from)*1000, float64(last.Now-first.Now); math.Abs(paid-passed) > tick {
		return fmt.Errorf("%w: %v ms were paid for %v", ErrTime, paid, passed)
	}
	return nil
}
