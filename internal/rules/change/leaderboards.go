package change

import "example.com/tickless/engine/registry"

// leaderboards finds the scores that are no longer shown. A new edition says by itself that this is meant.
func (f *finder) leaderboards() {
	for i := range f.Old.Leaderboards {
		before := &f.Old.Leaderboards[i]
		switch after := f.New.Leaderboard(before.ID); {
		case after == nil:
			f.add(Removed, before.ID, registry.Path{"leaderboards"}, "the leaderboard %s is removed, with its scores", before.ID)
		case after.Key != before.Key && after.Edition == before.Edition:
			why := "its order, counts or period changes"
			if f.followsChangedCalendar(before.Period) && f.followsChangedCalendar(after.Period) {
				why = "its periods follow the calendar, which changes"
			}
			f.add(ScoresCleared, before.ID+".scores", after.Path(), "the leaderboard %s starts empty, since %s", before.ID, why)
		}
	}
}

func (f *finder) followsChangedCalendar(s *registry.Schedule) bool {
	before, after := &f.Old.Calendar, &f.New.Calendar
	return s != nil && s.Period != registry.NoPeriod && (before.Zone != after.Zone || before.DayStarts != after.DayStarts)
}
