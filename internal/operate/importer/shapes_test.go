package importer

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/rules/board"
)

const nested = `{"res": [{"name": "wood", "value": 1}, {"name": "gold.bar", "value": 2, "on": true, "of": {"id": 7}}, null],
	"grid": [[1, 2], [3, 4]], "won": ["first", 12], "a.b": {"c[0]": 5}, "a": {"b": {"d": 6}}, "map": {"0": 8},
	"cased": [{"k": "a", "v": 1}, {"k": "A", "v": 2}, {"k": " B ", "v": 3}], "twice": [{"k": 1}, {"k": 1}]}`

func TestPathsReachIntoLists(t *testing.T) {
	root := &node{value: []byte(nested)}
	for path, want := range map[string]string{
		"res.0.value": "1", "res[1].value": "2", "res[name=wood].value": "1", `res[name = "gold.bar"].value`: "2", "res[of.id=7].value": "2",
		"res[on=true].value": "2", "grid.1.0": "3", "grid[0][1]": "2", "won[=first]": "true", "won[=12]": "true", "a.b.c[0]": "5", "a.b.d": "6", "map.0": "8",
		"res.2.value": "", "res.3": "", "res.-1": "", "res.value": "", "res[name=iron].value": "", "won[=last]": "", "res.0.value.x": "", "": "",
		"cased[k=a].v": "1", "cased[k=A].v": "2", "cased[k=b].v": "3",
		"twice[k=1].k": "more than one item has k=1", "res[0": errBrackets.Error(), "res[0]value": errBrackets.Error(),
	} {
		value, err := root.lookUp(path)
		if err != nil {
			value = []byte(err.Error())
		}
		if string(value) != want {
			t.Errorf("%s: got %s, want %s", path, value, want)
		}
	}
	s := newSite(t)
	s.fields = map[string]string{"id": "map.0", "grain": "res[name=gold.bar].value", "pauper": "won[=first]"}
	s.adds(nested+`{"map": [9], "res": [], "won": []}`, Result{Added: 2})
	s.holds("8", "grain=2 gems=0 pauper=1")
	s.holds("9", "grain=0 gems=0")
	s.fields["grain"] = "twice[k=1].k"
	s.refuses(nested, `record 1 (line 1): "twice[k=1].k": more than one item`)
}

func FuzzPath(f *testing.F) {
	f.Add("res[of.id=7].value")
	f.Fuzz(func(t *testing.T, path string) {
		if value, _ := (&node{value: []byte(nested)}).lookUp(path); value != nil && !strings.Contains(nested, string(value)) {
			t.Errorf("%q gives %s", path, value)
		}
	})
}

func TestAnAchievementMayBeATimeOrACount(t *testing.T) {
	for want, values := range map[string][]string{
		"grain=0 gems=0 pauper=1": {`true`, `"true"`, `3`, `"1"`, `1767225600.5`, `1767225600000`, `"2026-12-30 12:00:00"`, `"2026-12-30"`, `"2026-12-30T12:00:00+0100"`},
		"grain=0 gems=0":          {`false`, `"False"`, `0`, `null`, `""`, `"0001-01-01T00:00:00"`, `"1970-01-01 01:00:00"`, `"0000-00-00 00:00:00"`},
	} {
		for _, value := range values {
			s := newSite(t)
			s.adds(`{"id": 1, "amounts": {"pauper": `+value+`}}`, Result{Added: 1})
			s.holds("1", want)
		}
	}
}

func TestTimesAsTheyAreWritten(t *testing.T) {
	noon := time.Date(2026, 12, 30, 12, 0, 0, 0, time.UTC).UnixMilli()
	for _, written := range []string{
		`"2026-12-30T12:00:00Z"`, `"2026-12-30 12:00:00Z"`, `"2026-12-30t12:00z"`, `"2026-12-30T12:00:00+0000"`, `"2026-12-30 12:00:00+00"`,
		`"2026-12-30 17:30:00.000000 +05:30"`, `"2026-12-30 12:00:00 UTC"`, `"2026-12-30 07:00:00 -0500 EST"`, `" 2026-12-30T12:00:00,0Z "`,
		fmt.Sprint(noon), fmt.Sprint(noon / 1000), fmt.Sprintf(`"%d.0"`, noon), fmt.Sprintf("%g", float64(noon)),
	} {
		if got, err := readTime(jsontext.Value(written), noon); got != noon || err != nil {
			t.Errorf("%s: got %d, %v", written, got, err)
		}
	}
	for written, why := range map[string]string{
		`"2026-12-30 12:00:00"`: "no zone", `"2026-12-30"`: "no zone", `"2026-12-30 07:00:00 EST"`: "not a time", `"01/02/2026 12:00Z"`: "not a time",
		`"2026-13-30 12:00Z"`: "not a time", `"NaN"`: "not a time", `86400`: "not a time", `{}`: "not a time", `1798632000000000`: "future",
	} {
		if _, err := readTime(jsontext.Value(written), noon); !strings.Contains(fmt.Sprint(err), why) {
			t.Errorf("%s: got %v, want %q", written, err, why)
		}
	}
}

func TestImportedPlayersReachTheLeaderboardsWithoutPlaying(t *testing.T) {
	s, ctx := &site{TB: t, store: memory.New()}, t.Context()
	game := compile.Text(`id: "farm", name: "Farm", resources: grain: {}, leaderboards: most: score: "grain"`).Game
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	clock := func() time.Time { return now }
	s.Operator = admin.New(admin.Config{Store: s.store, Clock: clock})
	must(s.Push(ctx, "ann", game))
	server := func() *ranking.Ranking {
		return ranking.New(ranking.Config{Store: s.store, Contents: journal.NewContents(s.store), Now: clock, Log: slog.Default()})
	}
	shows := func(r *ranking.Ranking, want string) {
		t.Helper()
		err := r.Follow(ctx)
		now = now.Add(6 * time.Second)
		if err := errors.Join(err, r.Refresh(ctx, func() {}), r.Follow(ctx)); err != nil {
			t.Fatal(err)
		}
		var got string
		onlooker := &journal.Player{Player: core.NewGame(game).NewPlayer(core.Seed{}, now.UnixMilli())}
		for _, line := range must(r.Ask(onlooker, board.Query{Board: "most", Top: 10})).Top {
			got += line.Score.String() + " "
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	s.adds(`{"id": "a", "amounts": {"grain": 5}}`, Result{Added: 1})
	running := server()
	shows(running, "5 ")
	s.refuses(many(chunk+1)+"1", "must be a JSON object")
	s.adds(`{"id": "b", "amounts": {"grain": 7}} {"id": "c", "amounts": {"grain": 6}}`, Result{Added: 2})
	if err := s.Erase(ctx, "ann", must(s.Find(ctx, "import:c"))); err != nil {
		t.Fatal(err)
	}
	shows(running, "7 5 ")
	shows(server(), "7 5 ")
}
