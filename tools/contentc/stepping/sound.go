package stepping

import (
	"slices"

	"example.com/tickless/engine/registry"
)

// mostRounds bounds how far a mistake is followed through entries that name each other.
const mostRounds = 8

// SoundPart returns what can be estimated of a game, given the problems of linking it and
// the other places that are wrong: the game without the broken entries and all that name them.
// It returns nil if a mistake bears on the whole game. It spoils a game that has mistakes.
func SoundPart(game *registry.Game, problems []registry.Problem, wrong []registry.Path) *registry.Game {
	for round := 0; len(problems)+len(wrong) > 0; round++ {
		broken, local := brokenEntries(problems, wrong)
		if !local || round == mostRounds {
			return nil
		}
		game = &registry.Game{
			ID: "part", Name: "part", Tick: game.Tick, OfflineLimit: game.OfflineLimit, OfflineCredit: game.OfflineCredit, Layers: game.Layers,
			Entries: slices.DeleteFunc(slices.Clone(game.Entries), func(e registry.Entry) bool { return broken[e.ID] || isGated(&e) }),
		}
		problems, wrong = game.Link(), nil
	}
	return game
}

// isGated reports whether an action or automation waits on a reading, which an entry that is left out may be the one to move.
func isGated(e *registry.Entry) bool {
	if e.Kind != registry.Action && e.Kind != registry.Automation {
		return false
	}
	return slices.ContainsFunc([]*registry.Formula{e.When, e.Auto, e.Requires}, func(f *registry.Formula) bool {
		if f == nil || f.Expr == nil {
			return false
		}
		_, fixed := f.Expr.Fixed()
		return !fixed
	})
}

// brokenEntries returns the ids of the entries with mistakes, and whether no other mistake bears on time.
func brokenEntries(problems []registry.Problem, wrong []registry.Path) (ids map[string]bool, local bool) {
	wrong = slices.Clone(wrong)
	for _, problem := range problems {
		wrong = append(wrong, problem.Path)
	}
	ids = map[string]bool{}
	for _, path := range wrong {
		switch {
		case len(path) > 1 && slices.ContainsFunc(registry.Kinds(), func(k registry.Kind) bool { return k.Section() == path[0] }):
			ids[path[1]] = true
		case len(path) == 0 || !slices.Contains([]string{"id", "name", "renames", "losses", "migrations", "leaderboards", "tables"}, path[0]):
			return nil, false
		}
	}
	return ids, true
}
