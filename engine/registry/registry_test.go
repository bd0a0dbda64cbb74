package registry_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/registry"
)

// content has an entry of each kind, in canonical form.
const content = `{"id":"g","name":"G","tick":100,"offlineLimit":1000,"offlineCredit":"away","layers":["run"],` +
	`"renames":[{"from":"old","to":"gold"}],"entries":[` +
	`{"kind":0,"id":"gold","name":"","meta":"[1]","layer":"run","cap":"9"},` +
	`{"kind":0,"id":"gem","name":"","layer":"forever"},` +
	`{"kind":1,"id":"luck","name":"","formula":"gem","steps":[{"from":"1","result":"2"}],"refresh":200},` +
	`{"kind":2,"id":"dial","name":"","start":"1","min":"-1","max":"2"},` +
	`{"kind":3,"id":"mine","name":"","layer":"run","forSale":true,"cost":[{"of":"gold","base":"3","growth":"2","every":1}],` +
	`"produces":[{"of":"gold","formula":"luck"},{"of":"gem","formula":"1"}]},` +
	`{"kind":4,"id":"pick","name":"","layer":"run","max":"1","effects":[{"on":[{"entry":"gold","field":3}],"mul":"2"}]},` +
	`{"kind":5,"id":"dig","name":"","layer":"run","duration":"1","outcomes":[{"weight":"1","starts":["rush"]}]},` +
	`{"kind":6,"id":"rush","name":"","layer":"run","schedule":{"from":0,"until":5,"every":10}},` +
	`{"kind":7,"id":"bot","name":"","when":"true","every":100,"act":"dig","count":"1"},` +
	`{"kind":8,"id":"rich","name":"","layer":"forever","when":"rate(gold) > 1"}]}`

// seal wraps content as a forger would, with the right hash.
func seal(content string) []byte {
	return fmt.Appendf(nil, `{"format":"tickless registry","version":2,"sha256":"%x","game":%s}`+"\n", sha256.Sum256([]byte(content)), content)
}

func sample(t *testing.T) *registry.Game {
	t.Helper()
	game, err := registry.Decode(seal(content))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestDecodeLinksAndEncodeGivesTheSameBytes(t *testing.T) {
	game := sample(t)
	if !bytes.Equal(game.Encode(), seal(content)) || game.Hash != sha256.Sum256([]byte(content)) {
		t.Errorf("got %s", game.Encode())
	}
	mine, _ := game.Find("mine")
	product := game.Entries[mine].Produces[0]
	if mine != 4 || product.Of.Index != 0 || product.Formula.Expr.Reading.Index != 2 || game.Entries[1].Layer.Index != 1 {
		t.Errorf("wrongly linked: %+v", game.Entries[mine])
	}
	if _, found := game.Find("old"); found {
		t.Error("a renamed id is found")
	}
}

func TestSpacingDoesNotMatter(t *testing.T) {
	pretty := jsontext.Value(seal(content))
	if err := pretty.Indent(); err != nil {
		t.Fatal(err)
	}
	game, err := registry.Decode([]byte("\ufeff" + strings.ReplaceAll(string(pretty), "\n", "\r\n")))
	if err != nil || game.Hash != sample(t).Hash {
		t.Errorf("got %v", err)
	}
}

func TestDamagedFiles(t *testing.T) {
	file := string(seal(content))
	for length := range len(file) - 1 {
		if _, err := registry.Decode([]byte(file[:length])); !errors.Is(err, registry.ErrTruncated) {
			t.Fatalf("the first %d bytes: %v", length, err)
		}
	}
	for damaged, want := range map[string]error{
		strings.Replace(file, `"cap":"9"`, `"cap":"8"`, 1):      registry.ErrEdited,
		strings.Replace(file, `"cap":"9"`, `"cap":9"`, 1):       registry.ErrEdited,
		strings.Replace(file, `"version":2`, `"version":3`, 1):  registry.ErrTooNew,
		`{"format":"tickless registry","version":3,"sha256":7}`: registry.ErrTooNew,
		file + "{}":    registry.ErrEdited,
		`{"id":"g"}`:   registry.ErrNotRegistry,
		"package game": registry.ErrNotRegistry,
	} {
		if _, err := registry.Decode([]byte(damaged)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

// These are games that the compiler would never write.
func TestARightHashDoesNotExcuseAWrongGame(t *testing.T) {
	for _, c := range []struct{ old, with, says string }{
		{`"tick":100`, `"tick":0`, "tick: must be at least 1ms"},
		{`"offlineLimit":1000`, `"offlineLimit":9223372036854775807`, "1000 years"},
		{`"offlineCredit":"away"`, `"offlineCredit":null`, "missing"},
		{`"kind":8`, `"kind":200`, "unknown kind"},
		{`"kind":2`, `"kind":7`, "ordered"},
		{`"cap":"9"`, `"cap":"9","warp":"1"`, "resources.gold.warp: a resource cannot have this"},
		{`"cap":"9"`, `"cap":"9","lid":1`, "lid"},
		{`"meta":"[1]"`, `"meta":"[1"`, "JSON"},
		{`"formula":"luck"`, `"formula":null`, "missing"},
		{`"formula":"gem"`, `"formula":"rate(gold)"`, "circle"},
		{`"base":"3"`, `"base":null`, "missing"},
		{`"every":1}`, `"every":0}`, "whole number"},
		{`"every":1}`, `"every":1,"round":3}`, "rounding"},
		{`"forSale":true,`, ``, "for sale"},
		{`"field":3`, `"field":5`, "not a field"},
		{`"weight":"1"`, `"weight":null`, "missing"},
		{`"until":5`, `"until":9223372036854775807`, "too far"},
		{`"every":100`, `"every":-100`, "at least"},
		{`"count":"1"`, `"count":"0.5"`, "whole number"},
		{`{"of":"gem","formula":"1"}`, `{"of":"gold","formula":"1"}`, "twice"},
		{`{"of":"gold","formula":"luck"},{"of":"gem","formula":"1"}`, `{"of":"gem","formula":"1"},{"of":"gold","formula":"luck"}`, "canonical"},
	} {
		_, err := registry.Decode(seal(strings.Replace(content, c.old, c.with, 1)))
		if !errors.Is(err, registry.ErrInvalid) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("with %s: got %v, want %q", c.with, err, c.says)
		}
	}
}

func TestFormulasHaveTheDesignersPaths(t *testing.T) {
	var got []string
	for path := range sample(t).Formulas() {
		got = append(got, path.String())
	}
	want := strings.Fields(`offline.credit resources.gold.cap values.luck.of settings.dial.start settings.dial.min settings.dial.max
		generators.mine.cost.gold.base generators.mine.cost.gold.growth generators.mine.produces.gold generators.mine.produces.gem
		upgrades.pick.effects[0].mul upgrades.pick.max actions.dig.duration actions.dig.outcomes[0].weight
		automations.bot.when achievements.rich.when`)
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAdHocFormulas(t *testing.T) {
	game := sample(t)
	if expr, err := game.Formula("times(dig)"); err != nil || expr.Reading.Index != 6 {
		t.Errorf("got %v, %v", expr, err)
	}
	for text, says := range map[string]string{"glod": `did you mean "gold"`, "away": "offline.credit", "1 +": "ends too soon"} {
		if _, err := game.Formula(text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", text, err, says)
		}
	}
}

func TestAChainOfValuesHasALimit(t *testing.T) {
	game := sample(t)
	game.Renames, game.Entries = nil, []registry.Entry{{Kind: registry.Value, ID: "v0", Formula: &registry.Formula{Text: "1"}}}
	for i := range 30 {
		text := fmt.Sprintf("v%d%s", i, strings.Repeat("+1", 5000))
		game.Entries = append(game.Entries, registry.Entry{Kind: registry.Value, ID: fmt.Sprint("v", i+1), Formula: &registry.Formula{Text: text}})
	}
	if problems := game.Link(); len(problems) != 1 || !strings.Contains(problems[0].Message, "deep") {
		t.Errorf("got %v", problems)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(content)
	f.Add(string(seal(content)))
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range [][]byte{[]byte(text), seal(text)} {
			game, err := registry.Decode(file)
			if err != nil {
				continue
			}
			if again, err := registry.Decode(game.Encode()); err != nil || again.Hash != game.Hash {
				t.Fatalf("does not survive a round trip: %v", err)
			}
			for path, formula := range game.Formulas() {
				if formula.Expr == nil {
					t.Fatalf("%v is not linked", path)
				}
			}
		}
	})
}
