package compile_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
)

const (
	drawing = `<svg xmlns="http://www.w3.org/2000/svg">%s</svg>`
	mine    = `resources: ore: {}, actions: dig: gain: ore: 1, upgrades: {pick: tags: "tool", lamp: {tags: ["tool"], requires: "pick && !map"}, map: {}}` + "\n"
)

// withFiles compiles a game, given each further file's name and content.
func withFiles(game string, files ...string) *compile.Result {
	folder := fstest.MapFS{"game.cue": {Data: []byte(header + mine + game)}}
	for i := 0; i < len(files); i += 2 {
		folder[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return compile.Files(folder, "")
}

func TestAGameThatSaysNothingHasNoLook(t *testing.T) {
	if game := built(t, withFiles(`upgrades: map: description: "*Old* and 2 * 3"`)); game.Look != nil || strings.Contains(string(game.Encode()), "look") {
		t.Errorf("the look is %+v", game.Look)
	}
}

func TestAnIDWinsOverATagAndATagOverAKind(t *testing.T) {
	game := built(t, withFiles(`look: tabs: {z: holds: "upgrades", a: sections: {y: {holds: ["ore", "tool"], layout: "tree"}, b: holds: "pick"}}`))
	got := map[string][2]int{}
	for i, e := range game.Entries {
		got[e.ID] = [2]int{game.Look.Shown[i].Section, game.Look.Shown[i].Place}
	}
	if want := map[string][2]int{"map": {1, 1}, "ore": {2, 1}, "lamp": {2, 2}, "pick": {3, 1}, "dig": {}}; !reflect.DeepEqual(got, want) {
		t.Errorf("sections and places are %v", got)
	}
}

func TestATreeLinksOnlyWhatAnEntryWantsMoreOf(t *testing.T) {
	game := built(t, withFiles(`look: tabs: a: {holds: "upgrades", layout: "tree"}`))
	lamp, _ := game.Find("lamp")
	pick, _ := game.Find("pick")
	if got := game.Look.Shown[lamp].Parents; !reflect.DeepEqual(got, []int{pick}) {
		t.Errorf("the lamp follows %v", got)
	}
}

func TestFilesTravelInTheRegistryUnderTheirHashes(t *testing.T) {
	picture := fmt.Sprintf(drawing, `<use href="#a"/>`)
	compiled := built(t, withFiles(`resources: ore: picture: "art\\ore.svg", look: {icon: "./twin.svg", style: "css/a.css"}`,
		"art/ore.svg", picture, "twin.svg", "\ufeff"+picture, "unused.png", "x",
		"css/a.css", `/* url(gone.png) */ a { content: "url(x)"; background: URL( '../art/ore.svg?v=1' ) }`))
	game, err := registry.Decode(compiled.Encode())
	if err != nil || len(game.Files()) != 2 {
		t.Fatalf("%v, with %d files", err, len(compiled.Files()))
	}
	name := registry.NewFile([]byte(picture), registry.FormatOf(".svg")).Name
	sheet, _ := game.File(game.Look.StyleSheet)
	if want := `/* url(gone.png) */ a { content: "url(x)"; background: url(` + name + `) }`; string(sheet.Data) != want || game.Look.Icon != name {
		t.Errorf("the icon is %s, and the style sheet: %s", game.Look.Icon, sheet.Data)
	}
	game.Look.Files[0].Data = []byte("other")
	if problems := game.Link(); len(problems) == 0 {
		t.Error("a file that does not match its name is let pass")
	}
}

func TestAFileIsFoundHoweverItsNameIsSpelt(t *testing.T) {
	const joined, apart = "\u00e9t\u00e9/caf\u00e9", "e\u0301te\u0301/cafe\u0301"
	picture := fmt.Sprintf(drawing, "")
	name := registry.NewFile([]byte(picture), registry.FormatOf(".svg")).Name
	for written, stored := range map[string]string{joined: apart, apart: joined} {
		game := built(t, withFiles(`look: {icon: "`+written+`.svg", style: "a.css"}, values: _ @data("`+written+`.json")`,
			stored+".svg", picture, stored+".json", `{"v": 1}`, "Old Map (1).svg", picture,
			"a.css", `url(`+written+`.svg) url( Old\ Map\ \(1\).svg ) url(Old Map %281%29.svg)`))
		sheet, _ := game.File(game.Look.StyleSheet)
		if _, found := game.Find("v"); !found || game.Look.Icon != name || strings.Count(string(sheet.Data), "url("+name+")") != 3 {
			t.Errorf("with %+q, the icon is %s, and the style sheet: %s", written, game.Look.Icon, sheet.Data)
		}
	}
}

func TestMistakesInALookAreLocated(t *testing.T) {
	svg := func(inner string) []string { return []string{"a.svg", fmt.Sprintf(drawing, "\n"+inner)} }
	const icon = `look: icon: "a.svg"`
	for _, c := range []struct {
		game  string
		files []string
		want  string
	}{
		{`look: icon: "art/or.png"`, []string{"art/ore.png", ""}, `game.cue:5:13: look.icon: there is no file "art/or.png" in the game's folder; did you mean "art/ore.png"?`},
		{`look: icon: "../a.png"`, nil, "is not in the game's folder"},
		{`look: icon: "a.html"`, []string{"a.html", ""}, "is not a picture, whose name ends in"},
		{`look: icon: "a.png"`, []string{"a.png", "<html>"}, "is not a picture, whatever its name says"},
		{`look: music: "a.ogg"`, []string{"a.ogg", "OggS" + strings.Repeat(" ", registry.MaxFileSize)}, `game.cue:5:14: look.music: "a.ogg" is too large`},
		{icon, svg(`<script>a()</script>`), "at line 2, has <script>"},
		{icon, svg(`<g onload="a()"/>`), "has onload="},
		{icon, svg(`<a href=" javascript:a()"/>`), "has href="},
		{icon, svg(`<a><set attributeName="href" to="javascript:a()"/></a>`), "has attributeName="},
		{icon, svg(`<h:iframe xmlns:h="http://www.w3.org/1999/xhtml"/>`), "has <iframe>"},
		{icon, []string{"a.svg", `<!DOCTYPE svg [<!ATTLIST svg onload CDATA "a()">]>` + drawing}, "declarations of its own"},
		{icon, []string{"a.svg", `<?xml-stylesheet href="#a"?>` + drawing}, "xml-stylesheet"},
		{icon, []string{"a.svg", `<svg/>`}, "no browser would show it"},
		{`look: style: "a.css"`, []string{"a.css", "a {}\nb { background: url(https://a.example/b.png) }"}, "a.css:2:17: a style sheet can use only files"},
		{`look: style: "a.css"`, []string{"a.css", `@import "b.css";`}, "a.css:1:1: a game has one style sheet"},
		{`look: colors: text: "red"`, nil, `game.cue:5:21: look.colors.text: expected a colour`},
		{`look: button: "ore"`, nil, `game.cue:5:15: look.button: "ore" is a resource, but this needs an action`},
		{`look: button: "again", actions: again: resets: "run"`, nil, "does not ask first"},
		{`look: tabs: a: holds: ["ore", "tols"]`, nil, `game.cue:5:31: look.tabs.a.holds[1]: unknown name "tols"; did you mean "tool"?`},
		{`look: tabs: {a: holds: "ore", b: holds: "ore"}`, nil, "is held by look.tabs.a.holds already"},
		{`look: tabs: a: {}`, nil, `"holds" is missing`},
		{`look: themes: a: when: "orre > 1"`, nil, `game.cue:5:25: look.themes.a.when: unknown name "orre"`},
		{`language: "German"`, nil, "is not the code of a language"},
		{``, []string{"languages/de.po", "msgid \"ore\"\nmsgstr \"Erz"}, "de.po:2:1: the text has no closing quote"},
	} {
		result := withFiles(c.game, c.files...)
		if got := fmt.Sprint(result.Err()); !strings.Contains(got, c.want) || len(result.Messages) != 1 {
			t.Errorf("%s gives %d messages: %s\nwant: %s", c.game, len(result.Messages), got, c.want)
		}
	}
}

func TestADescriptionWithAMistakeIsShownAsWritten(t *testing.T) {
	result := withFiles(`resources: ore: description: "Worth {2 * orre}"`)
	want := `game.cue:5:42: warning: resources.ore.description: unknown name "orre"`
	if len(result.Messages) != 1 || !strings.HasPrefix(result.Messages[0].String(), want) || built(t, result).Look.Shown[0].Description != nil {
		t.Errorf("the messages are %v", result.Messages)
	}
}

func TestALookAndALanguageLeaveTheRulesAsTheyAre(t *testing.T) {
	const table = `tables: t: {stake: "ore", seats: 2, buyIn: max: 9, moves: m: {}, phases: p: {turn: {moves: "m", default: "m", deadline: 1}, next: "end"}}` + "\n"
	plain := built(t, withFiles(table))
	dressed := built(t, withFiles(table+`look: colors: text: "#FFF"`, "languages/de.po", "msgid \"m\"\nmsgstr \"Zug\""))
	if plain.Hash == dressed.Hash || !plain.SameButForLook(dressed) || plain.Tables[0].Rules != dressed.Tables[0].Rules || len(dressed.Look.Languages) != 1 {
		t.Error("the look is not in the hash, or counts as a rule")
	}
	if plain.SameButForLook(built(t, withFiles(table+`resources: ore: start: 5`))) {
		t.Error("a start counts as a look")
	}
}

func TestColoursThatCannotBeReadGetAWarning(t *testing.T) {
	for look, want := range map[string]string{
		`colors: {background: "#fff", text: "#222"}`:                                     "[]",
		`colors: {background: "#000", card: "#eee"}`:                                     "text, which is #ffffff here, is hard to read on the card",
		`colors: text: "#222", themes: night: {when: "ore", colors: background: "#001"}`: "look.themes.night.colors: text, which is #222222 here",
	} {
		result := withFiles("look: {" + look + "}")
		if got := fmt.Sprint(result.Messages); result.Game == nil || !strings.Contains(got, want) {
			t.Errorf("%s gives %s", look, got)
		}
	}
}

func TestACategoryIsATagAndItemsAreAKind(t *testing.T) {
	result := compile.Text(`package game
id: "game", name: "Game"
resources: gold: {}
items: {perch: {category: "Fish", use: gain: gold: 1}, nail: {}}
look: tabs: {purse: holds: ["resources", "actions"], creel: holds: "Fish", sack: holds: "items"}`)
	if result.Game == nil {
		t.Fatal(result.Err())
	}
	for id, want := range map[string]int{"gold": 1, "perch": 2, "nail": 3, "perch.use": 0} {
		if entry, _ := result.Game.Find(id); result.Game.Look.Shown[entry].Section != want {
			t.Errorf("%s is in section %d, want %d", id, result.Game.Look.Shown[entry].Section, want)
		}
	}
}
