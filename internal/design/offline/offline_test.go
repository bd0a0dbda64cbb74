package offline_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/internal/design/compile"
)

const base = `id: "g", name: "G"
resources: {gold: {}, wood: {}}
generators: mine: produces: gold: 1
upgrades: pick: {}
`

func TestOnlyAnAbsurdLengthIsRefused(t *testing.T) {
	const chaos = `generators: storm: {start: 1, produces: wood: "wood * (3.9 * (1 - wood / 1000) - 1) * 10"}` + "\n"
	for game, want := range map[string]string{
		``:                                      "",
		`tick: "1ms"`:                           "",
		`tick: "1ms", offline: limit: "11574d"`: "",
		`tick: "10ms", offline: limit: "365000d"`:                          "",
		`tick: "1ms", offline: {limit: "36500d", credit: "min(away, 8h)"}`: "",
		`tick: "1ms", offline: limit: "11575d"`:                            "an `offline.limit` of 11574d or less",
		`tick: "1ms", offline: limit: "36500d"`:                            "offline.limit: an absence of 36500d is 3,153,600,000,000 ticks of 1ms",
	} {
		got := fmt.Sprint(compile.Text(base + chaos + game).Messages)
		if !strings.Contains(got, want) || (want == "") != (got == "[]") {
			t.Errorf("%s: got %s, want %q", game, got, want)
		}
	}
}

func TestCredit(t *testing.T) {
	for credit, want := range map[string]string{
		"away / 3 * 3": "", "min(away, 1h)": "", "if(pick, away, away / 2)": "", "0": "", "ln(away)": "", "away / wood": "",
		"if(away < 40d, away, 31d)": "",
		"away * 2":                  "warning: offline.credit: can exceed away",
		"away * luck":               "warning: offline.credit: can exceed away",
		"1h - away":                 "1: offline.credit: must not fall",
		"mod(away, 1d)":             "1: offline.credit: must not fall",
		"away - pick * (away > 2h)": "1: offline.credit: must not fall",
	} {
		result := compile.Text(base + `values: luck: 1, upgrades: pick: effects: [{on: "luck", add: 0.1}]` + "\noffline: credit:\n" + fmt.Sprintf("%q", credit))
		if got := fmt.Sprint(result.Messages); !strings.Contains(got, want) || (want == "") != (got == "[]") {
			t.Errorf("%s: got %s, want %q", credit, got, want)
		}
	}
}
