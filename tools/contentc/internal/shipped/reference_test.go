package shipped

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/tickless/internal/design/compile"
)

var (
	cueBlock      = regexp.MustCompile("(?ms)^```cue\r?\n(.*?)^```")
	packageClause = regexp.MustCompile(`(?m)^package `)
)

// examples compiles each block of CUE in a page. Messages carry the page's line numbers.
func examples(t *testing.T, page string) []*compile.Result {
	t.Helper()
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	var games []*compile.Result
	for _, match := range cueBlock.FindAllStringSubmatchIndex(text, -1) {
		game := strings.Repeat("\n", strings.Count(text[:match[2]], "\n")) + text[match[2]:match[3]]
		if !packageClause.MatchString(game) {
			game = `package example, id: "example", name: "Example"` + game
		}
		games = append(games, compile.Files(fstest.MapFS{"example.cue": {Data: []byte(game)}}, page))
	}
	if fences := strings.Count(text, "```"); len(games) == 0 || fences != 2*len(games) {
		t.Fatalf("%s has %d fences but %d examples; each block must be CUE, so that it is run", page, fences, len(games))
	}
	return games
}

func TestReference(t *testing.T) {
	const docs = "../../../../docs/"
	for _, page := range []string{docs + "cookbook.md", docs + "reference.md", docs + "rules.md", docs + "adventure.md", docs + "tables.md", docs + "guilds.md", "testdata/rules.md"} {
		for _, game := range examples(t, page) {
			for _, flaw := range flaws(game) {
				t.Error(flaw)
			}
		}
	}
}

func TestWrongExamplesAreCaught(t *testing.T) {
	wanted := []string{":6:", "unknown name", "no tests", "pacing.slow"}
	games := examples(t, "testdata/wrong.md")
	if len(games) != len(wanted) {
		t.Fatalf("found %d examples, want %d", len(games), len(wanted))
	}
	for i, game := range games {
		if got := strings.Join(flaws(game), "\n"); !strings.Contains(got, wanted[i]) {
			t.Errorf("example %d: got %q, want it to mention %q", i+1, got, wanted[i])
		}
	}
}
