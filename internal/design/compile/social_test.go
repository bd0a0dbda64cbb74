package compile_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/internal/design/compile"
)

func TestMistakesInPrizes(t *testing.T) {
	const game = `package game
id: "a", name: "A"
resources: gems: {}
upgrades: hat: {}
leaderboards: b: {score: "gems", %s}`
	for written, want := range map[string]string{
		`prizes: [{rank: 1, gain: gems: 1}]`:                                           "add one, such as period",
		`period: "week", prizes: [{gain: gems: 1}]`:                                    `exactly one of "rank"`,
		`period: "week", prizes: [{share: 10, gain: gems: 1}]`:                         "at most 1",
		`period: "week", prizes: [{rank: 5, gain: gems: 1}, {rank: 1, gain: gems: 9}]`: "list the best prize first",
		`period: "week", prizes: [{rank: 1, gain: gem: 1}]`:                            `did you mean "gems"`,
		`period: "week", prizes: [{rank: 1, gain: gems: "gems"}]`:                      "must be a plain number",
		`period: "week", prizes: [{rank: 1, gain: hat: 0.5}]`:                          "must be a whole number",
		`period: "week", prizes: [{rank: 1, gain: {}}]`:                                "must name something",
	} {
		hasOneMistake(t, fmt.Sprintf(game, written), want)
	}
}

func hasOneMistake(t *testing.T, cue, want string) {
	t.Helper()
	if result := compile.Text(cue); len(result.Messages) != 1 || !strings.Contains(result.Messages[0].String(), want) {
		t.Errorf("%s\ngot %v, want %q", cue, result.Messages, want)
	}
}
