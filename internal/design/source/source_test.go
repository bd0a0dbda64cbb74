package source_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"example.com/tickless/internal/design/source"
)

type files map[string]string

func load(f files) (*source.Tree, string) {
	folder := fstest.MapFS{}
	for name, text := range f {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	tree := source.Load(folder, []string{"s"})
	return tree, fmt.Sprint(tree.Messages("", tree.Findings))
}

func keys(tree *source.Tree) string {
	var all []string
	if section := tree.Root.Child("s"); section != nil {
		for _, child := range section.Children {
			all = append(all, child.Key)
		}
	}
	return strings.Join(all, " ")
}

func TestDeclarationOrder(t *testing.T) {
	for _, c := range []struct {
		files files
		want  string
	}{
		{files{"a.cue": `s: {z: 1, y: 1}`, "b.cue": `s: {b: 1, y: 1, a: 1}`, "c.cue": `s: m: 1`}, "z y b a m"},
		{files{"a.cue": `s: z: 1, s: {y: 1} & {x: 1}, s: z: 1, s: a: 1`}, "z y x a"},
		{files{"a.cue": `s: {z: 1, for k in [10, 9, 1] {"y\(k)": 1, "x\(k)": 1}, a: 1}`}, "z y10 x10 y9 x9 y1 x1 a"},
		{files{"a.cue": `for k in [3, 2, 1] {if k != 2 {s: "y\(k)": 1}, s: "x\(k)": 1}`}, "y3 x3 x2 y1 x1"},
		{files{"a.cue": `for i, k in ["b", "a"] {for i, n in [2, 1] {s: "\(k)\(n)": i}, s: (k): i}`}, "b2 b1 b a2 a1 a"},
		{files{"a.cue": `s: {for k in ["c", "b", "a"] {(k): _}}, s: {a: 1, b: 1, c: 1}`}, "c b a"},
		{files{"a.cue": `s: {for k in ["c", "b", "a"] {(k): 1}}`, "b.cue": `s: a: 1`}, "c b a"},
		{files{"a.cue": `_t: {z: 1, y: 2, x: 1}, s: {for k, v in _t {if v == 2 {"\(k)2": v}, (k): v}}`}, "z y2 y x"},
		{files{"a.cue": `_t: {y: 1, x: 1}, _u: {b: 1, a: 1}, s: {z: 1, _u}, s: m: 1, s: _t`}, "z b a m y x"},
		{files{"a.cue": `s: {for k in [2, 1] let n = "n\(k)" {let o = n + "o", (o): 1, X=(n): 1, "q\(k)": X}}`}, "n2o n2 q2 n1o n1 q1"},
		{files{"a.cue": `#D: {a!: int}, _d: b: int, #S: [string]: int, s: #S & {b: 1, a: 1}, s: {[string]: >0, c?: 1, _h: 1}`}, "b a"},
		{files{"a.cue": `s: {for k, _ in {"9": 1, "5": 1, "7": 1} {"n\(k)": 1}}`}, "n9 n5 n7"},
		{files{"a.cue": `_n: ["c", "b", "a"], for k in _n[:2] {s: (k): 1}`}, "c b"},
		{files{"a.cue": `_n: [["x", "c", "b"], []], for l in _n[:1] for k in (l[1:]) {s: (k): 1}`}, "c b"},
		{files{"a.cue": `s: {_n: [3, 2, 1], for i, k in _n[1:][:2] {"a\(k)": i}}`}, "a2 a1"},
		{files{"a.cue": `_base: s: {y: 1, x: 1}, _base`}, "y x"},
		{files{"a.cue": `s: {if true {b: 1}, a: 1, if false {c: 1}}, t: {for k, _ in s {(k): len(s)}}`}, "b a"},
	} {
		if tree, messages := load(c.files); keys(tree) != c.want || len(tree.Findings) > 0 {
			t.Errorf("%v:\ngot %q, want %q %s", c.files, keys(tree), c.want, messages)
		}
	}
}

func TestAStructHasTheFieldsThatItGetsFromElsewhere(t *testing.T) {
	for _, text := range []string{
		`s: x: {z: 1, a: 1, m: 1}`,
		`s: x: {z: 1, a: 1, z: 1, _h: 1, #D: 1, o?: 1, m: 1}`,
		`s: x: {z: 1, a: 1}, s: x: m: 1`,
		`s: x: {z: 1, a: 1}, s: [string]: m: 1`,
		`s: x: {z: 1, a: 1}, [string]: [string]: m: 1`,
		`s: x: {z: 1, a: 1}, if true {s: x: m: 1}`,
		`s: x: {z: 1, a: 1}, for k in ["x"] {s: (k): m: 1}`,
		`_t: x: {z: 1, a: 1}, s: _t & {x: m: 1}`,
		`_t: x: {z: 1, a: 1}, s: {_t, x: m: 1}`,
		`s: x: {z: 1, a: 1}, s: *{x: m: 1} | {x: n: 1}`,
		`s: x: {z: 1, a: 1, m: 1}, if false {s: x: n: 1}`,
	} {
		tree, messages := load(files{"a.cue": text})
		if x := tree.Root.Child("s").Child("x"); len(x.Children) != 3 || x.Child("z") == nil || x.Child("a") == nil || x.Child("m") == nil {
			t.Errorf("%s has %d fields: %s", text, len(x.Children), messages)
		}
	}
}

func TestALargeSectionIsReadWhole(t *testing.T) {
	tree, messages := load(files{"a.cue": `import "list"
		_shared: {a: *1 | 2, b: ["x"]}
		for k in list.Range(0, 1001, 1) {s: "n\(k)": {own: k, same: _shared, text: _shared.b[0]}}
		s: n999: deep: ` + strings.Repeat("a: ", 200) + "1"})
	if len(tree.Findings) != 1 || len(tree.Root.Child("s").Children) != 1001 {
		t.Fatal(messages)
	}
	for k, n := range tree.Root.Child("s").Children {
		if n.Key != fmt.Sprint("n", k) || n.Child("own").Text != fmt.Sprint(k) || n.Child("same").Child("a").Text != "1" {
			t.Fatalf("entry %d is %+v", k, n)
		}
	}
}

func TestEveryFileIsUsedOrNamed(t *testing.T) {
	skipped := files{
		"_draft.cue": "", ".hidden.cue": "", "x_tool.cue": "", "more/deep.cue": "",
		"off.cue": "@if(never)\npackage p\n", "ignored.cue": "@ignore()\npackage p\n",
	}
	all := files{"a.cue": "package p\ns: a: _shared", "b_test.cue": "package p\ns: b: 1", "c.cue": "s: c: 1\n_shared: 1", "d.CUE": "s: d: 1"}
	for name, text := range skipped {
		all[name] = text + "s: skipped: 1"
	}
	tree, messages := load(all)
	if keys(tree) != "a b c d" || len(tree.Findings) != len(skipped) {
		t.Errorf("got %q %s", keys(tree), messages)
	}
	for name := range skipped {
		if !strings.Contains(messages, name+":1:1: warning: this file is not part of the game") {
			t.Errorf("%s is not named in %s", name, messages)
		}
	}
}

func TestEncodings(t *testing.T) {
	const text = "package p\n// Ça va.\ns: a: \"\"\"\n\tcrème\n\tbrûlée\n\t\"\"\"\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), little, big} {
		if tree, messages := load(files{"a.cue": saved}); len(tree.Findings) > 0 || tree.Root.Child("s").Child("a").Text != "crème\nbrûlée" {
			t.Errorf("%q: %s", saved, messages)
		}
	}
}

const embeds = "@extern(embed)\npackage p\n"

func TestEmbeddedData(t *testing.T) {
	tree, messages := load(files{
		"a.cue":    embeds + `s: _ @embed(file="d/t.json")` + "\n" + `csv: _ @embed(file="t.csv", type=text)`,
		"d/t.json": "\ufeff" + `{"b": 1e400, "a": "1e100001"}`, "t.csv": "x\r\ny",
	})
	if keys(tree) != "b a" || tree.Root.Child("s").Child("b").Text != "1E+400" || tree.Root.Child("csv").Text != "x\ny" {
		t.Errorf("got %q %s", keys(tree), messages)
	}
}

func TestLargeNumbersThatCUECanHoldAreExact(t *testing.T) {
	for written, want := range map[string]string{
		"1e100000": "1E+100000", "9007199254740993": "9007199254740993", "0x1e999999": "513382809",
		"math.Floor(9.5e32 + 0.5)": "950000000000000000000000000000000", "math.Ceil(*1.5 | 2)": "2", "math.Floor(math.Ceil(-1.5))": "-1",
	} {
		tree, messages := load(files{"a.cue": "import \"math\"\n_m: math.Pi\nn: " + written})
		if n := tree.Root.Child("n"); n == nil || n.Text != want {
			t.Errorf("%s: got %+v %s", written, n, messages)
		}
	}
}

func TestRemaindersAreExact(t *testing.T) {
	for _, claim := range []string{
		"math.Mod(1e30, 7) == 1", "math.Mod(9007199254740993, 2) == 1", "math.Mod(0.3, 0.1) == 0", "math.Mod(1.1, 1) == 0.1",
		"math.Mod(-7.5, 2) == -1.5", "math.Mod(math.Mod(1e30, 1e20 - 1), *7 | 8) == 4", `"tier\(math.Mod(7, 2))" == "tier1"`,
		`"\(math.Mod(1e30, 7))" == "1"`, "math.Remainder(1e31, 7) == 3", "math.Remainder(1e32, 7) == 2", "math.Remainder(0.7, 0.2) == -0.1",
		"!math.MultipleOf(1e40, 7)", "math.MultipleOf(1e40, 5)", "(6 & math.MultipleOf(3)) == 6", "(_later & {x: 1e30}).rest == 1",
	} {
		tree, messages := load(files{"a.cue": "import \"math\"\n_later: {x: number, rest: math.Mod(x, 7)}\nrem: 1\nn: " + claim})
		if n := tree.Root.Child("n"); n == nil || n.Text != "true" || len(tree.Findings) > 0 {
			t.Errorf("%s: got %+v %s", claim, n, messages)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		files files
		want  string
	}{
		{files{"a.cue": "package p\ns: a: \"cr\xe8me\""}, "a.cue:2:10: this is not UTF-8"},
		{files{"a.cue": "s\x00:\x00"}, "a.cue:1:2: this is not UTF-8"},
		{files{"a.cue": "n: 1e100001"}, "a.cue:1:4: CUE cannot hold"},
		{files{"a.cue": "n: 123.5e99999"}, "a.cue:1:4: CUE cannot hold"},
		{files{"a.cue": "import m \"math\"\nn: m.Floor(1e35)"}, "a.cue:2:4: n: math.Floor"},
		{files{"a.cue": "import \"math\"\nn: \"\\(math.Ceil(-1e34))\""}, "n: math.Floor"},
		{files{"a.cue": "import \"math\"\n_f: math.Floor\nn: _f(1e35)"}, "a.cue:2:5: call this function"},
		{files{"a.cue": "import \"math\"\n_f: math.Mod\nn: _f(1e30, 7)"}, "a.cue:2:5: call this function"},
		{files{"a.cue": "import \"math\"\nn: math.Mod(1, 0)"}, "a.cue:2:4: this needs two numbers"},
		{files{"a.cue": "import \"math\"\nn: math.Mod(1e400, 7)"}, "a.cue:2:4: this needs two numbers"},
		{files{"a.cue": "import \"math\"\nn: math.Mod(1" + strings.Repeat("0", 40) + "1, 2)"}, "a.cue:2:4: this needs two numbers"},
		{files{"a.cue": "import \"math\"\nn: math.Mod(\"a\", 7)"}, "a.cue:2:"},
		{files{"a.cue": "import \"math\"\nn: math.Mod(7, 2) & >5"}, "invalid value 1"},
		{files{"a.cue": "_n: [1]\nfor k in _n[:2] {n: k}"}, "a.cue:2:"},
		{files{"a.cue": embeds + `n: _ @embed(file="t.json")`, "t.json": `{"a": 1e100001}`}, "t.json:1:7: CUE cannot hold"},
		{files{"a.cue": embeds + `n: _ @embed(file="t.yaml")`, "t.yaml": "a: \xe8"}, "t.yaml:1:4: this is not UTF-8"},
		{files{"a.cue": embeds + `n: _ @embed(file="gone.json")`}, "a.cue:3:6: "},
		{files{"a.cue": "package p", "b.cue": "package q"}, "b.cue:1:1: this file is in package q"},
		{files{"a.cue": "#D: {a: 1}\nn: #D & {b: 1}"}, "a.cue:2:10: n.b: field not allowed"},
		{files{"a.cue": "n: close({a: 1}) & {b: 1}"}, "field not allowed"},
		{files{"a.cue": "#D: {a!: int}\nn: #D"}, "required"},
		{files{"a.cue": "s: {for k in _n {(k): 1}}\n_n: 5"}, "a.cue:1:"},
		{files{"a.cue": "_on: bool\ns: {a: 1, if _on {b: 1}}"}, "a.cue:"},
		{files{"a.cue": "_on: bool\nif _on {s: b: 1}"}, "a.cue:"},
		{files{"a.cue": "_t: {}\nfor k in _t.rows {s: (k): 1}"}, "a.cue:2:"},
		{files{"a.cue": "import \"strings\"\nn: 1"}, "a.cue:1:8"},
		{files{"a.cue": "import \"strngs\"\nn: strngs.X"}, "strngs"},
		{files{"a.cue": "s: {for k in [1] {(k): 1}}"}, "a.cue:1:"},
		{files{"a.cue": strings.Repeat("a: ", 200) + "1"}, "nests over 100"},
		{files{"a.cue": strings.Repeat(" ", source.MaxBytes+1)}, "a.cue:1:1: the file is too large"},
		{files{"a.cue": "n: " + strings.Repeat("1+", 100_000) + "1"}, "a.cue:1:4: this expression is over 5000"},
		{files{"notes.txt": ""}, "no .cue files"},
	} {
		if tree, messages := load(c.files); !strings.Contains(messages, c.want) || len(tree.Messages("", tree.Findings)) != 1 {
			t.Errorf("%.80q:\ngot %.600s, want %s", c.files, messages, c.want)
		}
	}
}

func TestMessagesCannotSteerATerminal(t *testing.T) {
	tree, _ := load(files{"a.cue": "n: 1 // \x1b[2J\u202e"})
	message := tree.Messages("", []source.Finding{{At: tree.Root.Child("n").Value, Text: "x\ny.cue:1:1: \x1b"}})[0].String()
	if strings.ContainsAny(message, "\x1b\u202e") || strings.Count(message, "\n") != 2 {
		t.Errorf("got %q", message)
	}
}
