package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/tools/contentc/lint"
)

func TestHastyDrawsAreThoseOfAnAbsence(t *testing.T) {
	const (
		draws   = `actions: dig: {duration: 10, outcomes: [{}]}, upgrades: u: {cost: {}, max: 2, effects: [{on: "dig.duration", mul: *0.1 | string}]}, `
		repeats = draws + `actions: dig: repeat: true, `
	)
	for text, want := range map[string]string{
		repeats:                                   "25,920,000 steps in an absence of 30d",
		draws + `actions: dig: auto: "absent"`:    "25,920,000 steps",
		draws + `actions: dig: auto: "!absent"`:   "",
		repeats + `actions: dig: auto: "!absent"`: "25,920,000 steps",
		repeats + `values: here: "!absent", actions: dig: requires: "here"`: "",
		repeats + `upgrades: u: effects: [{mul: "if(absent, 1, 0.1)"}]`:     "",
		repeats + `upgrades: u: effects: [{mul: "if(absent, 0.1, 1)"}]`:     "25,920,000 steps",
		repeats + `offline: credit: "min(away, 8h)"`:                        "",
		repeats + `offline: credit: "min(away / 2, 10d)"`:                   "8,640,000 steps in an absence of 10d",
		repeats + `offline: credit: "away / 2"`:                             "25,920,000 steps",
	} {
		got := fmt.Sprint(lint.Warnings(compiled(t, text), nil))
		if warned := strings.Contains(got, "may draw"); warned != (want != "") || !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s, want %q", text, got, want)
		}
	}
}
