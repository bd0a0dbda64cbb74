package admin_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/history/memory"
)

func TestGrantCountsOnceForEver(t *testing.T) {
	r := newRig(t, farm)
	first := must(r.grant(1, "order 1", "gems", "30"))
	equal(t, first.Replayed, false)
	r.wait(30 * day)
	r.sweep(day)
	check(t, r.restart())
	equal(t, must(r.grant(1, "order 1", "gems", "3e1")), admin.Granted{Revision: first.Revision, Replayed: true})
	refused(t, second(r.grant(1, "order 1", "gems", "31")), admin.KeyConflict, "another grant")
	refused(t, second(r.grant(2, "order 1", "gems", "30")), admin.KeyConflict, "another grant")
	r.connect(1).has("gems", "30")
	r.connect(2).has("gems", "0")
	r.verified()
}

// flaky stores an amendment and then reports an error, or lets something happen before it.
type flaky struct {
	*memory.Store
	blind  bool
	before func()
}

func (f *flaky) Amend(ctx context.Context, a record.Amendment) error {
	if before := f.before; before != nil {
		f.before = nil
		before()
	}
	if err := f.Store.Amend(ctx, a); err != nil || !f.blind {
		return err
	}
	return errors.New("the connection broke")
}

func TestGrantCountsOnceAcrossRacesAndLostReplies(t *testing.T) {
	s := &flaky{Store: memory.New()}
	r := rigOn(t, s, farm, 1)
	c := r.connect(1)
	s.before = func() { c.do(core.Act, "reap") }
	must(r.grant(1, "after a command", "gems", "1"))
	elsewhere := &rig{TB: t, Operator: admin.New(admin.Config{Store: s, Clock: r.clock})}
	s.before = func() { must(elsewhere.grant(1, "twice at once", "gems", "2")) }
	equal(t, must(r.grant(1, "twice at once", "gems", "2")).Replayed, true)
	s.blind = true
	fails(t, second(r.grant(1, "lost", "gems", "4")), "broke")
	s.blind = false
	equal(t, must(r.grant(1, "lost", "gems", "4")).Replayed, true)
	r.tick()
	c.has("gems", "7", "grain", "10")
	r.verified()
}

func TestGrantReachesAConnectedPlayer(t *testing.T) {
	r := newRig(t, farm)
	c := r.watch(1)
	r.wait(5 * time.Second)
	must(r.grant(1, "a", "gems", "10"))
	c.do(core.Buy, "hat") // before the host has heard of it
	must(r.grant(1, "b", "gems", "7"))
	r.tick()
	equal(t, c.last().Changes.Amounts["gems"].String(), "7")
	equal(t, must(r.Show(t.Context(), 1)).Playing, true)
	r.verified()
}

func TestGrantNeitherEndsNorRestartsAnAbsence(t *testing.T) {
	r := newRig(t, farm+`offline: limit: "100s"`)
	r.connect(1).leave()
	r.connect(2)
	check(t, r.restart()) // which leaves 2 in play, until the lease ends two seconds on
	for _, key := range []string{"a", "b"} {
		r.wait(time.Hour)
		must(r.grant(1, key+"1", "gems", "1"))
		must(r.grant(2, key+"2", "gems", "1"))
	}
	c := r.connect(1)
	equal(t, c.last().Away.Away, 2*3600_000)
	c.has("grain", "100", "gems", "2")
	r.connect(2).has("grain", "102", "gems", "2")
	r.verified()
}

func TestGrantIsNeverSilentlyLost(t *testing.T) {
	r := newRig(t, farm)
	c := r.connect(1)
	must(r.grant(1, "past the cap", "gems", "500"))
	refused(t, second(r.grant(1, "a", "grain", "5")), admin.Perishable, "can wipe grain")
	refused(t, second(r.grant(1, "a", "gems", "1", "hat", "2")), admin.Refused, "max")
	refused(t, second(r.grant(1, "a", "gems", "1e-40")), admin.Refused, "rounding")
	refused(t, second(r.grant(1, "a", "gem", "1")), admin.Refused, `did you mean "gems"`)
	refused(t, second(r.grant(1, "a", "reap", "1")), admin.Refused, "only resources")
	refused(t, second(r.grant(1, "a", "gems", "-1")), admin.BadRequest, "above 0")
	refused(t, second(r.grant(1, "", "gems", "1")), admin.BadRequest, "key")
	must(r.grant(1, "understood!", "grain", "5"))
	r.wait(time.Second)
	c.has("gems", "500", "grain", "6")
	c.do(core.Act, "burn")
	c.has("gems", "500")
}

func told(changes []admin.Change) string { return fmt.Sprint(changes) }

func TestHistoryGivesEachChangeItsCause(t *testing.T) {
	r := newRig(t, farm)
	c := r.connect(1)
	r.wait(3 * time.Second)
	c.do(core.Act, "reap")
	c.send(r.id(), core.Buy, "hat")
	must(r.grant(1, "ticket 9", "gems", "12"))
	c.do(core.Buy, "hat")
	c.do(core.Act, "burn")
	must(r.restore(1, admin.Restore{Revision: 5}))
	h := must(r.History(t.Context(), 1, 0, 100))
	var got []string
	for _, l := range h.Lines {
		got = append(got, strings.Join(strings.Fields(fmt.Sprintln(l.Revision, l.Before, l.Kind, l.What, l.By, l.Note, l.Changes)), " "))
	}
	equal(t, got, []string{
		"1 [] began [field +1 (start)]",
		"2 [grain +3 (production)] command act reap [grain +10 (action)]",
		"3 [] command buy hat: refused, cannot_afford []",
		"4 [] granted gems=12 ann [ticket 9] [gems +12 (grant)]",
		"5 [] command buy hat [gems -10 (purchase)]",
		"6 [] command act burn [grain -13 (reset)]",
		"7 [] restored to revision 5 ann [grain +13 (restore)]",
	})
	equal(t, must(r.History(t.Context(), 1, 6, 2)).Lines, h.Lines[3:5])
	equal(t, told(h.Totals), "[field +1 (start) gems +12 (grant) gems -10 (purchase) "+
		"grain +10 (action) grain +3 (production) grain -13 (reset) grain +13 (restore)]")
}

func TestRestoreKeepsReceiptsAndLaterGrants(t *testing.T) {
	r := newRig(t, farm)
	c := r.connect(1)
	must(r.grant(1, "before", "gems", "1"))
	r.wait(20 * time.Second)
	good := r.now.Add(-5 * time.Second)
	burn := r.id()
	ack := c.send(burn, core.Act, "burn")
	after := must(r.grant(1, "after", "gems", "30"))
	c.do(core.Buy, "hat")
	r.wait(time.Hour)
	for range 2 {
		restored := must(r.restore(1, admin.Restore{At: good}))
		equal(t, restored.Kept, []string{fmt.Sprint("gems=30 of revision ", after.Revision)})
		c.has("grain", "15", "gems", "31", "hat", "0")
		equal(t, c.last().Revision, restored.Revision)
	}
	ack.Replayed = true
	equal(t, c.send(burn, core.Act, "burn"), ack)
	r.wait(time.Second)
	c.has("grain", "16")
	r.verified()
}

func TestRestoreCarriesGrantsThroughRenamesAndMigrations(t *testing.T) {
	r := newRig(t, farm)
	r.connect(1).leave()
	must(r.grant(1, "old", "gems", "3"))
	r.change(strings.ReplaceAll(farm, "gems", "jewels") + `renames: gems: "jewels"
		migrations: [{name: "tenfold", scales: jewels: 10}]`)
	must(r.grant(1, "new", "jewels", "4"))
	must(r.restore(1, admin.Restore{Revision: 1}))
	r.connect(1).has("jewels", "34")
	r.verified()
}

func TestRestoreNamesAGrantThatNoLongerFits(t *testing.T) {
	r := newRig(t, farm+`upgrades: boots: cost: {}`)
	c := r.connect(1)
	c.do(core.Buy, "boots")
	c.do(core.Act, "burn")
	must(r.grant(1, "a!", "boots", "1", "gems", "2"))
	restored := must(r.restore(1, admin.Restore{Revision: 2}))
	equal(t, []int{len(restored.Kept), len(restored.Unplaced)}, []int{1, 1})
	c.has("boots", "1", "gems", "2")
}

func TestRestoreRefusesAMomentThatIsNotKept(t *testing.T) {
	r := newRig(t, farm)
	c := r.connect(1)
	refused(t, second(r.restore(1, admin.Restore{At: r.now.Add(-time.Second)})), admin.Refused, "before the player began")
	refused(t, second(r.restore(1, admin.Restore{At: r.now.Add(time.Second)})), admin.Refused, "ahead")
	refused(t, second(r.restore(1, admin.Restore{Revision: 2})), admin.Refused, "ahead")
	refused(t, second(r.restore(1, admin.Restore{})), admin.BadRequest, "either")
	refused(t, second(r.restore(2, admin.Restore{Revision: 1})), admin.Refused, "not played")
	early := r.now
	r.wait(time.Second)
	c.do(core.Act, "reap")
	r.wait(2 * day)
	r.sweep(day)
	refused(t, second(r.restore(1, admin.Restore{Revision: 1})), admin.Refused, "pruned")
	refused(t, second(r.restore(1, admin.Restore{At: early})), admin.Refused, "pruned")
}

// rotten damages what it reads of player 1, up to a revision.
type rotten struct {
	*memory.Store
	saveUpTo int64
	entry    func(*record.Entry)
}

func (s *rotten) Load(ctx context.Context, key record.Key) (record.Stored, error) {
	p, err := s.Store.Load(ctx, key)
	s.rot(&p)
	return p, err
}

func (s *rotten) Kept(ctx context.Context, from, through record.Key) ([]record.Kept, error) {
	all, err := s.Store.Kept(ctx, from, through)
	for i := range all {
		s.rot(&all[i].Stored)
	}
	return all, err
}

func (s *rotten) rot(p *record.Stored) {
	if p.Key.Player() == 1 && p.Revision <= s.saveUpTo && p.Save != nil {
		p.Save[40] ^= 1
	}
}

func (s *rotten) Chain(ctx context.Context, key record.Key, last record.ID, limit int) ([]record.Entry, error) {
	entries, err := s.Store.Chain(ctx, key, last, limit)
	for i := 0; i < len(entries) && key.Player() == 1 && s.entry != nil; i++ {
		s.entry(&entries[i])
	}
	return entries, err
}

func (s *rotten) Scan(ctx context.Context, after record.Position, before record.ID, limit int) ([]record.Row, error) {
	rows, err := s.Store.Scan(ctx, after, before, limit)
	for i := range rows {
		if rows[i].Key.Player() == 1 && s.entry != nil {
			s.entry(&rows[i].Entry)
		}
	}
	return rows, err
}

func TestDamagedSaveIsMendedFromTheJournal(t *testing.T) {
	s := &rotten{Store: memory.New()}
	r := rigOn(t, s, farm, 1)
	c, id := r.connect(1), r.id()
	c.send(id, core.Act, "reap")
	c.leave()
	s.saveUpTo = 3
	check(t, r.restart())
	r.wait(5 * time.Second)
	equal(t, r.connect(1).last().Code, host.Damaged)
	equal(t, errors.Is(second(r.grant(1, "a", "gems", "1")), journal.ErrDamaged), true)
	equal(t, len(must(r.History(t.Context(), 1, 0, 10)).Lines), 3)
	must(r.restore(1, admin.Restore{At: r.now}))
	c = r.connect(1)
	equal(t, c.send(id, core.Act, "reap").Replayed, true)
	c.has("grain", "15")
	r.verified()
}

func TestVerifyCatchesWhatDoesNotReplay(t *testing.T) {
	swap := func(from, to string) func(*record.Entry) {
		return func(e *record.Entry) { e.Body = bytes.ReplaceAll(e.Body, []byte(from), []byte(to)) }
	}
	for why, damage := range map[string]rotten{
		"checksum":       {saveUpTo: 99},
		"another state":  {entry: swap("reap", "burn")},
		"another result": {entry: swap("reap", "reek")},
		"is missing":     {entry: func(e *record.Entry) { e.Revision += e.Revision % 2 }},
		"cannot be read": {entry: func(e *record.Entry) { e.Body = e.Body[:3] }},
	} {
		s := &rotten{Store: memory.New()}
		r := rigOn(t, s, farm, 3)
		r.connect(1).do(core.Act, "reap")
		r.connect(2).do(core.Act, "reap")
		s.saveUpTo, s.entry = damage.saveUpTo, damage.entry
		verdict := must(r.VerifyAll(t.Context(), func(key record.Key, finding error) {
			if key.Player() == 1 {
				fails(t, finding, why)
			}
		}))
		equal(t, []int64{verdict.Players, verdict.Failed}, []int64{3, 1})
	}
}

func TestLongHistoryIsReplayedInPages(t *testing.T) {
	s := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "long.db")))
	defer func() { check(t, s.Close()) }()
	r := rigOn(t, s, farm, 1)
	c := r.connect(1)
	for range 140 {
		for range 500 {
			c.Command("", r.id(), core.Command{Op: core.Act, Target: "reap"})
		}
		r.wait(time.Second)
		c.replies = nil
	}
	equal(t, must(r.Verify(t.Context(), 1)), audit.Verdict{Players: 1, Events: 70_001})
	r.verified()
}

func TestExportHoldsEverythingButSecrets(t *testing.T) {
	r := newRig(t, farm)
	must(r.grant(1, "long ago", "gems", "5"))
	r.wait(2 * day)
	r.sweep(day)
	r.connect(1).do(core.Act, "reap")
	must(r.restore(1, admin.Restore{Revision: 4}))
	var out bytes.Buffer
	check(t, r.Export(t.Context(), "ann", 1, &out))
	var export struct {
		State           struct{ Holdings []struct{ ID, Amount string } }
		Grants, History []struct{ Kind, What string }
	}
	check(t, json.Unmarshal(out.Bytes(), &export))
	equal(t, fmt.Sprint(export), "{{[{grain 172800} {gems 5} {field 1}]} [{granted gems=5}] [{returned } {command act reap} {restored to revision 4}]}")
	seed := must(r.store.Load(t.Context(), 1)).Save[33:63]
	for _, secret := range []string{string(seed), hex.EncodeToString(seed), base64.StdEncoding.EncodeToString(seed)} {
		equal(t, strings.Contains(out.String(), secret), false)
	}
}

func TestEraseLeavesNothingAndEndsSessions(t *testing.T) {
	r := newRig(t, farm)
	gone, stays := r.connect(1), r.connect(2)
	for range 450 {
		gone.do(core.Act, "reap")
	}
	must(r.grant(1, "order", "gems", "5"))
	check(t, r.Erase(t.Context(), "ann", 1))
	r.tick()
	equal(t, gone.last().Kind, host.Dismissed)
	equal(t, gone.send(r.id(), core.Act, "reap").Kind != host.Accepted, true)
	gone.leave()
	equal(t, r.connect(1).last().Code, host.Unauthorized)
	equal(t, r.rows(), 1)
	equal(t, must(r.grant(1, "order", "gems", "5")).Replayed, true)
	equal(t, errors.Is(second(r.grant(1, "another", "gems", "5")), record.ErrNotFound), true)
	deeds := must(r.Deeds(t.Context(), 1, math.MaxInt64, 10))
	equal(t, slices.ContainsFunc(deeds, func(d admin.Deed) bool { return d.Detail != "" }), false)
	equal(t, []string{deeds[0].By, deeds[0].Action}, []string{"ann", "erase"})
	stays.do(core.Act, "reap")
	r.verified()
}

func (r *rig) rows() int {
	return len(must(r.store.Scan(r.Context(), record.Position{}, record.ID{0: 255}, math.MaxInt32)))
}

// garbled damages the account of player 2.
type garbled struct{ *memory.Store }

func (s garbled) Account(ctx context.Context, player record.PlayerID) (record.Account, error) {
	stored, err := s.Store.Account(ctx, player)
	if player == 2 {
		stored.Body = []byte("garbled")
	}
	return stored, err
}

func TestVerifyNamesAnAccountThatCannotBeRead(t *testing.T) {
	r := rigOn(t, garbled{memory.New()}, farm, 3)
	verdict := must(r.Verifier().VerifyAll(t.Context(), func(key record.Key, finding error) {
		if key.Player() == 2 {
			fails(t, finding, "account cannot be read")
		}
	}))
	equal(t, verdict, audit.Verdict{Players: 3, Failed: 1})
}

func TestEveryCallSaysThatThereIsNoSuchPlayer(t *testing.T) {
	r, ctx := newRig(t, farm), t.Context()
	check(t, r.Erase(ctx, "ann", 1))
	for _, player := range []record.PlayerID{1, 4} {
		for _, err := range []error{
			second(r.Show(ctx, player)),
			second(r.History(ctx, player, 0, 10)),
			second(r.SearchHistory(ctx, player, admin.HistoryQuery{Fold: true})),
			second(r.Verify(ctx, player)),
			second(r.grant(player, "key", "gems", "1")),
			second(r.Receipts(ctx, player)),
			second(r.Seats(ctx, player)),
			second(r.restore(player, admin.Restore{Revision: 1})),
			r.Erase(ctx, "ann", player),
			r.Unban(ctx, "ann", player),
		} {
			refused(t, err, admin.NotFound, "there is no player "+player.String())
		}
	}
	refused(t, second(r.Table(ctx, "0123456789", 1)), admin.NotFound, "there is no table 0123456789")
	refused(t, r.MendGuild(ctx, "ann", must(admin.FindGuild("0123456789"))), admin.NotFound, "there is no guild 0123456789")
}
