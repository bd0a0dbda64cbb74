package lint

import (
	"fmt"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// inGuilds finds what no guild can have, and the goals that reward nobody.
func inGuilds(game *registry.Game) []registry.Problem {
	if game.Guilds == nil {
		return nil
	}
	problems := outOfReach(newBounds(game.Guilds.Economy))
	for i := range problems {
		problems[i].Path = registry.Path{"guilds"}.To(problems[i].Path...)
	}
	for _, goal := range game.Guilds.Goals {
		if target, fixed := goal.Target.Expr.Fixed(); fixed && target.Less(decimal.FromInt(goal.Least)) {
			problems = append(problems, registry.Problem{Path: goal.Path().To("least"), Message: fmt.Sprintf(
				"nobody can earn the reward, since the goal takes no more than its target of %v", target)})
		}
	}
	return problems
}

// unclaimable finds a reward that comes again, and that a player who has had it once can never claim.
func unclaimable(game *registry.Game) (problems []registry.Problem) {
	check := func(path registry.Path, period *registry.Schedule, gifts []registry.Amount) {
		for _, gift := range gifts {
			e, amount := &game.Entries[gift.Of.Index], gift.Formula.Expr.Value
			if e.Max == nil || !period.Repeats() || game.Perishable(gift.Of.Index) {
				continue
			}
			if limit, fixed := e.Max.Expr.Fixed(); fixed && limit.Less(amount.Add(amount)) {
				problems = append(problems, registry.Problem{Path: path.To("gain", e.ID), Message: fmt.Sprintf(
					"%s has a max of %v, so a player who wins twice can never claim the second letter, nor anything else in it; give a resource that buys it", e.ID, limit)})
			}
		}
	}
	for _, board := range game.Leaderboards {
		for i, prize := range board.Prizes {
			check(board.Path().To("prizes").At(i), board.Period, prize.Gain)
		}
	}
	if game.Guilds != nil {
		for _, goal := range game.Guilds.Goals {
			check(goal.Path(), goal.Period, goal.Gain)
		}
	}
	return problems
}
