package compile

import (
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/design/zones"
	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/spelling"
)

func readCalendar(f field) registry.Calendar {
	f = f.object("#Calendar")
	calendar := registry.Calendar{DayStarts: f.get("dayStarts").duration(0, 0)}
	zone := f.get("zone")
	if !zone.is("the name of a time zone", source.String) {
		return calendar
	}
	var err error
	calendar.Offsets, err = zones.Offsets(zone.Text)
	if err != nil {
		zone.fail("%v", err)
	} else if calendar.Offsets != nil {
		calendar.Zone = zone.Text
	}
	return calendar
}

// period reads the name of one of the calendar's periods, if that is what is written in place of a duration.
func (f field) period() registry.Period {
	if !f.given() {
		return registry.NoPeriod
	}
	period := registry.Period(slices.Index(registry.PeriodNames(), f.Text) + 1)
	if period == registry.NoPeriod && f.Kind == source.String && formula.IsName(f.Text) {
		f.fail(`expected a duration such as "7d", or %s; found %s`, spelling.QuotedOr(registry.PeriodNames()), f.found())
	}
	return period
}

func readSchedule(f field) *registry.Schedule {
	f = f.object("#Schedule")
	if !f.given() {
		return nil
	}
	from, hasFrom := f.get("from").moment()
	until, hasUntil := f.get("until").moment()
	schedule := &registry.Schedule{From: from, Until: until, Period: f.get("every").period()}
	if schedule.Period == registry.NoPeriod {
		schedule.Every = f.get("every").duration(0, 1)
	}
	if !hasFrom || !hasUntil {
		return &registry.Schedule{Until: 1}
	}
	return schedule
}
