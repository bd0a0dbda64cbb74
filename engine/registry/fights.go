package registry

import (
	"slices"

	"example.com/tickless/internal/rules/spelling"
)

// The ids of the entries that a game's `fight` stands for. Formulas and automations can name them.
const (
	// FoeWounds is the resource that holds the damage done to the present foe, and FoesBeaten counts those since the fight began.
	FoeWounds  = "foeWounds"
	FoesBeaten = "foesBeaten"
	// Strike and FoeStrike are the timed actions that make each side's blows.
	Strike    = "strike"
	FoeStrike = "foeStrike"
	// Defeat is the action that ends a fight which the player has lost.
	Defeat = "defeat"
	// Losing is the reaction that does the defeat.
	Losing = Defeat + ".when"
)

// Fight is what remains of a game's `fight` besides those entries.
type Fight struct {
	// Health is the player's.
	Health Ref `json:"health"`
}

// Bounds are the two ends of a range.
type Bounds struct {
	Min *Formula `json:"min"`
	Max *Formula `json:"max"`
}

// foeStats are those that every foe has.
var foeStats = []string{"health", "attackTime", "hitChance", "minDamage", "maxDamage"}

// Stat returns what foe(name) reads while this foe is being fought, or nil for 0.
func (e *Entry) Stat(name string) *Formula {
	if i := slices.Index(foeStats, name); i >= 0 && e.Damage != nil {
		return []*Formula{e.Health, e.AttackTime, e.HitChance, e.Damage.Min, e.Damage.Max}[i]
	}
	for _, stat := range e.Stats {
		if stat.Of.ID == name {
			return stat.Formula
		}
	}
	return nil
}

// IsBlow reports whether the entry is the action that makes one side's blows.
func (e *Entry) IsBlow() bool { return e.Form == FightPart && (e.ID == Strike || e.ID == FoeStrike) }

// Wounds reports whether an action can hurt the present foe, and so beat it.
func (g *Game) Wounds(e *Entry) bool {
	if g.Fight == nil || e.Kind != Action || e.IsFight() {
		return false
	}
	for _, result := range e.Results() {
		if slices.ContainsFunc(slices.Concat(result.Gain, result.Sets), func(a Amount) bool { return a.Of.ID == FoeWounds }) {
			return true
		}
	}
	return false
}

// FoeStats lists all that foe(name) can read.
func (g *Game) FoeStats() []string {
	stats := slices.Clone(foeStats)
	for i := range g.Entries {
		for _, stat := range g.Entries[i].Stats {
			if !slices.Contains(stats, stat.Of.ID) {
				stats = append(stats, stat.Of.ID)
			}
		}
	}
	return stats
}

// statObjection says why foe(name) cannot be read, or nothing if it can.
func (l *linker) statObjection(name string) string {
	if l.stats == nil {
		l.stats = l.FoeStats()
	}
	switch {
	case l.Fight == nil:
		return "the game has no `fight`, so there is no foe to read"
	case name != "" && !slices.Contains(l.stats, name):
		return "no foe has " + name + " among its stats" + spelling.HintOrList(name, l.stats)
	default:
		return ""
	}
}

func (l *linker) linkFight() {
	if l.Fight == nil {
		if i := slices.IndexFunc(l.Entries, func(e Entry) bool { return e.IsFight() }); i >= 0 {
			l.Report(l.Entries[i].Path(), "the game needs a `fight`, which says how the player fights")
		}
		return
	}
	l.resolve(Path{"fight", "health"}, &l.Fight.Health, Of(Resource))
	for _, part := range []Entry{{ID: FoeWounds}, {ID: FoesBeaten}, {ID: Strike, Kind: Action}, {ID: FoeStrike, Kind: Action}} {
		place, found := l.places[part.ID]
		if place != unresolved && (!found || l.Entries[place].Kind != part.Kind || l.Entries[place].IsTimed() != (part.Kind == Action)) {
			l.Report(Path{"fight"}, "the game lacks the fight's %v %s", part.Kind, part.ID)
		}
	}
}

func (l *linker) checkFoe(path Path, e *Entry) {
	if e.Damage != nil {
		l.Require(path.To("damage"), "max", e.Damage.Min != nil && e.Damage.Max != nil)
	}
	for _, stat := range e.Stats {
		if slices.Contains(foeStats, stat.Of.ID) {
			l.Report(path.To("stats", stat.Of.ID), "every foe has this already; give the stat another name")
		}
	}
}

// AsWritten turns the path of something within a fight's part into where the designer wrote it.
func AsWritten(path Path) Path {
	if len(path) < 2 || path[0] != "fight" {
		return path
	}
	hit := Path{"fight", Strike, "rolls", "0"}
	food, suffix := OwnerOf(path[1])
	for _, move := range [][2]Path{
		{{"fight", Strike, "duration"}, {"attackTime"}},
		{hit.To("chance"), {"hitChance"}},
		{hit.To("gain", FoeWounds), {"damage"}},
		{hit.To("gain"), {"perDamage"}},
	} {
		if from := move[0]; len(path) >= len(from) && slices.Equal(path[:len(from)], from) {
			return slices.Concat(path[:1], move[1], path[len(from):])
		}
	}
	switch {
	case suffix == EatSuffix:
		return Path{"fight", "eat", food}
	case path[1] == Losing, path[1] == FoeStrike && len(path) > 2:
		return Path{"fight", "health"}
	default:
		return path
	}
}
