package stats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/activity"
	"example.com/tickless/internal/rules/unpack"
)

// reportsAtOnce keeps a transaction short enough for a server not to notice.
const reportsAtOnce = 250

// AddUp moves the waiting reports into the sums. After each transaction that may have left some, it goes on if proceed says so.
func (s *Statistics) AddUp(ctx context.Context, proceed func() bool) error {
	for {
		taken, err := s.addUpSome(ctx)
		if err != nil && !errors.Is(err, record.ErrConflict) {
			return fmt.Errorf("add up the statistics: %w", err)
		}
		if err == nil && taken < reportsAtOnce || !proceed() {
			return nil
		}
	}
}

// addUpSome reads the fence first, so that it conflicts if anything else that it reads has changed.
func (s *Statistics) addUpSome(ctx context.Context) (taken int, err error) {
	b := &batch{Statistics: s, ctx: ctx, rows: map[record.SumKey]row{}, origins: map[int]func(string) string{}}
	fence, err := s.Store.Sums(ctx, record.SumKey{Section: sectionHead}, 0)
	if err != nil {
		return 0, err
	}
	var summing record.Summing
	if len(fence) > 0 {
		summing.Was = fence[0].Body
		s.open(fence[0], b.head.fields)
	}
	summing.Reports, err = s.Store.Reports(ctx, reportsAtOnce)
	if err != nil || len(summing.Reports) == 0 && b.head.since != 0 {
		return 0, err
	}
	b.head.version++
	b.head.since = cmp.Or(b.head.since, s.Clock().UnixMilli())
	for rest := summing.Reports; len(rest) > 0; {
		own := 1
		for own < len(rest) && rest[own].Player == rest[0].Player {
			own++
		}
		summing.Profiles, rest = append(summing.Profiles, b.addPlayer(rest[:own])), rest[own:]
	}
	if b.err != nil {
		return 0, b.err
	}
	summing.Fence = record.Sum{SumKey: record.SumKey{Section: sectionHead}, Body: unpack.Seal(nil, b.head.fields)}
	for _, key := range slices.SortedFunc(maps.Keys(b.rows), compareKeys) {
		summing.Sums = append(summing.Sums, record.Sum{SumKey: key, Body: unpack.Seal(nil, b.rows[key].fields)})
	}
	return len(summing.Reports), s.Store.AddUp(ctx, summing)
}

func compareKeys(a, b record.SumKey) int {
	return cmp.Or(cmp.Compare(a.Section, b.Section), cmp.Compare(a.Part, b.Part), cmp.Compare(a.Number, b.Number))
}

// batch is the sums as one transaction changes them. After its first error it only pretends to.
type batch struct {
	*Statistics
	ctx     context.Context
	err     error
	head    head
	rows    map[record.SumKey]row
	origins map[int]func(string) string
}

// change returns a row that the batch will write.
func change[R any, P pointerToRow[R]](b *batch, section, part, number int64) *R {
	key := record.SumKey{Section: section, Part: part, Number: number}
	if b.rows[key] == nil {
		r := new(R)
		if b.err == nil {
			r, b.err = readRow[R, P](b.ctx, b.Statistics, key)
		}
		b.rows[key] = P(r)
	}
	return b.rows[key].(P)
}

func (b *batch) day(day activity.Day) *dayRow { return change[dayRow](b, sectionDays, 0, int64(day)) }

// origin is the name of an entry through all its renames.
func (b *batch) origin(era int, id string) string {
	if b.origins[era] == nil {
		origins, err := b.Contents.Origins(b.ctx, era)
		if err != nil {
			origins = func(id string) string { return id }
		}
		if b.err == nil && !errors.Is(err, journal.ErrDamaged) {
			b.err = err
		}
		b.origins[era] = origins
	}
	return b.origins[era](id)
}

// addPlayer takes all reports of one player, and returns their new profile.
func (b *batch) addPlayer(reports []record.Report) record.Profile {
	var p profile
	stored := record.Profile{Player: reports[0].Player, Body: reports[0].Profile}
	if len(stored.Body) > 0 && !unpack.Open(stored.Body, p.fields) {
		b.Log.Error("a player's profile in the statistics is damaged, and starts again", "player", stored.Player)
		p = profile{}
	}
	was := p
	for _, report := range reports {
		facts, sound := activity.Read(report.Body)
		if !sound {
			b.Log.Error("a player's report is damaged, and is left out of the statistics", "player", stored.Player)
			continue
		}
		for i := range facts {
			b.addFact(&p, &facts[i])
		}
	}
	if was.began != p.began || was.last != p.last || was.lastSeen() != p.lastSeen() {
		b.countStop(&was, -1)
		b.countStop(&p, 1)
	}
	stored.Body = nil
	if reports[len(reports)-1].Number != record.LastReport {
		stored.Body = unpack.Seal(nil, p.fields)
	}
	return stored
}

func (b *batch) addFact(p *profile, fact *activity.Fact) {
	switch fact.Kind {
	case activity.Began:
		b.begin(p, fact)
	case activity.Acted:
		b.act(p, fact.At)
	case activity.Arrived, activity.Departed:
		b.setPlaying(p, fact.Kind == activity.Arrived, fact.At)
	case activity.Stranded, activity.Switched:
		b.setStranded(p, fact.Kind == activity.Stranded)
	case activity.Erased:
		b.setPlaying(p, false, fact.At)
		b.setStranded(p, false)
	case activity.Reached:
		if p.began != 0 {
			b.reach(p, change[milestones](b, sectionMilestones, 0, 0).add(b.origin(fact.Era, fact.ID)), fact.At)
		}
	case activity.Moved:
		b.move(fact)
	}
}

// begin passes over a player who starts again because their save was lost.
func (b *batch) begin(p *profile, fact *activity.Fact) {
	if p.began != 0 || p.lastDay != 0 {
		return
	}
	p.began, p.era = fact.At, int64(fact.Era)
	b.head.since = min(b.head.since, fact.At)
	b.day(activity.DayOf(fact.At)).new++
	b.reach(p, start, fact.At)
}

func (b *batch) act(p *profile, at record.Millis) {
	day, first := activity.DayOf(at), activity.DayOf(p.began)
	if !p.markActive(day) {
		return
	}
	b.head.since = min(b.head.since, at)
	b.day(day).active++
	if i := slices.Index(returnDays[:], day-first); i >= 0 && p.began != 0 {
		b.day(first).back[i]++
	}
}

func (b *batch) setPlaying(p *profile, playing bool, at record.Millis) {
	if p.playing == playing {
		return
	}
	// Whatever the clocks of two servers say, nobody leaves before they have come.
	p.playing, p.changed = playing, max(p.changed, at)
	b.day(activity.DayOf(p.changed)).online.add(p.changed%activity.DayLength/onlineStep, oneMoreIf(playing))
}

func (b *batch) setStranded(p *profile, stranded bool) {
	if p.stranded != stranded {
		p.stranded = stranded
		b.head.stranded += oneMoreIf(stranded)
	}
}

// oneMoreIf is 1, or else -1.
func oneMoreIf(more bool) int64 {
	if more {
		return 1
	}
	return -1
}

func (b *batch) reach(p *profile, milestone int64, at record.Millis) {
	if !p.markReached(milestone) {
		return
	}
	for _, group := range p.groups() {
		change[counts](b, sectionTimes, group, milestone).add(roundTime(at-p.began), 1)
	}
}

// roundTime rounds down to whole seconds with two significant digits, which leaves 90 values to a power of ten.
func roundTime(length record.Millis) (seconds int64) {
	seconds, unit := max(length, 0)/1000, int64(1)
	for seconds/unit >= 100 {
		unit *= 10
	}
	return seconds / unit * unit
}

func (b *batch) countStop(p *profile, players int64) {
	for _, group := range p.groups() {
		change[counts](b, sectionStops, group, int64(p.lastSeen())).add(p.last, players)
	}
}

func (b *batch) move(fact *activity.Fact) {
	day := int64(activity.DayOf(fact.At))
	for _, flow := range fact.Flows {
		origin := b.origin(fact.Era, flow.Quantity)
		change[flowSums](b, sectionFlows, flowPart(origin), day).add(origin, flow.Cause, flow.Amount)
	}
	for _, fault := range fact.Faults {
		change[faultCounts](b, sectionFaults, 0, day).add(fault)
	}
}
