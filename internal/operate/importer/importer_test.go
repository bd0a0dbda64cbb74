package importer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/history/memory"
)

var farm = compile.Text(`package farm
id: "farm", name: "Farm"
resources: {grain: {}, gems: cap: 50}
generators: field: {cost: grain: 5, produces: grain: 1}
upgrades: hat: cost: gems: 10
actions: reap: gain: grain: 1
achievements: landed: {when: "field >= 1", gain: gems: 5}
achievements: pauper: when: "field > 1e9"
values: {run: "earned(grain)", ever: "lifetime(grain)", paid: "bought(field)", reaped: "times(reap)"}
leaderboards: weekly: {score: "lifetime(grain)", counts: "gain", period: "7d"}
`).Game

type site struct {
	testing.TB
	*admin.Operator
	store  *memory.Store
	fields map[string]string
	check  bool
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newSite(t testing.TB) *site {
	s := &site{TB: t, store: memory.New()}
	s.Operator = admin.New(admin.Config{Store: s.store, Clock: func() time.Time { return time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC) }})
	must(s.Push(t.Context(), "ann", farm))
	return s
}

func (s *site) read(source io.Reader) (Result, error) {
	run := Import{Store: s.store, Contents: s.Contents, Now: must(s.Now(s.Context())), By: "ann", Fields: s.fields, Check: s.check}
	return run.Run(s.Context(), source)
}

func (s *site) adds(text string, want Result) {
	s.Helper()
	if got, err := s.read(strings.NewReader(text)); got != want || err != nil {
		s.Fatalf("got %+v and %v, want %+v", got, err, want)
	}
}

// refuses also checks that nothing is left behind.
func (s *site) refuses(text string, whys ...string) {
	s.Helper()
	before := s.size()
	_, err := s.read(strings.NewReader(text))
	for _, why := range whys {
		if !strings.Contains(fmt.Sprint(err), why) || s.size() != before {
			s.Errorf("got %v and %s, want %q and %s", err, s.size(), why, before)
		}
	}
}

func (s *site) size() string {
	rows := must(s.store.Scan(s.Context(), record.Position{}, record.ID{0: 255}, 1e6))
	return fmt.Sprint(must(s.store.CountPlayers(s.Context())), " players with entries: ", len(rows))
}

func (s *site) holds(id, want string) {
	s.Helper()
	var got []string
	for _, h := range must(s.Show(s.Context(), must(s.Find(s.Context(), "import:"+id)))).Holdings {
		got = append(got, h.ID+"="+h.Amount.String())
	}
	if strings.Join(got, " ") != want {
		s.Errorf("got %q, want %q", got, want)
	}
}

const (
	ann = `{"id": 9007199254740993, "token": "a token that is long enough", "amounts": {"grain": 12345678901234567890.0000000001, "gems": "1e400"}}`
	bob = `{"id": "böb", "lastSeen": "2030-01-01T00:59:00+01:00", "amounts": {"field": 2, "hat": true, "gems": 1}}`
)

func TestImportReadsEveryFormWithoutAFloat(t *testing.T) {
	lines := ann + "\n" + bob + "\n"
	for _, text := range []string{
		lines, "[" + ann + ",\n" + bob + "]", "\ufeff\r\n" + strings.ReplaceAll(lines, "\n", "\r\n\r\n"),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(lines)),
	} {
		s := newSite(t)
		s.adds(text, Result{Added: 2})
		s.holds("9007199254740993", "grain=12345678901234567890.0000000001 gems=1e+400")
		// A minute away, and no second reward for the achievement.
		s.holds("böb", "grain=120 gems=1 field=2 hat=1 landed=1")
		if player := must(account.New(account.Config{Store: s.store}).Identify(t.Context(), "a token that is long enough")).Player; player != 1 {
			t.Errorf("the token is player %v's", player)
		}
		if v := must(s.VerifyAll(t.Context(), func(record.Key, error) {})); v.Events != 2 || v.Failed > 0 {
			t.Errorf("got %+v", v)
		}
	}
}

func TestImportBringsAPlayersPast(t *testing.T) {
	for amounts, want := range map[string]string{
		`"grain": 5, "field": 3`:             "run=5 ever=5 paid=3 reaped=0 pauper=0",
		`"grain": 5, "earned(grain)": 70`:    "run=70 ever=70 paid=0 reaped=0 pauper=0",
		`"grain": 5, "lifetime(grain)": 900`: "run=5 ever=900 paid=0 reaped=0 pauper=0",
		`"lifetime(grain)": 900, "earned(grain)": 70, "grain": 5, "bought(field)": 1, "field": 3, "times(reap)": 4, "pauper": true`: "run=70 ever=900 paid=1 reaped=4 pauper=1",
	} {
		s := newSite(t)
		s.adds(`{"id": 1, "amounts": {`+amounts+`}}`, Result{Added: 1})
		p := must(s.Contents.Load(t.Context(), 1))
		var got []string
		for _, id := range []string{"run", "ever", "paid", "reaped", "pauper"} {
			entry, _ := farm.Find(id)
			got = append(got, id+"="+p.Own(entry).String())
		}
		// What they earned elsewhere is no gain of this week's.
		if gained := must(s.Show(t.Context(), 1)).Scores["weekly"]; strings.Join(got, " ") != want || !gained.IsZero() {
			t.Errorf("%s: got %s and a score of %v, want %s", amounts, got, gained, want)
		}
	}
}

func TestRepeatedImportIsANoOp(t *testing.T) {
	s := newSite(t)
	s.check = true
	s.adds(ann, Result{Added: 1})
	s.check = false
	s.adds(ann, Result{Added: 1})
	s.adds(strings.Replace(ann, `"1e400"`, "10e399", 1)+bob, Result{Added: 1, Known: 1})
	if err := s.Erase(t.Context(), "ann", must(s.Find(t.Context(), "import:böb"))); err != nil {
		t.Fatal(err)
	}
	s.adds(bob+ann, Result{Known: 2})
	s.refuses(strings.Replace(ann, "400", "401", 1), "imported before with other values")
}

func many(n int) string {
	var text strings.Builder
	for id := range n {
		fmt.Fprintf(&text, `{"id":%d,"amounts":{"grain":1}}`+"\n", id)
	}
	return text.String()
}

func TestImportIsAllOrNothingAndNamesRecordAndField(t *testing.T) {
	s := newSite(t)
	s.adds(ann, Result{Added: 1})
	for bad, why := range map[string]string{
		`{"id":"x","amounts":{"grian":1}}`:                             `"amounts.grian": the game has no "grian"; did you mean "grain"?`,
		`{"id":"x","amounts":{"grain":"1,5"}}`:                         `"amounts.grain": "1,5" is not a number`,
		`{"id":"x","amounts":{"grain":null}}`:                          `"amounts.grain": "null" is not a number`,
		`{"id":"x","amounts":{"grain":-1}}`:                            `"amounts.grain": it cannot be negative`,
		`{"id":"x","amounts":{"hat":2}}`:                               `"amounts.hat": level 2 is past its max of 1`,
		`{"id":"x","amounts":{"hat":0.5}}`:                             `"amounts.hat": an upgrade's level is a whole`,
		`{"id":"x","amounts":{"reap":1}}`:                              `"amounts.reap": only resources`,
		`{"id":"x","amounts":{"times(hat)":1}}`:                        `"amounts.times(hat)": hat is among the upgrades, which have no times()`,
		`{"id":"x","amounts":{"bought(field)":0.5}}`:                   `"amounts.bought(field)": it is a count`,
		`{"id":"x","amounts":{"landed":0.5}}`:                          `"amounts.landed": an achievement is true or false`,
		`{"id":"x","amounts":{"earned(grain)":2,"lifetime(grain)":1}}`: `"amounts.lifetime(grain)": it is less than earned`,
		`{"id":"x","amount":{}}`:                                       `"amount": unknown field; did you mean "amounts"?`,
		`{"amounts":{}}`:                                               `"id": every player needs an id`,
		`{"id":"7","amounts":{}}`:                                      `"id": an earlier record has this id`,
		`{"id":"x","token":"1234","amounts":{}}`:                       `"token": a token is a random string`,
		`{"id":"x","lastSeen":189345500,"amounts":{}}`:                 `"lastSeen": "189345500" is not a time`,
		strings.Replace(ann, "900", "1", 1):                            `"token": another player has this token`,
		`{"id":"x","id":"y"}`:                                          `this is not JSON in UTF-8: duplicate`,
		"{\"id\":\"b\xf6b\"}":                                          `this is not JSON in UTF-8`,
		`{"id":"x","amounts":{"gr`:                                     `this is not JSON in UTF-8: unexpected EOF`,
		`12`:                                                           `a player must be a JSON object`,
		`{"id":"` + strings.Repeat("x", 3*maxRecord):                   `it is over 4 MiB`,
	} {
		s.refuses("\n"+many(chunk+5)+bad, "record 206 (line 207): "+why)
	}
	s.refuses("["+bob, "unexpected EOF")
	s.refuses("["+bob+"]"+bob, "after the end of the list")
	s.refuses(" \n", "no records")
	s.refuses(strings.Repeat("1\n", 1000), "record 50 ", "not read")
	s.refuses("[\n{\n},\n{\n\"id\":1}]", "record 1 (line 2)", "record 2 (line 4)")
	if _, err := s.read(io.MultiReader(strings.NewReader(many(2*chunk)), iotest.ErrReader(context.Canceled))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	s.adds(many(chunk+5), Result{Added: chunk + 5})
}

func TestFieldsMapAnotherShape(t *testing.T) {
	s := newSite(t)
	text := `{"user":{"uid":"a"},"wallet":{"soft":"3.5"},"email":"x"} {"user":{"uid":"b"},"wallet":null}`
	s.fields = map[string]string{"id": "user.uid", "grain": "wallet.sotf"}
	s.refuses(text, `no record has "wallet.sotf"`)
	s.fields = map[string]string{"id": "user.uid", "grian": "wallet.soft"}
	s.refuses(text, `did you mean "grain"`)
	s.fields = map[string]string{"id": "user.uid", "grain": "wallet.soft"}
	s.adds(text, Result{Added: 2})
	s.holds("a", "grain=3.5 gems=0")
	s.holds("b", "grain=0 gems=0")
}

func FuzzImport(f *testing.F) {
	f.Add([]byte(ann + "\n" + bob))
	f.Add([]byte("[" + bob + "]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := newSite(t)
		result, err := s.read(bytes.NewReader(data))
		if err != nil {
			result.Added = 0
		}
		if v := must(s.VerifyAll(t.Context(), func(record.Key, error) {})); v.Players != result.Added || v.Failed > 0 {
			t.Fatalf("got %+v after %+v and %v", v, result, err)
		}
	})
}

func TestAStakeIsImportedAndGrantedOnlyWhole(t *testing.T) {
	s := &site{TB: t, store: memory.New()}
	s.Operator = admin.New(admin.Config{Store: s.store})
	must(s.Push(t.Context(), "ann", compile.Folder("../../../content/holdem").Game))
	s.refuses(`{"id": 1, "amounts": {"chips": 40.5}}`, `"amounts.chips": it is staked at a table`)
	s.adds(`{"id": 1, "amounts": {"chips": "4.0e1"}}`, Result{Added: 1})
	half := admin.Grant{Key: "a", Amounts: map[string]admin.Amount{"chips": must(admin.ParseAmount("0.5"))}}
	if _, err := s.Grant(t.Context(), "ann", must(s.Find(t.Context(), "import:1")), half); !strings.Contains(fmt.Sprint(err), "a whole number") {
		t.Errorf("got %v", err)
	}
}

func TestImportBringsItemsEquipmentAndWins(t *testing.T) {
	s := newSite(t)
	must(s.Change(t.Context(), "ann", compile.Text(`id: "farm", name: "Farm", resources: hp: {}, slots: hand: {}, guilds: upgrades: hall: cost: {}
		items: {axe: {slot: "hand", requires: "times(rat) >= 3"}, saw: slot: "hand", bun: use: {}}
		fight: {health: "hp", attackTime: 1, damage: 1}, foes: rat: {health: 1, attackTime: 1, damage: 1}
		achievements: seasoned: when: "worn(axe) && times(rat) == 3 && times(bun) == 4"`).Game, journal.AnyLoss))
	player := func(amounts string) string { return `{"id": "ann", "amounts": {` + amounts + `}}` }
	for amounts, why := range map[string]string{
		`"bun": 1.5`:                  "an item, so it is a whole number",
		`"worn(saw)": true`:           "cannot be put on",
		`"axe": 1, "worn(axe)": true`: "cannot be put on",
		`"saw": 1, "worn(saw)": 2`:    "true or false",
		`"worn(bun)": true`:           "has no slot",
		`"rat": 1`:                    "among the foes",
		`"hall": 1`:                   "belongs to a guild",
		`"foeWounds": 1`:              "a fight in progress",
		`"axe": 1, "saw": 1, "times(rat)": 3, "worn(axe)": 1, "worn(saw)": 1`: "cannot be put on",
	} {
		s.refuses(player(amounts), why)
	}
	s.adds(player(`"axe": 2, "worn(axe)": true, "worn(saw)": false, "times(rat)": 3, "times(bun)": 4`), Result{Added: 1})
	s.holds("ann", "hp=0 axe=2 seasoned=1")
	if v := must(s.VerifyAll(t.Context(), func(record.Key, error) {})); v.Failed > 0 {
		t.Errorf("got %+v", v)
	}
}
