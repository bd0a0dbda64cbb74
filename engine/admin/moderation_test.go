package admin_test

import (
	"errors"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/memory"
)

func (r *rig) doWhatIsDue() {
	r.Helper()
	check(r, r.DoWhatIsDue(r.Context(), r.logger()))
	r.wait(3 * time.Second)
}

func (r *rig) actions(player record.PlayerID) (all []string) {
	for _, deed := range must(r.Deeds(r.Context(), player, 1e9, 99)) {
		all = append([]string{deed.By + ": " + deed.Action}, all...)
	}
	return all
}

func TestABanEndsByItselfUnlessAnotherHasReplacedIt(t *testing.T) {
	r := newRig(t, ranked)
	ctx, h, end := t.Context(), r.hall(), r.now.Add(time.Hour)
	for player := range record.PlayerID(3) {
		r.connect(player + 1).reap(int(player) + 1).leave()
		check(t, r.BanUntil(ctx, "ann", player+1, "spam", end))
	}
	refused(t, r.BanUntil(ctx, "ann", 1, "spam", r.now), admin.BadRequest, "lies ahead")
	check(t, errors.Join(r.Ban(ctx, "ann", 2, "more spam"), r.BanUntil(ctx, "ann", 3, "more spam", end.Add(time.Hour))))
	r.wait(time.Hour - time.Millisecond)
	check(t, r.DoWhatIsDue(ctx, r.logger()))
	h.shows("most", "")
	equal(t, []int64{must(r.Account(ctx, 1)).BanEnds, must(r.Account(ctx, 2)).BanEnds}, []int64{end.UnixMilli(), 0})

	r.wait(time.Millisecond)
	r.doWhatIsDue()
	r.doWhatIsDue()
	h.chores()
	equal(t, len(must(r.Leaderboard(ctx, "most", false)).Top), 1)
	equal(t, []bool{must(r.Account(ctx, 1)).Banned, must(r.Account(ctx, 2)).Banned, must(r.Account(ctx, 3)).Banned}, []bool{false, true, true})
	equal(t, r.actions(1), []string{"ann: ban", "the clock: unban"})
}

func TestAReservedNameKeepsOutThoseThatPassForIt(t *testing.T) {
	r := newRig(t, farm)
	ctx := t.Context()
	check(t, errors.Join(r.Reserve(ctx, "ann", "Clara", false), r.Reserve(ctx, "ann", "admin", false), r.Reserve(ctx, "ann", "Admin", true)))
	refused(t, r.Reserve(ctx, "ann", "x", true), admin.BadRequest, "2 to 64")
	for name, want := range map[string]bool{"CLARA": true, "CIara": true, "c-l-a-r-a": true, "Clarabel": false, "The ADMIN 2": true, "adrnin": true, "Adam": false} {
		equal(t, []any{name, must(account.IsReserved(ctx, r.store, name))}, []any{name, want})
	}
	check(t, r.Release(ctx, "ann", "clara"))
	refused(t, r.Release(ctx, "ann", "clara"), admin.NotFound, "not reserved")
	equal(t, must(r.Reserved(ctx)), []account.Reservation{{Name: "Admin", Anywhere: true, By: "ann", Since: r.now}})
}

func TestAPlannedPushHappensOnceLateAndInOrder(t *testing.T) {
	r := newRig(t, farm)
	ctx, noon := t.Context(), r.now.Add(12*time.Hour)
	plan := func(rate string, at time.Time) error {
		return second(r.PlanPush(ctx, "ann", game(yielding(rate)), at, false))
	}
	check(t, errors.Join(plan("3", noon.Add(time.Hour)), plan("2", noon), plan("2", noon), plan("9", noon.Add(2*time.Hour))))
	refused(t, plan("4", noon), admin.Refused, "another registry is planned")
	refused(t, plan("4", r.now), admin.BadRequest, "lies ahead")
	check(t, r.CancelPush(ctx, "ann", noon.Add(2*time.Hour)))
	r.doWhatIsDue()
	equal(t, []int{len(must(r.Plans(ctx))), len(must(r.Versions(ctx)))}, []int{2, 1})

	r.wait(day)
	late := r.now
	r.doWhatIsDue()
	r.doWhatIsDue()
	versions := must(r.Versions(ctx))
	equal(t, []any{len(must(r.Plans(ctx))), len(versions), versions[2].Hash, versions[2].By}, []any{0, 3, game(yielding("3")).Hash.String(), "ann"})
	equal(t, versions[1].Since.Before(late), false)
	refused(t, r.CancelPush(ctx, "ann", noon), admin.NotFound, "has happened")
}

func TestAPlannedPushBringsOnlyTheLossesThatWereAccepted(t *testing.T) {
	r := newRig(t, farm+"resources: old: {}")
	ctx, noon := t.Context(), r.now.Add(12*time.Hour)
	refused(t, second(r.PlanPush(ctx, "ann", game(farm), noon, false)), admin.Lossy, "old")
	must(r.PlanPush(ctx, "ann", game(farm), noon, true))
	r.change(farm + "resources: {old: {}, pearls: {}}")
	r.wait(day)
	r.doWhatIsDue()
	r.doWhatIsDue()
	fails(t, errors.New(must(r.Plans(ctx))[0].Failure), "pearls")
	equal(t, []any{len(must(r.Versions(ctx))), r.actions(0)}, []any{2, []string{"ann: plan push", "ann: failed push"}})

	must(r.PlanPush(ctx, "ann", game(farm), r.now.Add(time.Second), true))
	r.wait(time.Second)
	r.doWhatIsDue()
	equal(t, len(must(r.Versions(ctx))), 3)
}

func TestADiffCallsARemovalHarmfulUnlessItGoesBack(t *testing.T) {
	r := newRig(t, farm)
	r.change(farm + "resources: pearls: {}")
	harmful := func(cue string) bool { return must(r.Diff(t.Context(), 0, game(cue))).Sections[0].Harmful }
	equal(t, []bool{harmful(yielding("2")), harmful(farm)}, []bool{true, false})
}

func TestAHistoryIsFilteredAndFolded(t *testing.T) {
	r := newRig(t, farm+`actions: reap: name: "Harvest"`)
	c := r.connect(1).reap(3)
	must(r.grant(1, "k", "gems", "5"))
	c.reap(2).send(r.id(), core.Buy, "hat")
	told := func(q admin.HistoryQuery) (all []string) {
		for _, line := range must(r.SearchHistory(t.Context(), 1, q)).Lines {
			all = append(all, line.What+" "+line.Changes[0].String())
		}
		return all
	}
	equal(t, told(admin.HistoryQuery{Limit: 9, Match: "HARVEST", Fold: true}), []string{"act reap x 3 grain +30 (action)", "act reap x 2 grain +20 (action)"})
	equal(t, told(admin.HistoryQuery{Limit: 1, Match: "gems ann"}), []string{"gems=5 gems +5 (grant)"})
	equal(t, told(admin.HistoryQuery{Limit: 1, Before: 4, Fold: true}), []string{"act reap x 2 grain +20 (action)"})
}

func TestNoTwoGuildsHaveNamesThatPassForEachOther(t *testing.T) {
	w := newTown(t, memory.New(), village)
	w.tell(1, found("Alice"), "")
	w.tell(2, found("AIice"), "name_taken")
	w.tell(2, found("Foul"), "")
	refused(t, w.RenameGuild(t.Context(), "ann", idOf("Foul"), "AIice"), admin.Refused, "passes for it")
	check(t, w.RenameGuild(t.Context(), "ann", idOf("Foul"), "Oak"))
	refused(t, w.RenameGuild(t.Context(), "ann", idOf("Alice"), "0ak"), admin.Refused, "passes for it")
	w.wait(time.Second)
	w.tell(3, found("0ak"), "name_taken")
}

func TestAGuildIsRenamedAndNoOtherTakesItsNames(t *testing.T) {
	w := newTown(t, memory.New(), village)
	ctx, id := t.Context(), idOf("Foul")
	w.tell(1, found("Foul"), "")
	w.tell(2, found("Other"), "")
	refused(t, w.RenameGuild(ctx, "ann", id, "OTHER"), admin.Refused, "has that name")
	check(t, errors.Join(w.RenameGuild(ctx, "ann", id, ""), w.CensorGuild(ctx, "ann", id, "Be kind."), w.Reserve(ctx, "ann", "Staff", true)))
	w.wait(time.Second)
	equal(t, []string{w.look(1, "").Guild.About.Name, w.look(1, "").Guild.Notice}, []string{"Guild " + id.String(), "Be kind."})
	check(t, w.RenameGuild(ctx, "ann", id, "Fair"))
	w.wait(time.Second)
	for name, refusal := range map[string]host.Code{"foul": "name_taken", "fair": "name_taken", "Staff room": "bad_name"} {
		w.tell(3, found(name), refusal)
	}
	w.tell(1, donate("barn", 5), "")
	w.wait(3 * time.Second)
	w.guilds.Tick()
	w.settle()
	equal(t, must(w.Leaderboard(ctx, "fullest", false)).Top[0].Name, "Fair")
	w.verified()
}
