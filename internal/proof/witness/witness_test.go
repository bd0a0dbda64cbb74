package witness

import (
	"errors"
	"maps"
	"testing"
)

// story is a sound history, worked out by hand, which a case may then spoil.
type story struct {
	History
	first, second, refused *Command
}

func amounts(coins, trail, seconds string) map[string]string {
	return map[string]string{"coins": coins, "gems": "0", "trail": trail, "age": seconds, "played": seconds, "water": seconds, "moss": seconds}
}

func newStory() *story {
	s := &story{}
	s.See(Sight{Since: s.Stamp(), Revision: 1, Now: 5000, Amounts: amounts("0", "0", "0")})
	s.first, s.second = s.Issue(0, [16]byte{1}, Earn), s.Issue(0, [16]byte{2}, Earn)
	s.Hear(s.first, Answer{Revision: 2})
	s.Hear(s.second, Answer{Revision: 3, Replayed: true})
	s.See(Sight{Since: s.Stamp(), Revision: 3, Now: 15_000, Amounts: amounts("2", "32", "10")})
	s.refused = s.Issue(1, [16]byte{3}, Spend)
	s.Hear(s.refused, Answer{Revision: 6, Refusal: "cannot_afford"})
	s.Hear(s.first, Answer{Revision: 2, Replayed: true})
	s.See(Sight{Tab: 1, Since: s.Stamp(), Revision: 6, Now: 16_000, Amounts: amounts("2", "32", "11")})
	return s
}

func (s *story) last() *Sight { return s.sights[len(s.sights)-1] }

func TestWitnessFindsEachBrokenPromise(t *testing.T) {
	show := func(changes map[string]string) func(*story) {
		return func(s *story) { maps.Copy(s.last().Amounts, changes) }
	}
	for name, c := range map[string]struct {
		spoil         func(*story)
		audit, linear error
	}{
		"sound":         {func(*story) {}, nil, nil},
		"unanswered":    {func(s *story) { s.Issue(0, [16]byte{4}, Earn) }, ErrUnanswered, ErrUnanswered},
		"lost":          {show(map[string]string{"coins": "1", "trail": "1"}), ErrNotOnce, ErrNotLinear},
		"repeated":      {show(map[string]string{"coins": "3", "trail": "993"}), ErrNotOnce, ErrNotLinear},
		"ran twice":     {func(s *story) { s.Hear(s.first, Answer{Revision: 2}) }, ErrNotOnce, nil},
		"refusal turns": {func(s *story) { s.Hear(s.refused, Answer{Revision: 6, Replayed: true}) }, ErrNotOnce, nil},
		"overspent":     {func(s *story) { s.refused.answers[0].Refusal = "" }, ErrNotOnce, ErrNotLinear},
		"same revision": {func(s *story) { s.second.answers[0].Revision = 2 }, ErrNotOnce, ErrNotLinear},
		"overtaken":     {func(s *story) { s.commands[0], s.commands[1] = s.second, s.first }, ErrOrder, nil},
		"stale sight":   {func(s *story) { s.last().Revision = 3 }, ErrTakenBack, ErrNotLinear},
		"stale command": {func(s *story) { s.refused.answers[0].Revision = 1 }, ErrTakenBack, ErrNotLinear},
		"water falls":   {show(map[string]string{"water": "9.75"}), ErrTakenBack, nil},
		"paid twice":    {show(map[string]string{"age": "12"}), ErrTime, nil},
		"never paid":    {show(map[string]string{"age": "10"}), ErrTime, nil},
		"slow clock, short by as much": {func(s *story) {
			s.last().Now, s.last().Amounts = 14_000, amounts("2", "32", "9")
		}, nil, nil},
		"slow clock, short by more than a lease": {func(s *story) {
			s.last().Now, s.last().Amounts = 12_000, amounts("2", "32", "7")
		}, ErrTakenBack, nil},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory()
			c.spoil(s)
			if audit, linear := s.Audit(), s.Linearize(); !errors.Is(audit, c.audit) || !errors.Is(linear, c.linear) {
				t.Errorf("got %v and %v, want %v and %v", audit, linear, c.audit, c.linear)
			}
		})
	}
}
