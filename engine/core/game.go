// Package core interprets a registry: it holds a player's state, applies
// commands to it and moves it through time. It is pure. The caller brings the
// clock and the seed, and every machine computes the same bytes.
package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/registry"
)

// Millis is a length of time, or a moment in Unix time, in milliseconds.
type Millis = registry.Millis

// Arithmetic rises whenever the same commands at the same times could give
// other bytes, if only in the last digit. Replay holds within one version.
const Arithmetic = 2

// Game is a registry made ready to run. It is immutable, and shared by all players.
type Game struct {
	rules *rules.Game
	// guild is what a guild plays, and perks lists the entries that stand for its upgrades.
	guild *Game
	perks []int
}

// NewGame prepares a linked registry.
func NewGame(linked *registry.Game) *Game {
	g := &Game{rules: rules.Lower(linked)}
	if linked.Guilds != nil {
		g.guild = NewGame(linked.Guilds.Economy)
	}
	for i := range linked.Entries {
		if linked.Entries[i].Perk {
			g.perks = append(g.perks, i)
		}
	}
	return g
}

// Registry returns the registry that the game runs.
func (g *Game) Registry() *registry.Game { return g.rules.Registry }
