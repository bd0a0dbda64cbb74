package compile_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/compile"
)

// folders lists the games in testdata, and also those under $TICKLESS_SHARED if it is set.
func folders(t *testing.T) []string {
	t.Helper()
	patterns := []string{"testdata/mistakes/*", "testdata/clean/*"}
	if shared := os.Getenv("TICKLESS_SHARED"); shared != "" {
		for _, set := range []string{"broken", "games", "generated"} {
			patterns = append(patterns, filepath.Join(shared, set, "*"))
		}
	}
	var all []string
	for _, pattern := range patterns {
		found, _ := filepath.Glob(pattern)
		if len(found) == 0 {
			t.Fatalf("no games match %s", pattern)
		}
		all = append(all, found...)
	}
	return all
}

// mismatches holds a game's errors to its marks: a line that ends in
// "// error: WORDS" needs one error with those words, and no other line may have any.
func mismatches(t *testing.T, folder string) []string {
	t.Helper()
	marks := map[string]string{}
	files, _ := filepath.Glob(filepath.Join(folder, "*.cue"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(text), "\n") {
			if _, words, marked := strings.Cut(line, "// error: "); marked {
				marks[fmt.Sprint(file, ":", i+1)] = strings.TrimSpace(words)
			}
		}
	}
	var wrong []string
	for _, message := range compile.Folder(folder).Messages {
		line := fmt.Sprint(message.File, ":", message.Line)
		switch words, marked := marks[line]; {
		case message.Warning:
		case marked && strings.Contains(message.Text, words):
			delete(marks, line)
		default:
			wrong = append(wrong, fmt.Sprint("unexpected: ", message))
		}
	}
	for line, words := range marks {
		wrong = append(wrong, fmt.Sprintf("missing: %s: %s", line, words))
	}
	return wrong
}

func TestEveryMistakeIsReportedOnceAtItsLine(t *testing.T) {
	for _, folder := range folders(t) {
		for _, mismatch := range mismatches(t, folder) {
			t.Error(mismatch)
		}
	}
}

func TestMarksThatDoNotMatchAreNoticed(t *testing.T) {
	for line, want := range map[string]int{
		`tick: "1s" // error: tick`:               1,
		`tick: "soon"`:                            1,
		`tick: "soon" // error: other words`:      2,
		`values: {a: "x1", b: "x2"} // error: x1`: 1,
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "game.cue"), []byte(header+line), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := mismatches(t, folder); len(got) != want {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

// Each word in turn is swapped for another of the same game, which makes mistakes that no fixture has.
func TestAGameWithAWrongWordCompilesOrSaysWhyNot(t *testing.T) {
	file, _ := os.ReadFile("../../../engine/core/testdata/adventure/game.cue")
	text, _, _ := strings.Cut(string(file), "\ntests:")
	text += "automations: a: {after: [\"rat\", \"strong.end\"], act: \"bread\", when: \"price(saw, log) < foe(rank) + cap(hp) + worn(axe)\"}\n"
	words := regexp.MustCompile(`\w+|"[^"]*"|\{[^{}]*\}`).FindAllStringIndex(text, -1)
	others := append(regexp.MustCompile(`\w+|"\w*"`).FindAllString(text, -1), "strike", "defeat", "loadout", "foeWounds", `"strike"`, `"bread.use"`, "[]", "{}", "true")
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		at := words[random.IntN(len(words))]
		wrong := text[:at[0]] + others[random.IntN(len(others))] + text[at[1]:]
		func() {
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("%v, with %.60s", cause, wrong[max(at[0]-20, 0):])
				}
			}()
			if result := compile.Text(wrong); result.Game != nil {
				result.Advice()
				core.NewGame(result.Game).NewPlayer(core.Seed{}, 0)
			} else if result.Err() == nil {
				panic("neither a game nor an error")
			}
		}()
	}
}
