// Package witness keeps what clients were told, and judges it. It reads no
// store and calls no engine: it has its own copy of the rules of one small
// game, so a bug cannot hide by being in both.
package witness

import (
	"fmt"
	"strconv"
)

// Versions is how many contents the game has. They differ in their tick, and in how fast water flows.
const Versions = 3

// Source returns the CUE of one version. The trail is a hash of all accepted
// commands in order, so a loss and a repeat cannot cancel out. Moss has no
// closed form, so that a catch-up takes steps.
func Source(version int) string {
	return fmt.Sprintf(`package well
id: "well", name: "Well", tick: "%dms", offline: limit: "1d"
resources: {coins: granted: true, gems: {}, trail: {}, age: {}, played: {}, water: {}, moss: start: 1}
actions: earn: {perSecond: 1e9, gain: coins: 1, sets: trail: "mod(trail * 31 + 1, %[2]d)"}
actions: spend: {perSecond: 1e9, cost: coins: %d, gain: gems: 1, sets: trail: "mod(trail * 31 + 2, %[2]d)"}
generators: sundial: {start: 1, produces: {age: 1, played: "1 - absent"}}
generators: pump: {start: 1, produces: water: %[4]d}
generators: damp: {start: 1, produces: moss: "1 + 1 / moss"}
`, [Versions]int{tick, tick, tick / 2}[version], trailModulus, gemPrice, [Versions]int{1, 7, 0}[version])
}

const (
	tick         = 250
	gemPrice     = 3
	trailModulus = 1_000_000_007
)

// flows are the amounts that only time changes, with the most that each gains in a second.
var flows = [...]struct {
	id      string
	fastest float64
}{{"age", 1}, {"played", 1}, {"water", 7}, {"moss", 2}}

// Move is what a command asks for. All but Gift are actions of that name.
type Move string

// The moves.
const (
	Earn  Move = "earn"
	Spend Move = "spend"
	// Gift is an operator's grant of one coin.
	Gift Move = "gift"
)

// purse is all that commands change.
type purse struct{ coins, gems, trail int64 }

// after returns what a move leaves, and the code with which it is refused, if it is.
func (p purse) after(move Move) (next purse, refusal string) {
	switch {
	case move == Gift:
		return purse{p.coins + 1, p.gems, p.trail}, ""
	case move == Earn:
		return purse{p.coins + 1, p.gems, (p.trail*31 + 1) % trailModulus}, ""
	case p.coins < gemPrice:
		return p, "cannot_afford"
	}
	return purse{p.coins - gemPrice, p.gems + 1, (p.trail*31 + 2) % trailModulus}, ""
}

// matches compares the amounts that a sight holds. Only a push may leave some out.
func (p purse) matches(s *Sight) bool {
	for id, want := range map[string]int64{"coins": p.coins, "gems": p.gems, "trail": p.trail} {
		if got, shown := s.amount(id); got != float64(want) && (shown || !s.Pushed) {
			return false
		}
	}
	return true
}

func (s *Sight) amount(id string) (value float64, shown bool) {
	value, err := strconv.ParseFloat(s.Amounts[id], 64)
	return value, err == nil
}
