// Package village says what must hold in a game whose players get letters, win prizes and form guilds. It reads no
// store and calls no engine, so a bug cannot hide by being in both.
package village

import (
	"errors"
	"fmt"
)

// The promises.
var (
	ErrGems   = errors.New("a player has more or fewer gems, claimed or waiting, than were sent to them")
	ErrCoins  = errors.New("donations do not sum to zero")
	ErrPerks  = errors.New("a member has not earned what the guild's perks gave from their moments")
	ErrReward = errors.New("a player has had a goal's reward twice")
	ErrPrize  = errors.New("a player has not had their prize exactly once")
)

// RaceEnd is how long the game's one period lasts, in milliseconds. All who began in it win a medal.
const RaceEnd = 60_000

// Version is one content of the village's game.
type Version struct {
	// Gems is the id of what only letters give, of which Rate make one gem.
	Gems string
	Rate int64
	// Chest and Drill are the ids of the guild's resource and upgrade.
	Chest, Drill string
	extra        string
}

const inShards = `migrations: [{name: "shards", scales: %[1]s: 10, inverse: scales: %[1]s: 0.1}]`

// Versions can each follow any other.
var Versions = []Version{
	{Gems: "gems", Rate: 1, Chest: "chest", Drill: "drill"},
	{Gems: "gems", Rate: 10, Chest: "chest", Drill: "drill", extra: fmt.Sprintf(inShards, "gems")},
	{Gems: "gems", Rate: 1, Chest: "coffer", Drill: "auger", extra: `renames: {chest: "coffer", drill: "auger"}`},
}

// Source returns the CUE of the version. Ore comes at one a second, in play or away.
func (v Version) Source() string {
	return fmt.Sprintf(`package village
id: "village", name: "Village"
resources: {%[1]s: granted: true, restorable: granted: true, ore: {}}
resources: {medals: {}, trophies: {}, coins: start: 1000, hits: start: 1000}
guilds: {
	cost: coins: 10
	spend: "member"
	resources: %[2]s: from: "coins"
	upgrades: %[3]s: {cost: %[2]s: 20, max: 1000, effects: [{on: "mine", add: 1}]}
	goals: boss: {period: "day", from: "hits", target: 10, gain: trophies: 1}
	leaderboards: richest: score: "%[2]s"
}
leaderboards: race: {score: "lifetime(ore)", period: {from: "2030-01-01T00:00:00Z", until: "2030-01-01T00:01:00Z"}, prizes: [{share: 1, gain: medals: 1}]}
generators: mine: {start: 1, produces: ore: 1}
%[4]s
`, v.Gems, v.Chest, v.Drill, v.extra)
}

// Letter is one that was sent. One to everyone has no Player, and reaches those who are at least so many milliseconds into their game.
type Letter struct {
	Player   int64
	Gems     int64
	At, Aged int64
}

// Player is what the real game shows of one.
type Player struct {
	Number int64
	// Restored says that they may have been taken back, and are therefore left out of every condition.
	Restored bool
	// Began is the moment at which their game did. The rest count those in their inbox too.
	Began, Gems, Medals, Trophies int64
}

// AuditInbox returns an error unless a player has what the letters and the race brought them.
func AuditInbox(p Player, letters []Letter) error {
	// A restore takes back the scores since its moment.
	if p.Medals > 1 || p.Medals == 0 && !p.Restored {
		return fmt.Errorf("%w: player %d has %d medals", ErrPrize, p.Number, p.Medals)
	}
	if p.Trophies > 1 {
		return fmt.Errorf("%w: player %d has %d trophies", ErrReward, p.Number, p.Trophies)
	}
	var want int64
	for _, l := range letters {
		if l.Player == p.Number || l.Player == 0 && !p.Restored && l.At-p.Began >= l.Aged {
			want += l.Gems
		}
	}
	if p.Gems != want {
		return fmt.Errorf("%w: player %d has %d, and not %d", ErrGems, p.Number, p.Gems, want)
	}
	return nil
}

// AuditCoins takes what all players hold, and what all guilds hold and have bought.
func AuditCoins(players, held, guilds, chests, drills int64) error {
	if sum := held + chests + 10*guilds + 20*drills; sum != 1000*players {
		return fmt.Errorf("%w: %d players began with 1000 coins each, and %d are accounted for", ErrCoins, players, sum)
	}
	return nil
}

// AuditOre takes what a member of one guild has mined, in tenths, with the age of their game and its age at each purchase, in milliseconds.
// Each tick of 100 ms brings a tenth, and another for each drill that was there as it ended.
func AuditOre(who string, tenths, age int64, purchases []int64) error {
	want := age / 100
	for _, at := range purchases {
		want += age/100 - at/100
	}
	if tenths != want {
		return fmt.Errorf("%w: the %s one has %d tenths of ore, and not %d", ErrPerks, who, tenths, want)
	}
	return nil
}
