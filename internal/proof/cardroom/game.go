// Package cardroom plays at shared tables, and audits the play. The referee is told
// what was stored and what clients heard. It keeps its own books and has its own
// rules for what may be seen, and takes nothing but views and events from the engine.
package cardroom

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The kinds of table.
const (
	Holdem  = "holdem"
	Auction = "auction"
)

// Versions is how many contents the game has. Each kind of table has other rules in one of them.
const Versions = 4

var oddVersion = map[string]int{Holdem: 2, Auction: 3}

// Survives says that a kind of table has the same rules in two versions.
func Survives(kind string, from, to int) bool {
	return (from == oddVersion[kind]) == (to == oddVersion[kind])
}

// Earn is the action that makes chips.
const Earn = "mint"

const (
	startChips = 500
	// bidUnit is one chip in a bid. It makes each bid a long number that can be searched for.
	bidUnit = 1_000_000_000
	// Outage is the longest that a table outlasts.
	Outage = 2 * time.Minute
)

// Pace is how long the tables wait.
type Pace struct{ Pause, Deadline, Idle time.Duration }

// additions count all chips that are minted, and all that are paid, so that a purse has a sum that only a table changes.
const additions = `
resources: {minted: {}, paid: {}, lots: {}, edition: start: %[1]d}
actions: mint: {perSecond: 1e9, gain: {chips: 200, minted: 200}}
tables: holdem: idle: "%[4]dms"
tables: auction: {
	stake: "chips", seats: {min: 2, max: 4}, buyIn: {min: 40, max: 200}
	stay: 5, rounds: %[6]d, pause: "%[2]dms", idle: "%[4]dms"
	variables: {price: name: "Price", buyer: {name: "Buyer", lasts: true}}
	seatVariables: offer: {name: "Bid", seen: "owner"}
	values: {best: highest: "offer", bestBidder: {next: "offer == best", after: "buyer"}}
	moves: {
		bid: {secret: true, amount: {min: %[5]d, max: "stack * %[5]d"}, do: [{set: offer: "amount"}]}
		pass: secret: true
	}
	phases: bidding: {
		turn: {together: true, moves: ["bid", "pass"], deadline: "%[3]dms", default: "pass"}
		next: [{when: "best > 0", to: "sale"}, {to: "end"}]
	}
	phases: sale: {
		do: [
			{set: {price: "floor(best / %[5]d)", buyer: "bestBidder"}},
			{spend: "price", each: "seat == buyer"},
			{gain: {lots: 1, paid: "price"}, each: "seat == buyer"},
		]
		next: "end"
	}
}
`

// Source returns the CUE of one version: the hold'em of a folder at another pace, and a sealed-bid auction.
// The version with other blinds also has a big-blind ante.
func Source(holdem fs.FS, version int, pace Pace) (string, error) {
	game, err := fs.ReadFile(holdem, "game.cue")
	if err != nil {
		return "", err
	}
	rules, err := fs.ReadFile(holdem, "table.cue")
	if err != nil {
		return "", err
	}
	text, bigBlind, ante, lots := string(rules), 2, 0, 5
	switch version {
	case oddVersion[Holdem]:
		bigBlind, ante = 3, 30
	case oddVersion[Auction]:
		lots = 8
	}
	for _, edit := range [][2]string{
		{"package holdem", ""},
		{`pause: "5s"`, fmt.Sprintf(`pause: "%dms"`, pace.Pause.Milliseconds())},
		{`deadline: "30s"`, fmt.Sprintf(`deadline: "%dms"`, pace.Deadline.Milliseconds())},
		{"_bigBlind:   2", fmt.Sprint("_bigBlind: ", bigBlind)},
		{`sitOut: "10m"`, fmt.Sprintf(`sitOut: "%dms"`, pace.Idle.Milliseconds())},
		{"{stake: _smallBlind, dead", fmt.Sprintf(`{stake: %d, dead: true, each: "seat == bigBlind"}, {stake: _smallBlind, dead`, ante)},
	} {
		if !strings.Contains(text, edit[0]) {
			return "", fmt.Errorf("table.cue no longer says %s", edit[0])
		}
		text = strings.Replace(text, edit[0], edit[1], 1)
	}
	return fileFields.ReplaceAllString(string(game)+text, "") + fmt.Sprintf(additions, version, pace.Pause.Milliseconds(), pace.Deadline.Milliseconds(), pace.Idle.Milliseconds(), bidUnit, lots), nil
}

// Purse is what a player has at home.
type Purse struct{ Chips, Minted, Paid, Lots int64 }

// ReadPurse asks for each amount by its id.
func ReadPurse(amount func(id string) int64) Purse {
	return Purse{amount("chips"), amount("minted"), amount("paid"), amount("lots")}
}

// ParsePurse reads the amounts of a view.
func ParsePurse(amounts map[string]string) (p Purse, err error) {
	p = ReadPurse(func(id string) int64 {
		amount, wrong := strconv.ParseInt(amounts[id], 10, 64)
		err = errors.Join(err, wrong)
		return amount
	})
	return p, err
}

// Gained is what tables have given the player in all, less what they have taken.
func (p Purse) Gained() int64 { return p.Chips + p.Paid - p.Minted - startChips }

// fileFields are the lines that name pictures and sounds, which a game of one text does not have.
var fileFields = regexp.MustCompile(`(?m)^\s*\w+: +"(art|sounds)/.*$`)
