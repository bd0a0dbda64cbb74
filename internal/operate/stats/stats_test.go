package stats_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/history/relational"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/operate/stats"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/pgtest"
)

const (
	playersHeader  = "day,new,active,mostOnline,back1,back7,back30\n"
	flowsHeader    = "day,id,name,direction,cause,amount\n"
	progressHeader = "id,name,kind,reached,share,stopped,p10,p25,median,p75,p90"
)

var month stats.Period

func TestWhatHappensInAnAbsenceIsTimedToItsTick(t *testing.T) {
	r := newRig(t, memory.New(), game(`
offline: credit: "away / 2"
resources: {grain: {}, ash: layer: "forever"}
generators: field: {start: 1, layer: "forever", produces: grain: 1}
upgrades: hat: cost: grain: 20
actions: burn: {requires: "grain >= 25", resets: "run", gain: ash: 1}
automations: {hatter: buy: "hat", burner: {act: "burn", on: true}}
achievements: thrice: when: "ash >= 3"`), epoch)
	player := r.newPlayer()
	r.connect(player, 0).leave()
	r.wait(3 * day)
	equal(t, "before the return", must(r.stats.Progress(t.Context(), 0)).Milestones[0].Reached, 0)
	r.connect(player, 0)
	// In game time the hat takes 20 seconds, and each fire 45. An absence earns half of its length.
	equal(t, "progress", csv(r.stats.Progress(t.Context(), 0)), progressHeader+`
,,start,1,1.0000,0,,,,,
hat,hat,upgrade,1,1.0000,0,40,40,40,40,40
burn,burn,reset,1,1.0000,0,90,90,90,90,90
thrice,thrice,achievement,1,1.0000,0,270,270,270,270,270
`)
	equal(t, "flows", csv(r.stats.Flows(t.Context(), "ash", month)), flowsHeader+fmt.Sprintln("2030-01-04,ash,ash,source,production,"+fmt.Sprint(3*secondsPerDay/2/45)))
}

func TestAContentChangeCutsAnAbsenceAndKeepsItsUnits(t *testing.T) {
	r := newRig(t, memory.New(), game(farm), epoch)
	player := r.newPlayer()
	r.connect(player, 0).leave()
	r.wait(day + time.Hour)
	r.change(game(strings.Replace(farm, "grain: 1}", "grain: 100}", 1) + `migrations: [{name: "cents", scales: grain: 100}]`))
	r.wait(day - 3*time.Second)
	r.connect(player, 0)
	equal(t, "flows", csv(r.stats.Flows(t.Context(), "grain", month)), flowsHeader+`2030-01-02,grain,grain,source,production,90000
2030-01-03,grain,grain,source,migration,8910000
2030-01-03,grain,grain,source,production,8640000
`)
}

func TestWhatTheContentHasLostKeepsItsFigures(t *testing.T) {
	r := newRig(t, memory.New(), game(farm+`upgrades: boots: cost: {}`+"\n"+`resources: straw: start: 4`), epoch)
	r.connect(r.newPlayer(), 0).do(core.Buy, "boots")
	must(r.Change(t.Context(), "ann", game(farm), journal.AnyLoss))
	equal(t, "progress", strings.Split(csv(r.stats.Progress(t.Context(), 0)), "\n")[2], "boots,boots,removed,1,1.0000,0,0,0,0,0,0")
	equal(t, "totals", strings.Split(csv(r.stats.Economy(t.Context(), month)), "\n")[4], "straw,straw,removed,4,0")
	equal(t, "flows", csv(r.stats.Flows(t.Context(), "straw", month)), flowsHeader+"2030-01-01,straw,straw,source,start,4\n")
}

func TestHealthNamesFaultsAndCountsTheStranded(t *testing.T) {
	const faulty = farm + `actions: split: {gain: grain: "10 / gems", perSecond: 1e6}` + "\n"
	r := newRig(t, memory.New(), game(faulty), epoch)
	ann, bob, eve := r.newPlayer(), r.newPlayer(), r.newPlayer()
	r.grant(eve, "gems", "2")
	tabs := []*tab{r.connect(ann, 0), r.connect(bob, 0), r.connect(eve, 0)}
	tabs[0].do(core.Act, "split")
	equal(t, "a first fault is told at once", len(must(r.stats.Health(t.Context(), month)).Faults), 1)
	r.wait(day)
	r.change(game(faulty + `migrations: [{name: "share", sets: grain: "grain / gems"}]`))
	for _, c := range tabs {
		c.do(core.Act, "split")
		c.leave()
	}
	stranded := func() int64 { return must(r.stats.Health(t.Context(), month)).Stranded }
	equal(t, "faults", csv(r.stats.Health(t.Context(), month)), "path,formula,part,count,first,last\nactions.split.gain.grain,'10 / gems,'10 / gems,3,2030-01-01,2030-01-02\n")
	equal(t, "stranded", stranded(), 2)
	check(t, r.Erase(t.Context(), "ann", bob))
	equal(t, "after an erasure", stranded(), 1)
	r.change(game(faulty + `migrations: [{name: "share", sets: grain: "grain / max(gems, 1)"}]`))
	r.connect(ann, 0)
	equal(t, "after a mended migration", stranded(), 0)
}

func TestAServerIsSilentAfterACrashAndGoneAfterAShutdown(t *testing.T) {
	r := newRig(t, memory.New(), game(farm), epoch)
	servers := func() (all []string) {
		for _, s := range must(r.stats.Health(t.Context(), month)).Servers {
			all = append(all, fmt.Sprint(s.Number, s.Silent, s.Connections))
		}
		return all
	}
	for server := range record.ServerID(3) {
		check(t, r.stats.NoteServer(t.Context(), 1+server, stats.Gauges{Connections: 7}))
	}
	r.wait(2 * time.Minute)
	check(t, errors.Join(r.stats.NoteShutdown(t.Context(), 2), r.stats.NoteServer(t.Context(), 3, stats.Gauges{Connections: 9})))
	equal(t, "servers", servers(), []string{"1 true 7", "3 false 9"})
	r.wait(day)
	check(t, r.stats.NoteServer(t.Context(), 3, stats.Gauges{}))
	equal(t, "a day later", servers(), []string{"3 false 0"})
}

func TestNobodyIsOnlineWhileNoServerRuns(t *testing.T) {
	r := newRig(t, memory.New(), game(farm), epoch)
	r.connect(r.newPlayer(), 0)
	r.wait(11 * time.Minute)
	equal(t, "online", must(r.stats.Players(t.Context(), month)).Online, 1)
	r.now = r.now.Add(10 * time.Minute)
	equal(t, "after a crash", must(r.stats.Players(t.Context(), month)).Online, 0)
	equal(t, "counts", must(r.stats.Online(t.Context(), month)).Counts, []int64{1, 1, 0, 0})
}

func TestADayCountsOnceAlsoAfterTheClockWasAhead(t *testing.T) {
	r := newRig(t, memory.New(), game(farm), epoch)
	player := r.newPlayer()
	visit := func() { r.connect(player, 0).leave() }
	visit()
	r.wait(2 * day)
	visit()
	r.now = epoch.Add(day)
	must(r.RepairClock(t.Context(), "ann"))
	r.wait(0)
	visit()
	r.wait(day)
	visit()
	equal(t, "players", csv(r.stats.Players(t.Context(), month)), playersHeader+"2030-01-01,1,1,0,1,,\n2030-01-02,0,1,0,,,\n2030-01-03,0,1,0,,,\n")
}

func TestAReleasedDatabaseCountsFromItsUpgrade(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.db")
	check(t, os.WriteFile(path, must(os.ReadFile("../../../engine/admin/testdata/format-1.sqlite")), 0o600))
	s, upgrade := openFile(t, path), epoch.Add(3*day)
	r := newRig(t, s, must(admin.New(admin.Config{Store: s}).Registry(t.Context(), 0)), upgrade)
	equal(t, "since", must(r.stats.Players(t.Context(), month)).Since, upgrade)
	r.wait(time.Hour)
	old := r.connect(1, 0)
	old.do(core.Act, "burn")
	old.leave()
	r.connect(r.newPlayer(), 0).leave()
	equal(t, "players", csv(r.stats.Players(t.Context(), month)), playersHeader+"2030-01-04,1,2,0,,,\n")
	progress := must(r.stats.Progress(t.Context(), 0))
	equal(t, "only the newcomer's progress is known", []int64{progress.Players, progress.Milestones[0].Reached}, []int64{1, 0})
}

func countRows(t *testing.T, s *sqlite.Store, query string) (n int) {
	check(t, s.Read(t.Context(), func(from relational.Snapshot) error {
		return from.Each(t.Context(), `SELECT count(*) FROM `+query, nil, []any{&n}, func() error { return nil })
	}))
	return n
}

func TestARestoreTakesTheSumsBackWithPlayAndAMoveKeepsThem(t *testing.T) {
	dir := t.TempDir()
	path, copied := filepath.Join(dir, "game.db"), filepath.Join(dir, "copy.db")
	s := openFile(t, path)
	r := newRig(t, s, game(farm), epoch)
	ann, bob := r.newPlayer(), r.newPlayer()
	tabs := []*tab{r.connect(ann, 0), r.connect(bob, 0)}
	check(t, r.stats.AddUp(t.Context(), nil))
	r.wait(10 * time.Second)
	for _, c := range tabs {
		c.do(core.Act, "reap") // The backup has this only in the player's state.
	}
	check(t, backup.Make(t.Context(), s, copied))
	r.wait(day)
	tabs[0].do(core.Act, "burn")
	r.grant(ann, "gems", "5")
	check(t, r.Erase(t.Context(), admin.ThePlayer, bob))
	equal(t, "what names an erased player", countRows(t, s, `profiles WHERE player = 2`)+countRows(t, s, `side_rows WHERE key = 2 AND body IS NOT NULL`), 0)
	check(t, s.Close())

	must(backup.Restore{Backup: copied, Clock: r.clock}.ToFile(t.Context(), path))
	s = openFile(t, path)
	r = newRig(t, s, r.game, r.now)
	all := func(of *stats.Statistics) string {
		return csv(of.Players(t.Context(), month)) + csv(of.Flows(t.Context(), "grain", month)) + csv(of.Flows(t.Context(), "gems", month))
	}
	// The fire is gone. The grant is given again, which brings Ann to the present.
	want := playersHeader + "2030-01-01,2,2,0,,,\n2030-01-02,0,0,0,,,\n" +
		flowsHeader + "2030-01-01,grain,grain,source,production,20\n2030-01-01,grain,grain,source,action,20\n2030-01-02,grain,grain,source,production,86400\n" +
		flowsHeader + "2030-01-02,gems,gems,source,grant,5\n"
	equal(t, "after the restore", all(r.stats), want)
	equal(t, "profiles", countRows(t, s, `profiles`), 1)
	check(t, s.Close())

	url := pgtest.Start(t).Database(t)
	shared := must(postgres.Prepare(t.Context(), url))
	s = must(sqlite.Hold(t.Context(), path))
	check(t, errors.Join(backup.Move(t.Context(), s, shared, func() {}), s.Close(), shared.Close()))
	shared = must(postgres.Attach(t.Context(), url))
	defer shared.Close()
	equal(t, "after the move", all(admin.New(admin.Config{Store: shared, Clock: r.clock}).Statistics(nil)), want)
}

func TestDamageCostsOnlyItsOwnRow(t *testing.T) {
	s := memory.New()
	r := newRig(t, s, game(farm), epoch)
	ann := r.newPlayer()
	r.connect(ann, 0).leave()
	report := must(s.Reports(t.Context(), 1))[1]
	check(t, s.Post(t.Context(), []record.Posting{{Key: ann.Key(), Revision: report.Number, SideRow: record.SideRow{Topic: record.Reports, Number: report.Number, Body: []byte("junk!")}}}))
	equal(t, "players", csv(r.stats.Players(t.Context(), month)), playersHeader+"2030-01-01,1,1,0,,,\n")
	check(t, s.PutSums(t.Context(), []record.Sum{{Body: []byte("junk!")}}))
	r.connect(r.newPlayer(), 0)
	equal(t, "with a damaged fence", csv(r.stats.Players(t.Context(), month)), playersHeader+"2030-01-01,2,2,0,,,\n")
	equal(t, "lines of the log", strings.Count(r.log.String(), "is damaged"), 2)
}

func TestAReadingNeedsNoWrite(t *testing.T) {
	r := newRig(t, memory.New(), game(farm), epoch)
	r.connect(r.newPlayer(), 0)
	r.store.next = lost
	equal(t, "waiting", must(r.stats.Health(t.Context(), month)).Waiting, 1)
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	r := newRig(t, memory.New(), game(`resources: {a: name: "=1+1", b: name: "007", c: name: "x;@y, \"z\""}`), epoch)
	equal(t, "economy", csv(r.stats.Economy(t.Context(), month)), `id,name,kind,sources,sinks
a,'=1+1,resource,0,0
b,'007,resource,0,0
c,"x;'@y, ""z""",resource,0,0
`)
}

func refused(t *testing.T, err error, why string) {
	t.Helper()
	if _, bad := errors.AsType[stats.BadRequest](err); !bad || !strings.Contains(err.Error(), why) {
		t.Errorf("got %v, want %q", err, why)
	}
}

func TestBadQuestionsAreRefusedByName(t *testing.T) {
	r := newRig(t, memory.New(), game(farm), epoch)
	for why, period := range map[string]stats.Period{"days: give": {Days: -1}, "1 to 1000": {Days: 1001}, `"31.1.2030" is no day`: {To: "31.1.2030"}} {
		_, err := r.stats.Players(t.Context(), period)
		refused(t, err, why)
	}
	_, err := r.stats.Flows(t.Context(), "grian", month)
	refused(t, err, `did you mean "grain"`)
	_, err = r.stats.Progress(t.Context(), 2)
	refused(t, err, "versions 1 to 1")
	for _, to := range []string{"2029-12-31", "1066-10-14"} {
		equal(t, "before the game", csv(r.stats.Players(t.Context(), stats.Period{To: to})), playersHeader)
	}
	equal(t, "after today", csv(r.stats.Players(t.Context(), stats.Period{To: "2999-01-01"})), playersHeader+"2030-01-01,0,0,0,,,\n")
}

const simulation = `{"simulation": 1, "game": "farm", "runs": [
	{"bot": "payback", "habit": "always", "seconds": 600, "entries": [{"id": "hat", "reached": 5.5}, {"id": "burn", "reached": null}]},
	{"bot": "cheapest", "habit": "visits", "seconds": 600, "entries": [{"id": "rich", "reached": 0}, {"id": "other", "reached": 1}]}]}
`

func TestBotsAreLaidBesideThePlayers(t *testing.T) {
	r := newRig(t, memory.New(), game(farm), epoch)
	compare := func(file string) (*stats.Progress, error) {
		progress := must(r.stats.Progress(t.Context(), 0))
		return progress, progress.Compare(strings.NewReader(file))
	}
	wide := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(simulation))
	for _, file := range []string{simulation, "\uFEFF" + strings.ReplaceAll(simulation, "\n", "\r\n"), wide} {
		equal(t, "progress", csv(compare(file)), progressHeader+`,payback/always,cheapest/visits
,,start,0,0.0000,0,,,,,,,
hat,hat,upgrade,0,0.0000,0,,,,,,5.5,
burn,burn,reset,0,0.0000,0,,,,,,,
rich,rich,achievement,0,0.0000,0,,,,,,,0
`)
	}
	for file, why := range map[string]string{
		"": "not what contentc sim --json writes", "bot,habit\n": "not what", `{"id": "farm"}`: "not what", simulation[:90]: "not what",
		strings.Replace(simulation, "farm", "mine", 1): `of the game "mine"`, strings.Repeat(" ", stats.MaxSimulation+1): "over 64 MiB",
	} {
		_, err := compare(file)
		refused(t, err, why)
	}
}

func TestRoundingIsNoSink(t *testing.T) {
	r := newRig(t, memory.New(), game(`
resources: grain: start: 1e5
generators: field: {start: 1, produces: grain: "1 / 3"}
actions: reap: {gain: grain: 1, perSecond: 1e6}`), epoch)
	c := r.connect(r.newPlayer(), 0)
	for range 20 {
		r.wait(7 * time.Second)
		c.do(core.Act, "reap")
	}
	c.leave()
	var causes []string
	for _, cause := range must(r.stats.Flows(t.Context(), "grain", month)).Causes {
		causes = append(causes, fmt.Sprint(cause.Cause, " ", cause.Total.RoundDigits(6)))
	}
	equal(t, "causes", causes, []string{"start 100000", "production 46.6667", "action 20"})
}

func TestAnExportShowsWhatIsRememberedOfItsPlayer(t *testing.T) {
	r := newRig(t, memory.New(), game(farm), epoch)
	player := r.newPlayer()
	r.connect(player, 0).leave()
	r.wait(2 * day)
	r.connect(player, 0).do(core.Buy, "hat")
	check(t, r.stats.AddUp(t.Context(), nil))
	var out strings.Builder
	check(t, r.Export(t.Context(), "ann", player, &out))
	_, got, _ := strings.Cut(strings.Join(strings.Fields(out.String()), ""), `"statistics":`)
	equal(t, "export", got, `{"began":"2030-01-01T00:00:00Z","activeDays":["2030-01-01","2030-01-03"],"milestones":["rich","hat"]}}`)
}

func TestAVersionThatFreesPlayersTakesThemOffTheCount(t *testing.T) {
	onEachStore(t, func(t *testing.T, s store.Store) {
		const migrating = farm + `migrations: [{name: "share", sets: grain: "grain / gems", inverse: sets: grain: "grain"}]` + "\n"
		r := newRig(t, s, game(farm), epoch)
		ann, bob := r.newPlayer(), r.newPlayer()
		r.connect(ann, 0).leave()
		idle := r.connect(bob, 0)
		r.change(game(migrating))
		idle.do(core.Act, "reap")
		r.connect(ann, 0).leave()
		stranded := func() int64 {
			r.wait(time.Second)
			check(t, r.MoveStrandedOn(t.Context(), nil, func() {}))
			return must(r.stats.Health(t.Context(), month)).Stranded
		}
		r.change(game(migrating + "resources: straw: {}"))
		equal(t, "under a version that mends nothing", stranded(), 2)
		must(r.Revert(t.Context(), "ann", 1, true))
		equal(t, "after a revert", stranded(), 0)
		r.connect(ann, 0).leave()
		idle.do(core.Act, "reap")
		equal(t, "after they have played", stranded(), 0)
		must(r.Verify(t.Context(), ann))
		must(r.Verify(t.Context(), bob))
	})
}

func TestFlowsWithoutAnIDAskForOne(t *testing.T) {
	r := newRig(t, memory.New(), game(farm), epoch)
	_, err := r.stats.Flows(t.Context(), "", month)
	equal(t, "the error", strings.HasPrefix(fmt.Sprint(err), "id: name one"), true)
}
