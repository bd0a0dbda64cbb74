package registry

import (
	"slices"
	"sort"

	"example.com/tickless/internal/rules/formula"
)

const millisPerDay Millis = 86_400_000

// Period is a length of the calendar.
type Period uint8

// The periods.
const (
	NoPeriod Period = iota
	Day
	Week
	Month
)

var periodNames = []string{Day: "day", Week: "week", Month: "month"}

// PeriodNames lists the periods as a designer writes them, from Day on.
func PeriodNames() []string { return slices.Clone(periodNames[Day:]) }

func (p Period) String() string { return periodNames[p] }

// Of numbers the period that holds a day. Both count from 0 at the one that holds 1970-01-01.
func (p Period) Of(day int64) int64 {
	switch p {
	case Week:
		return floorDiv(day+daysBeforeThursday, 7)
	case Month:
		// A month begins within a few days of where months of equal length would. So half a month later is in it, or in the next.
		month := floorDiv((day+15)*monthsPerEra, daysPerEra)
		if day < p.FirstDay(month) {
			month--
		}
		return month
	default:
		return day
	}
}

const (
	// 1970-01-01 was a Thursday.
	daysBeforeThursday = 3
	// The Gregorian calendar repeats after an era of 400 years.
	monthsPerEra, daysPerEra = 4800, 146_097
)

// FirstDay is the day on which the period with that number begins.
func (p Period) FirstDay(number int64) int64 {
	switch p {
	case Week:
		return 7*number - daysBeforeThursday
	case Month:
		// Years that begin in March have their leap day last.
		const monthsBefore1970, daysBefore1970 = 1969*12 + 10, 719_468
		year := floorDiv(number+monthsBefore1970, 12)
		month := number + monthsBefore1970 - 12*year
		return 365*year + floorDiv(year, 4) - floorDiv(year, 100) + floorDiv(year, 400) + (153*month+2)/5 - daysBefore1970
	default:
		return number
	}
}

// later moves a local time on by so many periods. A date that a month lacks becomes its last.
func (p Period) later(local Millis, periods int64) Millis {
	day := floorDiv(local, millisPerDay)
	number := p.Of(day)
	moved := min(p.FirstDay(number+periods)+day-p.FirstDay(number), p.FirstDay(number+periods+1)-1)
	return local + (moved-day)*millisPerDay
}

func floorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// Calendar says when days turn. The zero Calendar is UTC, at midnight.
type Calendar struct {
	// Zone is only a name. The Offsets are its rules.
	Zone      string   `json:"zone,omitempty"`
	DayStarts Millis   `json:"dayStarts,omitzero"`
	Offsets   []Offset `json:"offsets,omitempty"`
}

// Offset is how far a zone's clocks are ahead of UTC from a moment on. The first also holds before its moment.
type Offset struct {
	From  Millis `json:"from"`
	Ahead Millis `json:"ahead"`
}

func (c *Calendar) offsetAt(moment Millis) int {
	return max(sort.Search(len(c.Offsets), func(i int) bool { return c.Offsets[i].From > moment })-1, 0)
}

// Local is what the zone's clocks show at a moment.
func (c *Calendar) Local(moment Millis) Millis {
	if len(c.Offsets) == 0 {
		return moment
	}
	return moment + c.Offsets[c.offsetAt(moment)].Ahead
}

// firstShowing is the first moment at which the zone's clocks show a local time or later.
func (c *Calendar) firstShowing(local Millis) Millis {
	if len(c.Offsets) == 0 {
		return local
	}
	i := c.offsetAt(local - millisPerDay)
	moment := local - c.Offsets[i].Ahead
	for i++; i < len(c.Offsets) && c.Offsets[i].From <= moment; i++ {
		moment = max(c.Offsets[i].From, local-c.Offsets[i].Ahead)
	}
	return moment
}

// StartOf is the moment at which a day begins.
func (c *Calendar) StartOf(day int64) Millis { return c.firstShowing(day*millisPerDay + c.DayStarts) }

// DayAt is the day that a moment lies in.
func (c *Calendar) DayAt(moment Millis) int64 {
	day := floorDiv(c.Local(moment)-c.DayStarts, millisPerDay)
	for c.StartOf(day+1) <= moment { // Clocks that are put back do not bring back the day before.
		day++
	}
	return day
}

// Each returns the schedule that has one span for each of the calendar's periods.
func (c *Calendar) Each(period Period) *Schedule {
	const first = 1 // The period before it begins in 1969 in some zones.
	return &Schedule{From: c.StartOf(period.FirstDay(first)), Until: c.StartOf(period.FirstDay(first + 1)), Period: period}
}

func (l *linker) checkCalendar() {
	c, path := &l.Calendar, Path{"calendar"}
	if c.DayStarts < 0 || c.DayStarts >= millisPerDay {
		l.Report(path.To("dayStarts"), "must be under 24 hours")
	}
	for i, offset := range c.Offsets {
		far := max(offset.Ahead, -offset.Ahead) >= millisPerDay || offset.From < -farthestMoment || offset.From > farthestMoment
		if far || i > 0 && offset.From <= c.Offsets[i-1].From {
			l.Report(path.To("zone"), "the zone's rules make no sense")
			c.Offsets = nil
			return
		}
	}
}

// PeriodRead returns the period whose number a measure reads, if it reads one.
func PeriodRead(m formula.Measure) Period {
	if m < formula.Day || m > formula.Month {
		return NoPeriod
	}
	return Day + Period(m-formula.Day)
}

// ReadsCalendar reports whether any formula of a linked game reads the date.
func (g *Game) ReadsCalendar() bool { return g.readsCalendar }
