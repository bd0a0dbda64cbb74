package compile

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
)

// firstMonday is where a period that is only a length counts from, so that days begin at midnight UTC and weeks on Monday.
const firstMonday = 4 * day

func (g *gameReader) readLeaderboard(f field) registry.Leaderboard {
	id := f.Key
	f = f.object("#Leaderboard")
	edition, fits := f.get("edition").whole("a whole number from 1").Int64()
	if !fits {
		f.get("edition").fail("is too large")
	}
	return registry.Leaderboard{
		ID: id, Name: f.get("name").text(id), Description: f.get("description").text(""), Meta: f.get("meta").json(),
		Score: f.get("score").formula(), When: f.get("when").condition(),
		Lowest:  f.get("order").choice("highest", "lowest") == 1,
		Timed:   f.get("format").choice("number", "duration") == 1,
		Counts:  registry.Counting(f.get("counts").choice(registry.CountingNames()...)),
		Period:  g.readPeriod(f.get("period")),
		Edition: edition,
		Prizes:  each(f.get("prizes").items(), readPrize),
	}
}

func (g *gameReader) readPeriod(f field) *registry.Schedule {
	if !f.given() || f.Kind == source.Struct {
		return readSchedule(f)
	}
	if period := f.period(); period != registry.NoPeriod {
		return g.Calendar.Each(period)
	}
	every := f.duration(day, 1)
	return &registry.Schedule{From: firstMonday, Until: firstMonday + every, Every: every}
}

func readPrize(f field) registry.Prize {
	f = f.object("#Prize")
	return registry.Prize{Rank: f.get("rank").integer(0), Share: f.get("share").number(decimal.Zero), Gain: readAmounts(f.get("gain"))}
}
