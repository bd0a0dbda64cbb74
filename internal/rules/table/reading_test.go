package table_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/rules/table"
)

// once is a table whose one phase does some steps, and then waits.
func once(parts, steps string) string {
	return fmt.Sprintf("seats: {min: 1, max: 5}, buyIn: {min: 1, max: 1000}\n%s\nphases: p: {do: [%s], wait: \"1s\", next: \"end\"}", parts, steps)
}

func TestGatherings(t *testing.T) {
	r := seat(t, once(`values: {
		rich: count: "stack > 10", total: {sum: "stack", among: "seat != 1"}
		top: highest: "-stack", bottom: {lowest: "stack", among: "stack > 5"}, none: {highest: "stack", among: false}
		wraps: {next: "stack < 30", after: 4}, own: {next: "seat == 3", after: 3}, beyond: {next: true, after: 6}, nobody: next: false
		share: "stack / total", shares: sum: "share * total"
	}`, ""), 5, 99, 20, 30)
	r.leave(2)
	r.deal().join(9, 500, core.Accepted)
	for name, want := range map[string]int64{
		"rich": 2, "total": 50, "top": -5, "bottom": 20, "none": 0, "wraps": 1, "own": 3, "beyond": 3, "nobody": 0, "shares": 55,
		"players": 3, "rounds": 1,
	} {
		r.expect(name, want)
	}
}

func TestNestedGatheringsCostNoMoreThanTheirSum(t *testing.T) {
	parts := `values: v0: "1"`
	for i := range 40 {
		parts += fmt.Sprintf("\nvalues: v%d: sum: \"v%d + v%[2]d\"", i+1, i)
	}
	seat(t, once(parts, ""), 1, 1, 1, 1, 1).deal().expect("v40 / 1e40", 1)
}

func TestValuesFollowWhatHappensBetweenSteps(t *testing.T) {
	fields := once(`values: total: sum: "stack"`, `{stake: 2, each: true}`)
	r := seat(t, strings.Replace(fields, `wait: "1s", next: "end"`, `next: [{when: "total", to: "end"}, {to: "end"}]`, 1), 5, 7)
	for _, step := range []struct {
		event table.Event
		total int64
	}{
		{table.Event{Kind: table.Fired, Timer: table.Timer{Revision: 2}}, 12},
		{table.Event{Kind: table.Commanded, Player: 1, Command: table.Command{Op: table.Join, Amount: 3}}, 15},
		{table.Event{Kind: table.Commanded, Player: 2, Command: table.Command{Op: table.Leave}}, 8},
	} {
		r.Do(step.event)
		r.expect("total", step.total)
	}
}

func TestSteps(t *testing.T) {
	const parts = `variables: {a: start: 1, b: start: 2}, seatVariables: place: {}`
	r := seat(t, once(parts, `{set: {a: "b", b: "a"}}`), 9).deal()
	r.expect("a * 10 + b", 21)

	// All are chosen first, and then done in order.
	r = seat(t, once(parts, `{set: {place: "a", a: "a + 1"}, each: "a == 1 && seat != 2", when: "a == 1"}`), 9, 9, 9).deal()
	r.expect("place", 1, 0, 2)

	r = seat(t, once("", `{spend: 1, each: true}, {spend: 2, each: true}`), 9).deal()
	same(t, r.View(nil).Results, `[{"seat":1,"what":"spent","amount":"3"}]`)

	r = seat(t, once("", `{stake: "2.9", each: true}, {stake: -5, each: true}, {spend: "1e50", each: "seat == 2"}, {gain: relic: "0 - 1", each: true}`), 9, 9, 1).deal()
	r.expect("staked * 10 + stack", 27, 20, 10)
	r.expect("pot", 5)
	same(t, r.View(nil).Results, `[{"seat":2,"what":"spent","amount":"7"}]`)
}

func TestGatheringsOverCards(t *testing.T) {
	r := seat(t, once(`decks: d: {ranks: ["a", "b", "c"], suits: ["x", "y"]}, zones: {row: {}, empty: {}}, seatZones: held: {}
	values: {
		ys: {count: "suit == 2", over: "row"}, total: {sum: "rank", over: "row"}, second: {sum: "rank", among: "place == 2", over: "row"}
		low: {lowest: "rank", among: "suit == 2", over: "row"}, none: {highest: "rank + 1", over: "empty"}
		firstY: {next: "suit == 2", over: "row"}, wraps: {next: "suit == 2", after: 3, over: "row"}, later: {next: "suit == 2", after: 1, over: "row"}
		mine: {highest: "rank", over: "held"}, best: highest: "mine"
		above: {count: "mine < rank", over: "row"}, aboves: sum: "above"
	}`, `{deal: 3, to: "row"}, {deal: 1, to: "held", each: true}`), 5, 5).deal("cy", "ax", "by", "ay", "bx")
	for name, want := range map[string]int64{
		"ys": 2, "total": 6, "second": 1, "low": 2, "none": 0, "firstY": 1, "wraps": 1, "later": 3, "best": 2, "aboves": 2 + 1,
	} {
		r.expect(name, want)
	}
}
