package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// Guild returns the game that each guild plays, or nil.
func (g *Game) Guild() *Game { return g.guild }

// Perks returns the levels of the upgrades that the player has from their guild.
func (p *Player) Perks() (levels []Change) {
	for _, entry := range p.game.perks {
		if level := p.Own(entry); !level.IsZero() {
			levels = append(levels, Change{ID: p.rules.Entries[entry].ID, By: level})
		}
	}
	return levels
}

// Levels returns those of all upgrades that are above 0, with any that lie dormant.
func (p *Player) Levels() (levels []Change) {
	for _, r := range slices.Concat(recordsOf(p.rules, p.sheet.Values()), p.dormant) {
		if r.Field == rules.FieldLevel && !r.value.IsZero() {
			levels = append(levels, Change{ID: r.ID, By: r.value})
		}
	}
	return levels
}

// SetPerks puts the perks at some levels, and the rest at 0. It reports whether that changed any, and then it has settled.
func (p *Player) SetPerks(levels []Change) bool {
	var changes []Assignment
	for _, entry := range p.game.perks {
		level := decimal.Zero
		if i := slices.IndexFunc(levels, func(c Change) bool { return c.ID == p.rules.Entries[entry].ID }); i >= 0 {
			level = levels[i].By
		}
		if level != p.Own(entry) {
			changes = append(changes, Assignment{entry, level})
		}
	}
	if len(changes) > 0 {
		p.heading = p.now
		p.Set(changes)
	}
	return len(changes) > 0
}

// AwaySince returns the real time at which the absence began. The player must be Absent.
func (p *Player) AwaySince() Millis { return p.absence.since }
