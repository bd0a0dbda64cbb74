package registry

import "math"

// Never is later than any moment.
const Never Millis = math.MaxInt64

// Schedule is a span of real time that may come round again, after a fixed length or with a period of the calendar.
type Schedule struct {
	From  Millis `json:"from"`
	Until Millis `json:"until"`
	// At most one of these is set. Every is at least Until - From.
	Every  Millis `json:"every,omitzero"`
	Period Period `json:"period,omitzero"`

	// calendar is set on linking.
	calendar *Calendar
}

// Repeats reports whether there is more than one span.
func (s *Schedule) Repeats() bool { return s.Every != 0 || s.Period != NoPeriod }

// Span returns when the span with a number begins and ends. They are numbered from 0.
func (s *Schedule) Span(number int64) (from, until Millis) {
	if s.Period == NoPeriod {
		return s.From + number*s.Every, s.Until + number*s.Every
	}
	from = s.repeated(s.From, number)
	return from, max(from, min(s.repeated(s.Until, number), s.repeated(s.From, number+1)))
}

// repeated is the moment at which the clocks show the same time as at another, so many periods later.
func (s *Schedule) repeated(moment Millis, periods int64) Millis {
	if periods == 0 {
		return moment
	}
	return s.calendar.firstShowing(s.Period.later(s.calendar.Local(moment), periods))
}

// Latest numbers the last span to have begun by a moment. It is 0 before the first too.
func (s *Schedule) Latest(moment Millis) int64 {
	switch {
	case moment <= s.From || !s.Repeats():
		return 0
	case s.Period == NoPeriod:
		return (moment - s.From) / s.Every
	}
	number := s.Period.Of(s.calendar.DayAt(moment)) - s.Period.Of(s.calendar.DayAt(s.From)) + 2
	for number > 0 && s.repeated(s.From, number) > moment {
		number--
	}
	return number
}

// At says whether a moment lies within a span, and when one next begins or ends.
func (s *Schedule) At(moment Millis) (active bool, changes Millis) {
	number := s.Latest(moment)
	switch from, until := s.Span(number); {
	case moment < from:
		return false, from
	case moment < until:
		return true, until
	case s.Repeats():
		next, _ := s.Span(number + 1)
		return false, next
	default:
		return false, Never
	}
}

// farthestMoment is a little past the year 9999, the last that RFC 3339 can write.
const farthestMoment = 10 * MaxDuration

// linkSchedule says whether a schedule is sound. Overlap is what it would mean if its spans overlapped.
func (l *linker) linkSchedule(path Path, s *Schedule, overlap string) bool {
	before := len(l.Problems)
	s.calendar = &l.Calendar
	switch {
	case min(s.From, s.Until) < -farthestMoment || max(s.From, s.Until) > farthestMoment:
		l.Report(path, "lies too far from the present")
	case s.Until <= s.From:
		l.Report(path.To("until"), `must be after "from"`)
	case s.Period > Month || s.Period != NoPeriod && s.Every != 0:
		l.Report(path.To("every"), "is not a period of the calendar")
	case s.Period != NoPeriod && s.Period.later(l.Calendar.Local(s.From), 1) < l.Calendar.Local(s.Until),
		s.Every != 0 && l.CheckDuration(path.To("every"), s.Every, 1) && s.Every < s.Until-s.From:
		l.Report(path.To("every"), `is shorter than the time from "from" to "until", so %s`, overlap)
	}
	return len(l.Problems) == before
}
