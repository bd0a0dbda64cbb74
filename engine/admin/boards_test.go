package admin_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/rules/board"
)

const ranked = farm + `
leaderboards: {
	most: score: "grain"
	today: {score: "lifetime(grain)", counts: "gain", period: "1d"}
	race: {score: "time", when: "lifetime(grain) >= 1000", order: "lowest"}
}
`

// hall is the ranking of a server of its own, which shares only the store.
type hall struct {
	*ranking.Ranking
	rig *rig
}

func (r *rig) hall() hall {
	return hall{ranking.New(ranking.Config{Store: r.store, Contents: journal.NewContents(r.store), Now: r.clock, Log: r.logger()}), r}
}

// chores does what Run would, and returns whether a score was refreshed.
func (h hall) chores() (refreshed bool) {
	h.rig.Helper()
	ctx := h.rig.Context()
	check(h.rig, errors.Join(h.Follow(ctx), h.Refresh(ctx, func() { refreshed = true }), h.Follow(ctx)))
	return refreshed
}

// shows takes lines of rank:player=score, as an onlooker without a score sees them.
func (h hall) shows(name, want string) {
	h.rig.Helper()
	h.chores()
	id, previous := strings.CutSuffix(name, "-1")
	onlooker := &journal.Player{Player: core.NewGame(h.rig.game).NewPlayer(core.Seed{}, h.rig.now.UnixMilli())}
	equal(h.rig, lines(must(h.Ask(onlooker, board.Query{Board: id, Top: 10, Previous: previous})).Top), want)
}

func lines(ranks []board.Rank) string {
	var all []string
	for _, r := range ranks {
		all = append(all, fmt.Sprintf("%d:%s=%v", r.Rank, r.Player, r.Score))
	}
	return strings.Join(all, " ")
}

func (c *tab) reap(times int) *tab {
	for range times {
		c.do(core.Act, "reap")
	}
	return c
}

func TestTiesShareARankAndAPlayerSeesTheirOwnScoreAtOnce(t *testing.T) {
	r := newRig(t, ranked)
	h, first, second, third := r.hall(), r.connect(1), r.connect(2), r.connect(3)
	second.reap(3).leave()
	r.wait(time.Millisecond)
	first.reap(3).leave()
	h.shows("most", "1:2=30 1:1=30 3:3=0")
	third.reap(4).Ask(host.AskRank, "", func(_ *turns.Loop, p *journal.Player) (host.Reply, error) {
		ranks := must(h.Ask(p, board.Query{Board: "most", Top: 2, Around: 1}))
		equal(t, []any{lines(ranks.Top), lines(ranks.Around), ranks.Players, ranks.Top[0].You}, []any{"1:3=40 2:2=30", "1:3=40 2:2=30", 3, true})
		return host.Reply{Kind: host.State}, nil
	})
	equal(t, third.last().Kind, host.State)
}

func TestSpentPeakSurvivesACrash(t *testing.T) {
	s := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "game.db")))
	defer s.Close()
	r := rigOn(t, s, ranked, 2)
	r.connect(1).reap(50).do(core.Act, "burn")
	r.connect(2).reap(20)
	r.hall().shows("most", "1:1=0 1:2=0") // No row was written for the clicks.
	check(t, r.restart())
	r.wait(time.Minute)
	r.hall().shows("most", "1:1=500 2:2=255") // A refresh is five seconds behind.
	equal(t, must(r.Show(t.Context(), 1)).Scores["most"].String(), "500")
	r.verified()
}

func TestScoresRiseWhileIdleOrAway(t *testing.T) {
	r := newRig(t, ranked+`offline: {limit: "2h", credit: "away / 2"}`)
	h, idle := r.hall(), r.connect(1)
	r.connect(2).leave()
	r.wait(time.Hour + 5*time.Second)
	h.shows("most", "1:1=3600 2:2=1800")
	h.shows("race", "1:1=1000 1:2=1000")
	equal(t, []bool{h.chores(), r.hall().chores()}, []bool{false, false})
	equal(t, must(r.store.Load(t.Context(), 1)).Revision, 1)

	r.wait(day)
	h.shows("today-1", "1:1=86400 2:2=7200")
	h.shows("today", "1:1=3600")
	idle.leave()
	r.connect(2).leave()
	h.shows("today-1", "1:1=86400 2:2=7200")
	h.shows("race", "1:1=1000 1:2=1000")
	for range 3 {
		r.wait(day)
		h.chores()
	}
	r.wait(100 * day)
	equal(t, h.chores(), false)
	r.verified()
}

func TestBannedAndErasedPlayersDropOut(t *testing.T) {
	r := newRig(t, ranked)
	h := r.hall()
	for player := 1; player <= 3; player++ {
		r.connect(record.PlayerID(player)).reap(player).leave()
	}
	h.shows("most", "1:3=30 2:2=20 3:1=10")
	check(t, errors.Join(r.Ban(t.Context(), "ann", 3, "a bot"), r.Erase(t.Context(), "ann", 1)))
	h.shows("most", "1:2=20")
	must(r.grant(3, "a gift!", "grain", "5"))
	r.hall().shows("today", "1:2=20")
	check(t, r.Unban(t.Context(), "ann", 3))
	h.shows("most", "1:3=35 2:2=20")
}

func TestRestoreTakesBackLaterScores(t *testing.T) {
	r := newRig(t, ranked)
	h, c := r.hall(), r.connect(1)
	honest := c.reap(2).last().Revision
	r.wait(time.Second)
	c.reap(100).leave()
	h.shows("race", "1:1=1")
	must(r.restore(1, admin.Restore{Revision: honest}))
	h.shows("race", "")
	h.shows("most", "1:1=20")
	h.shows("today", "1:1=20")
}

func TestBoardsFollowTheContent(t *testing.T) {
	r := newRig(t, farm)
	h, c := r.hall(), r.connect(1).reap(2)
	equal(t, must(r.store.Load(t.Context(), 1)).Scores, nil)
	h.chores()
	r.change(ranked)
	c.do(core.Act, "burn")
	h.shows("most", "1:1=20")
	r.change(ranked + "leaderboards: most: edition: 2")
	h.shows("most", "")
	c.reap(1).leave()
	h.shows("most", "1:1=10")
	r.change(farm)
	r.connect(1).leave()
	h.chores()
	r.change(ranked)
	h.shows("most", "1:1=20")
}

func TestBoardsGoOnAfterAWrongClockIsRepaired(t *testing.T) {
	r := newRig(t, ranked+`offline: limit: "100s"`)
	h := r.hall()
	r.connect(1).leave()
	for _, leap := range []time.Duration{year, time.Hour - year} {
		r.now = r.now.Add(leap)
		must(r.RepairClock(t.Context(), "ann"))
		r.tick()
		r.connect(1).reap(1).leave()
		h.shows("today", "1:1=10")
	}
	h.shows("most", "1:1=120")
}

func TestRepairTakesBackWhatWasForeseenUnderAWrongClock(t *testing.T) {
	r := newRig(t, ranked+`offline: limit: "1d"`)
	h := r.hall()
	r.connect(1).reap(3).leave()
	r.now = r.now.Add(year)
	must(r.RepairClock(t.Context(), "mistaken"))
	r.wait(time.Minute)
	h.shows("most", "1:1=86430")
	r.now = r.now.Add(-year + time.Hour - time.Minute)
	must(r.RepairClock(t.Context(), "ann"))
	r.wait(5 * time.Second)
	h.shows("most", "1:1=3630")
}

func TestUndoingARestoreScoresNoGainOfAnEarlierPeriod(t *testing.T) {
	r := newRig(t, farm+`offline: limit: "0s", leaderboards: today: {score: "times(reap)", counts: "gain", period: "1d"}`)
	h, c := r.hall(), r.connect(1)
	yesterday := c.reap(1).last().Revision
	c.reap(50).leave()
	r.wait(day)
	c = r.connect(1)
	morning := c.reap(2).last().Revision
	noon := c.reap(3).last().Revision
	c.leave()
	goBack := func(revision int64, gain string) {
		t.Helper()
		r.wait(time.Second)
		must(r.restore(1, admin.Restore{Revision: revision}))
		r.connect(1).leave()
		h.shows("today", "1:1="+gain)
	}
	goBack(morning, "2")
	goBack(noon, "5")
	goBack(yesterday, "0")
	goBack(noon, "0") // Counted from yesterday's state, it would be 55.
	c = r.connect(1)
	evening := c.reap(4).last().Revision
	c.reap(1).leave()
	goBack(evening, "4")
	r.verified()
}

func TestARestoreToWhenTheClockWasAheadTakesBackLaterScores(t *testing.T) {
	r := newRig(t, farm+`leaderboards: {most: score: "times(reap)", today: {score: "times(reap)", counts: "gain", period: "1d"}}`)
	r.now = r.now.Add(year)
	must(r.RepairClock(t.Context(), "mistaken"))
	r.tick()
	c := r.connect(1)
	honest := c.reap(1).last().Revision
	r.wait(time.Second)
	c.reap(5)
	r.now = r.now.Add(-year + time.Hour)
	must(r.RepairClock(t.Context(), "ann"))
	r.wait(5 * time.Second)
	c.leave()
	must(r.restore(1, admin.Restore{Revision: honest}))
	r.connect(1).leave()
	h := r.hall()
	h.shows("most", "1:1=1")
	h.shows("today", "1:1=0")
}

// In New York the clocks go forward on Sunday 10 March 2030, and back on Sunday 3 November.
func TestPeriodsKeepToTheCalendarAcrossAChangeOfClocks(t *testing.T) {
	s := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "game.db")))
	defer s.Close()
	r := rigOn(t, s, farm+`calendar: {zone: "America/New_York", dayStarts: "1h"}, offline: limit: "400d"
		leaderboards: {for id, p in {daily: "day", weekly: "week", monthly: "month"} {(id): {score: "lifetime(grain)", counts: "gain", period: p}}}`, 2)
	h := r.hall()
	r.connect(1)
	r.connect(2).leave()
	lasted := func(board string, hours int) {
		t.Helper()
		h.shows(board+"-1", fmt.Sprintf("1:1=%d 1:2=%[1]d", hours*3600))
	}
	goTo := func(month time.Month, day int) { r.wait(time.Date(2030, month, day, 12, 0, 0, 0, time.UTC).Sub(r.now)) }
	goTo(time.March, 10)
	r.connect(2).leave()
	goTo(time.March, 11)
	lasted("daily", 23)
	lasted("weekly", 7*24-1)
	goTo(time.April, 1)
	lasted("monthly", 31*24-1)
	goTo(time.November, 3)
	check(t, r.restart())
	r.connect(1)
	r.connect(2).leave()
	goTo(time.November, 4)
	lasted("daily", 25)
	lasted("weekly", 7*24+1)
	r.verified()
}
