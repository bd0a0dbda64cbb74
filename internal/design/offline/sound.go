package offline

import (
	"slices"

	"example.com/tickless/engine/registry"
)

// mostRounds bounds how far a mistake is followed through entries that name each other.
const mostRounds = 8

// SoundPart returns what can be checked of a game, given the problems of linking it and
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
			Slots: game.Slots, Fight: game.Fight,
			Entries: slices.DeleteFunc(slices.Clone(game.Entries), func(e registry.Entry) bool { return broken[e.ID] || broken[e.Parent.ID] }),
		}
		problems, wrong = game.Link(), nil
	}
	return game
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
		case len(path) > 1 && slices.ContainsFunc(registry.EntrySections(), func(s registry.EntrySection) bool { return s.Name() == path[0] }):
			ids[path[1]] = true
		case len(path) == 0 || !slices.Contains([]string{"id", "name", "renames", "losses", "migrations", "leaderboards", "tables", "look", "language", "calendar", "bag", "queue"}, path[0]):
			return nil, false
		}
	}
	return ids, true
}
