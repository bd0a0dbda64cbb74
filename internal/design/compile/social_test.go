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

func TestATableCannotGiveAFractionOfAnItem(t *testing.T) {
	const game = `package game
id: "a", name: "A"
resources: chips: start: 5
items: cup: {}
tables: t: {
	stake: "chips", seats: {min: 2, max: 2}, buyIn: {min: 1, max: 5}
	phases: only: {do: [{gain: cup: %q, each: true}], wait: "1s", next: "end"}
}`
	hasOneMistake(t, fmt.Sprintf(game, "0.5"), "an item is whole")
	hasOneMistake(t, fmt.Sprintf(game, "stack / 2"), "put floor(…) around")
	if result := compile.Text(fmt.Sprintf(game, "floor(stack / 2)")); result.Game == nil {
		t.Error(result.Messages)
	}
}

func hasOneMistake(t *testing.T, cue, want string) {
	t.Helper()
	if result := compile.Text(cue); len(result.Messages) != 1 || !strings.Contains(result.Messages[0].String(), want) {
		t.Errorf("%s\ngot %v, want %q", cue, result.Messages, want)
	}
}

func TestMistakesInGuilds(t *testing.T) {
	const game = `package game
id: "a", name: "A"
resources: gold: {}
guilds: resources: chest: from: "gold"
%s`
	for written, want := range map[string]string{
		`guilds: size: "gold"`:                                                                           "is a member's own",
		`guilds: cost: gold: 0.5`:                                                                        "must be a whole number",
		`guilds: spend: "boss"`:                                                                          "leader",
		`guilds: resources: hoard: from: "glod"`:                                                         `did you mean "gold"`,
		`guilds: resources: gold: {}`:                                                                    "duplicate id",
		`guilds: resources: hoard: cap: 5`:                                                               `unknown field "cap"`,
		`guilds: upgrades: hall: cost: gold: 5`:                                                          "is a member's own",
		`guilds: upgrades: hall: cost: chset: 5`:                                                         `did you mean "chest"`,
		`guilds: upgrades: hall: {cost: {}, effects: [{on: "x", mul: 2}]}`:                               "guilds.upgrades.hall.effects",
		`guilds: upgrades: hall: cost: {}, actions: a: clears: ["hall"]`:                                 "no action of a member can clear it",
		`guilds: goals: boss: {period: "week", from: "gold", target: "5 +", gain: gold: 1}`:              "guilds.goals.boss.target",
		`guilds: upgrades: hall: cost: {}, migrations: [{name: "m", sets: hall: 1}]`:                     "no migration of a member can set it",
		`migrations: [{name: "m", scales: chest: "gold"}]`:                                               "migrations[0].scales.chest: \"gold\" is a member's own",
		`actions: a: requires: "chest > 5"`:                                                              "it belongs to the guild",
		`guilds: goals: boss: {from: "gold", target: 5, gain: gold: 1}`:                                  "period",
		`guilds: leaderboards: b: {score: "chest", period: "week", prizes: [{rank: 1, gain: chest: 1}]}`: "only a leaderboard of players",
		`tests: a: [{guild: "donat", target: "chest"}]`:                                                  `did you mean "donate"`,
		`tests: a: [{guild: "join", target: "nobody"}]`:                                                  "nobody",
		`tests: a: [{guild: "join"}]`:                                                                    "target",
	} {
		hasOneMistake(t, fmt.Sprintf(game, written), want)
	}
}
