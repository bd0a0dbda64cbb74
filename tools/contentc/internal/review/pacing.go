package review

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/operate/diff"
	"example.com/tickless/internal/rules/change"
	"example.com/tickless/internal/rules/duration"
)

// mostMilestones is how many entries whose time has moved are listed.
const mostMilestones = 20

// AddPlay sends the same bot through both games for a length of time, and compares
// how it gets on. Then it carries the player of the old game over to the new.
func (r *Review) AddPlay(length registry.Millis) {
	outing := bots.Outing{Persona: bots.Persona{Seed: 1}, Start: runner.Start, Length: length}
	var old, now *bots.Journal
	var runs sync.WaitGroup
	runs.Go(func() { old = bots.Play(core.NewGame(r.Pairing.Old), outing) })
	runs.Go(func() { now = bots.Play(core.NewGame(r.Pairing.New), outing) })
	runs.Wait()
	r.carry(old.Player, now.Player.Game())
	r.pacingTitle = fmt.Sprintf("Pacing, for the bot %v over %s", outing.Persona, duration.Rough(length))
	if len(old.Faults)+len(now.Faults) > 0 {
		r.pacing = []diff.Row{{Subject: "game", What: "play", Before: ending(old), After: ending(now)}}
		return
	}
	r.pacing = r.milestones(old, now)
	if was, is := longestWait(old), longestWait(now); moved(was, is) {
		r.pacing = append(r.pacing, timeRow("game", "longest wait", was, is))
	}
}

// carry lists the amounts, levels and shown values that would jump as a player comes to the new game.
func (r *Review) carry(player *core.Player, to *core.Game) {
	if r.Obstacle != nil || r.Pairing.Old.ID != r.Pairing.New.ID {
		return
	}
	carried, err := player.Migrate(to)
	if err != nil {
		r.Obstacle = err
		return
	}
	for i, origin := range r.Pairing.Origins {
		e := &r.Pairing.New.Entries[i]
		if origin == change.None || e.Kind == registry.Value && e.Visible == nil || e.Form == registry.FightPart {
			continue
		}
		if was, is := player.Own(origin), carried.Own(i); was != is {
			r.carried = append(r.carried, diff.Row{Subject: e.ID, What: "has", Before: diff.Number(was), After: diff.Number(is), Remark: diff.Remark(&was, &is)})
		}
	}
}

func ending(j *bots.Journal) string {
	if len(j.Faults) == 0 {
		return "goes through"
	}
	return "faults in " + j.Faults[0].Path
}

func longestWait(j *bots.Journal) registry.Millis {
	if len(j.Waits) == 0 {
		return 0
	}
	return j.Waits[0].Length
}

// moved is true of a shift of over a twentieth and over a second, and of one from or to never.
func moved(was, is registry.Millis) bool {
	return (was == bots.Never) != (is == bots.Never) || max(was-is, is-was) > max(was/20, 1000)
}

// milestones lists, in the order reached, the entries whose time has moved the most.
func (r *Review) milestones(old, now *bots.Journal) []diff.Row {
	type milestone struct {
		id      string
		was, is registry.Millis
	}
	var all []milestone
	for i, origin := range r.Pairing.Origins {
		m := milestone{now.Game.Entries[i].ID, bots.Never, now.Entries[i].Reached}
		if origin != change.None {
			m.was = old.Entries[origin].Reached
		}
		if bots.Reachable.Has(now.Game.Entries[i].Kind) && now.Game.Entries[i].Form != registry.FightPart && moved(m.was, m.is) {
			all = append(all, m)
		}
	}
	when := func(at registry.Millis) registry.Millis {
		if at == bots.Never {
			return 2 * now.Length
		}
		return at + max(1000, now.Length/100) // Seconds at the very start are no news.
	}
	shift := func(m milestone) int64 { return 1000 * max(when(m.was), when(m.is)) / min(when(m.was), when(m.is)) }
	slices.SortStableFunc(all, func(a, b milestone) int { return cmp.Compare(shift(b), shift(a)) })
	shown := all[:min(len(all), mostMilestones)]
	slices.SortStableFunc(shown, func(a, b milestone) int { return cmp.Compare(when(a.is), when(b.is)) })
	var rows []diff.Row
	for _, m := range shown {
		rows = append(rows, timeRow(m.id, "first reached", m.was, m.is))
	}
	if len(all) > len(shown) {
		r.pacingTitle += fmt.Sprintf(" (the %d that move most, of %d)", len(shown), len(all))
	}
	return rows
}

func timeRow(subject, what string, was, is registry.Millis) diff.Row {
	texts, numbers := [2]string{"never", "never"}, [2]*decimal.Decimal{}
	for i, at := range []registry.Millis{was, is} {
		if at != bots.Never {
			texts[i], numbers[i] = duration.Rough(at), new(decimal.FromInt(at))
		}
	}
	return diff.Row{Subject: subject, What: what, Before: texts[0], After: texts[1], Remark: diff.Remark(numbers[0], numbers[1])}
}
