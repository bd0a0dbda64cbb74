package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// This file follows what happens on the real clock: buffs that begin and end by it, and the calendar.

// never is later than any moment.
const never = registry.Never

// dates holds the next moments that are the same for all players. They follow from the real time.
type dates struct {
	// nextDay is when the day turns, and nextDate the first such moment that changes the game.
	nextDay, nextDate Millis
}

// showDate writes the date at a moment to a sheet, and returns when it next turns.
func showDate(g *rules.Game, s *sheet.Sheet, moment Millis) (turns Millis) {
	day := g.Registry.Calendar.DayAt(moment)
	for period := registry.Day; period <= registry.Month; period++ {
		number := period.Of(day)
		s.Set(g.Calendar.Number[period], decimal.FromInt(number))
		s.Set(g.Calendar.FirstDay[period], decimal.FromInt(period.FirstDay(number)+rules.DayBias))
	}
	return g.Registry.Calendar.StartOf(day + 1)
}

// findDates shows the present date, and looks up the next moments.
func (p *Player) findDates() {
	p.nextDay, p.nextDate = showDate(p.rules, p.sheet, p.now), never
	if p.rules.Calendar.IsRead {
		p.nextDate = p.nextDay
	}
	for _, b := range p.rules.RealBuffs {
		if b.Schedule != nil {
			_, changes := b.Schedule.At(p.now)
			p.nextDate = min(p.nextDate, changes)
		}
	}
}

// followRealClock does what the real time that has been reached demands. The causes that this gives wait for settle.
func (p *Player) followRealClock() {
	p.findDates()
	p.followKnownDates()
}

// followKnownDates is followRealClock where no real time has passed since the dates were found.
func (p *Player) followKnownDates() {
	var started []*rules.Buff
	for _, b := range p.rules.RealBuffs {
		was, is := p.sheet.Is(b.Active), p.now < p.realEnd(b) && p.sheet.Is(b.Active)
		if b.Schedule != nil {
			is, _ = b.Schedule.At(p.now)
		}
		switch {
		case was && !is:
			p.stopBuff(b)
			p.noteCause(&b.Ended)
		case is && !was:
			p.sheet.Set(b.Active, decimal.One)
			started = append(started, b)
		}
	}
	p.noteTurns()
	for _, b := range started {
		p.noteCause(&b.Started)
	}
}

// noteTurns notes each period that has turned since the last day that the player has seen.
func (p *Player) noteTurns() {
	calendar := &p.rules.Calendar
	last, today := p.sheet.Of(calendar.LastDay), p.sheet.Of(calendar.FirstDay[registry.Day])
	if !calendar.LastDay.Exists() || !last.Less(today) {
		return
	}
	p.sheet.Set(calendar.LastDay, today)
	for period := registry.Day; period <= registry.Month && !last.IsZero(); period++ {
		if last.Less(p.sheet.Of(calendar.FirstDay[period])) {
			p.noteCause(&calendar.Turned[period])
		}
	}
}

// nextRealChange is the real moment at which a buff next starts or stops by itself, or a day turns that the game depends on.
func (p *Player) nextRealChange() Millis {
	next := p.nextDate
	for _, b := range p.rules.RealBuffs {
		if b.Schedule == nil {
			next = min(next, max(p.realEnd(b), p.now))
		}
	}
	return next
}

func (p *Player) realEnd(b *rules.Buff) Millis {
	if !p.sheet.Is(b.Active) {
		return never
	}
	end, _ := p.sheet.Of(b.Ends).Shift(3).Ceil().Int64()
	return end
}

// readyAgainAt is the moment at which the period turns in which an action with `once` was last done, and how long that period is.
func (p *Player) readyAgainAt(a *rules.Action, period registry.Period) (ready, length Millis) {
	done, _ := p.sheet.Of(a.DoneOn).Int64()
	calendar, number := &p.rules.Registry.Calendar, period.Of(done-rules.DayBias)
	ready = calendar.StartOf(period.FirstDay(number + 1))
	return ready, ready - calendar.StartOf(period.FirstDay(number))
}
