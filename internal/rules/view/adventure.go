package view

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

// Slot is a place in which one item can be worn.
type Slot struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Bag is how many kinds of item the player holds, and how many fit.
type Bag struct {
	Used decimal.Decimal `json:"used"`
	Size decimal.Decimal `json:"size"`
}

// Queue is the player's jobs, of which the first is under way or waits to be, and how many there may be.
type Queue struct {
	Size int   `json:"size"`
	Jobs []Job `json:"jobs,omitempty"`
}

// Job is one place in the queue.
type Job struct {
	Action string `json:"action"`
	// Left is how many completions are still to come. It is absent for a job that goes on until it is stopped.
	Left decimal.Decimal `json:"left,omitzero"`
}

// Fight is how a fight stands. One with no fields says that the last is over.
type Fight struct {
	Foe string `json:"foe,omitempty"`
	// About has the name and the picture of a foe that is not in view, as one in a dungeon may be.
	About *About `json:"about,omitzero"`
	// Room is the foe's place in the Dungeon, from 1.
	Dungeon string `json:"dungeon,omitempty"`
	Room    int    `json:"room,omitzero"`
	// You is the player's side, and Enemy the foe's.
	You   *Fighter `json:"you,omitzero"`
	Enemy *Fighter `json:"enemy,omitzero"`
}

// Fighter is one side of a fight.
type Fighter struct {
	// Resource holds the player's health, if it is in view. Health and MaxHealth are then left out, for its amount and cap say the same.
	Resource  string           `json:"resource,omitempty"`
	Health    *decimal.Decimal `json:"health,omitempty"`
	MaxHealth *decimal.Decimal `json:"maxHealth,omitempty"`
	// HitChance is from 0 to 1. A blow that lands does from MinDamage to MaxDamage.
	HitChance decimal.Decimal `json:"hitChance"`
	MinDamage decimal.Decimal `json:"minDamage"`
	MaxDamage decimal.Decimal `json:"maxDamage"`
	// AttackTime is the milliseconds between blows, and StrikesAt the moment of the next.
	AttackTime core.Millis `json:"attackTime"`
	StrikesAt  core.Millis `json:"strikesAt,omitzero"`
}

// Blows are those that each side has struck since the last view.
type Blows struct {
	You   *Struck `json:"you,omitzero"`
	Enemy *Struck `json:"enemy,omitzero"`
}

// Struck counts blows, misses included, and the damage that they did in all.
type Struck struct {
	Count  decimal.Decimal `json:"count"`
	Damage decimal.Decimal `json:"damage"`
}

// Line is one line of the log.
type Line struct {
	// Key tells it from the others. A line that is said again takes the place of the one with its key, and moves to the end.
	Key  int    `json:"key"`
	Text string `json:"text"`
	// Numbers are what {0}, {1} and so on stand for.
	Numbers []decimal.Decimal `json:"numbers,omitempty"`
	// Turn is how many lines had been said in all when it last was, and Times how often it has been.
	Turn  decimal.Decimal `json:"turn"`
	Times decimal.Decimal `json:"times"`
}

// Effect is what wearing an item does to a number.
type Effect struct {
	// On is the entry's id, or empty for one that is not in view. Field is cost, consumes, cap or duration, or empty for what the entry gives or is.
	On    string           `json:"on,omitempty"`
	Field string           `json:"field,omitempty"`
	Add   *decimal.Decimal `json:"add,omitempty"`
	Mul   *decimal.Decimal `json:"mul,omitempty"`
	Pow   *decimal.Decimal `json:"pow,omitempty"`
}

// Cause is what a reaction follows.
type Cause struct {
	// Event is completion, start, end, day, week or month. ID is the action or the buff, unless that is not in view.
	Event string `json:"event"`
	ID    string `json:"id,omitempty"`
}
