package view_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/compile"
)

const staged = `package game
id: "game", name: "Game"
resources: {gold: description: "Next: {hiddenGoal - gold} [coin|coins]", dust: {}}
values: hiddenGoal: 100
actions: dig: gain: gold: 1
generators: mill: {cost: gold: 1, produces: dust: 1}
upgrades: hiddenCrown: {name: "hidden crown", requires: "gold >= 3", description: "Has {gold}"}
look: {
	tabs: {
		hiddenCourt: holds: "hiddenCrown"
		dusty: {holds: "mill", visible: "dust >= 500"}
	}
	themes: dusk: {when: "dust >= 900 && dust < 1000", colors: text: "#123"}
}`

const german = `msgid "hidden crown"
msgstr "hidden Krone"

msgid "hiddenCourt"
msgstr "hidden Hof"

msgid "Next: {hiddenGoal - gold} [coin|coins]"
msgstr "Noch {hiddenGoal-gold} [Münze|Münzen]"
`

func watchStaged(t *testing.T) *screen {
	t.Helper()
	result := compile.Files(fstest.MapFS{"game.cue": {Data: []byte(staged)}, "languages/de.po": {Data: []byte(german)}}, "")
	if len(result.Messages) > 0 {
		t.Fatal(result.Messages)
	}
	s := &screen{t: t, player: core.NewGame(result.Game).NewPlayer(core.Seed{}, 1_000_000)}
	s.update(false)
	return s
}

// told checks what has been sent since it was last called.
func (s *screen) told(wanted bool, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if strings.Contains(s.heard.String(), part) != wanted {
			s.t.Errorf("%s should be there (%t) in %s", part, wanted, &s.heard)
		}
	}
	s.heard.Reset()
}

func TestALookAndItsTranslationsTellOnlyOfWhatIsInView(t *testing.T) {
	s := watchStaged(t)
	first := s.heard.String()
	s.told(true, `"description":"Next: {0} [coin|coins]"`, `"numbers":["100"]`, `"Next: {0} [coin|coins]":"Noch {0} [Münze|Münzen]"`)
	s.heard.WriteString(first)
	s.told(false, "hidden", "dusty", "dusk")
	s.do(core.Act, "dig")
	s.told(true, `"numbers":["99"]`)
	s.do(core.Act, "dig")
	s.told(false, "hidden", "look", "translations")
	s.do(core.Act, "dig")
	s.told(true, `"hidden crown":"hidden Krone"`, `"hiddenCourt":"hidden Hof"`, `"tabs":[{"id":"hiddenCourt"`, `"numbers":["3"]`)
	s.do(core.Buy, "mill")
	s.told(true, `"gone":["hiddenCrown"]`, `"look":{}`)
}

func TestATabAndAThemeComeAndGoOnTimeWithoutACommand(t *testing.T) {
	s := watchStaged(t)
	s.do(core.Act, "dig")
	s.do(core.Buy, "mill")
	s.wait(499_900)
	s.told(false, "dusty")
	s.wait(100)
	s.told(true, "dusty")
	s.wait(399_900)
	s.told(false, "dusk")
	s.wait(100)
	s.told(true, `"themes":["dusk"],"colors":{"text":"#112233"}`)
	s.wait(99_900)
	s.told(false, "look")
	s.wait(100)
	s.told(true, `"layout":"list"}]}]}`)
}

func TestALiveNumberFollowsWhatIsProduced(t *testing.T) {
	s := watch(t, `resources: dust: {}, generators: mill: {start: 1, produces: dust: 1, description: "{floor(dust / 2)}"}`)
	s.wait(10_000)
	if got := s.Entries["mill"].Numbers[0].String(); got != "5" && got != "4" {
		t.Errorf("after ten seconds it reads %s", got)
	}
}

func TestALookAddsNothingToAClicksUpdate(t *testing.T) {
	plain, dressed := watch(t, village), watch(t, village+`
		look: {tabs: all: {holds: ["actions", "resources"], visible: "wood > 1"}, themes: rich: when: "wood > 300"}`)
	if without, with := plain.do(core.Act, "chop"), dressed.do(core.Act, "chop"); with != without || with == 0 {
		t.Errorf("a click's update has %d bytes, and %d without a look", with, without)
	}
}
