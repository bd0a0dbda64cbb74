// Package books keeps what an operator and the players were told, and says what must survive any restore
// and any change of content. It reads no store and calls no engine, so a bug cannot hide by being in both.
package books

import "fmt"

// Version is one content of the bank's game.
type Version struct {
	// Money is the id of the one currency, of which Rate make a ducat.
	Money string
	Rate  int64
	// Tickets says that it has those.
	Tickets bool
	extra   string
}

const inCents = `migrations: [{name: "cents", scales: %[1]s: 100, inverse: scales: %[1]s: 0.01}]`

// Versions are in the order in which a designer made them. Each rename is listed by one alone.
var Versions = []Version{
	{Money: "gold", Rate: 1},
	{Money: "coins", Rate: 1, extra: `renames: gold: "coins"`},
	{Money: "coins", Rate: 1},
	{Money: "coins", Rate: 100, extra: fmt.Sprintf(inCents, "coins")},
	{Money: "marks", Rate: 100, Tickets: true, extra: `renames: coins: "marks"` + "\n" + fmt.Sprintf(inCents, "marks")},
	{Money: "marks", Rate: 100, Tickets: true, extra: fmt.Sprintf(inCents, "marks")},
}

// Source returns the CUE of the version. Only grants give money and tickets, and only play gives taps.
func (v Version) Source() string {
	tickets := ""
	if v.Tickets {
		tickets = "resources: tickets: granted: true"
	}
	return fmt.Sprintf(`package bank
id: "bank", name: "Bank"
resources: {%s: granted: true, taps: {}}
actions: tap: {perSecond: 1e9, gain: taps: 1}
%s
%s
`, v.Money, tickets, v.extra)
}
