package bots

import (
	"math"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// answerQuestions gives one answer to each question that is asked.
func (b *bot) answerQuestions() {
	for _, question := range b.questions {
		if !b.isRunning(question) {
			continue
		}
		answer := b.chooseAnswer(question)
		if answer != none && b.player.Check(answer) == core.Accepted {
			b.apply(answer, one)
			b.noteResets(true)
		}
	}
}

// chooseAnswer returns the answer nearest to the goal, or else one that can be given now, by the bot's strategy.
// If none can, it is one to save for.
func (b *bot) chooseAnswer(question int) int {
	var open, possible []int
	for _, answer := range b.facts[question].answers {
		switch b.player.Check(answer) {
		case core.Accepted:
			open, possible = append(open, answer), append(possible, answer)
		case core.CannotAfford:
			open = append(open, answer)
		default:
		}
	}
	if len(open) == 0 {
		return none
	}
	nearest := slices.MinFunc(open, func(x, y int) int { return b.nearness[x] - b.nearness[y] })
	switch {
	case len(possible) == 0 || slices.ContainsFunc(open, func(other int) bool { return b.nearness[nearest] < b.nearness[other] }):
		return nearest
	case b.Strategy == Random:
		return possible[b.random.IntN(len(possible))]
	case b.Strategy == Cheapest:
		return slices.MinFunc(possible, func(x, y int) int { return b.effortOf(x).Cmp(b.effortOf(y)) })
	default:
		b.measure(&b.income)
		return slices.MaxFunc(possible, func(x, y int) int { return b.worthOf(x).Cmp(b.worthOf(y)) })
	}
}

func (b *bot) effortOf(action int) number { return b.effort(b.player.AppendPrice(nil, action)) }

// worthOf is the seconds of income that an answer brings within the bot's horizon, less those that it costs.
func (b *bot) worthOf(answer int) number {
	worth := b.effortOf(answer).Neg()
	b.player.Rehearse(b.command(answer, one), func() {
		b.measure(&b.trial)
		worth = worth.Add(b.growth().Mul(b.horizon()))
	})
	for _, change := range b.expectedChange(nil, answer) {
		if rate := b.income.rate[change.Entry]; rate.Sign() > 0 {
			worth = worth.Add(ratio(change.Amount, rate))
		}
	}
	return worth
}

// awaitedAnswers lists those that the bot has chosen, and cannot yet pay for.
func (b *bot) awaitedAnswers() (answers []int) {
	for _, question := range b.questions {
		if !b.isRunning(question) || slices.ContainsFunc(b.facts[question].answers, func(a int) bool { return b.player.Check(a) == core.Accepted }) && b.Goal == nil {
			continue
		}
		if answer := b.chooseAnswer(question); answer != none && b.player.Check(answer) == core.CannotAfford {
			answers = append(answers, answer)
		}
	}
	return answers
}

func (b *bot) watchQuestions() {
	for _, question := range b.questions {
		if !b.isRunning(question) {
			b.watch(b.game.Holds(reading(formula.Own, question)))
		}
	}
	for _, answer := range b.awaitedAnswers() {
		b.watch(b.game.Possible(answer))
	}
}

// isClaim reports whether an action is a reward that is there to take: free, instant, and locked again by being taken.
func (s *survey) isClaim(action int) bool {
	e := &s.entries[action]
	if e.IsTimed() || len(e.Cost) > 0 {
		return false
	}
	return slices.ContainsFunc(s.readThroughValues(nil, e.Requires), func(read int) bool {
		changes := func(a registry.Amount) bool { return a.Of.Index == read }
		return read == action || slices.ContainsFunc(slices.Concat(e.Sets, e.Takes), changes) ||
			slices.ContainsFunc(slices.Concat(e.Stops, e.Clears), func(ended registry.Ref) bool { return ended.Index == read })
	})
}

// readThroughValues appends the entries that a formula reads, itself or by way of values.
func (s *survey) readThroughValues(read []int, f *registry.Formula) []int {
	f.Readings(func(node *formula.Expr) {
		if entry := node.Reading.Index; !slices.Contains(read, entry) {
			read = s.readThroughValues(append(read, entry), s.entries[entry].Formula)
		}
	})
	return read
}

// claimRewards takes each that is ready.
func (b *bot) claimRewards() {
	for _, claim := range b.claims {
		if b.player.Check(claim) == core.Accepted {
			b.apply(claim, one)
		}
	}
}

// far is the nearness of what the goal does not depend on.
const far = math.MaxInt32

// nearnessTo counts for each entry the steps from a goal back to it, through conditions and through what sets or gains what they read.
func (s *survey) nearnessTo(goal *registry.Formula) []int {
	nearness := slices.Repeat([]int{far}, len(s.entries))
	var queue []int
	reach := func(entry, steps int) {
		if nearness[entry] == far {
			nearness[entry], queue = steps, append(queue, entry)
		}
	}
	var read func(e *formula.Expr, steps int)
	read = func(e *formula.Expr, steps int) {
		switch {
		case e.Op == formula.Read && e.Reading.Measure.NamesEntry():
			reach(e.Reading.Index, steps)
		case e.Op == formula.Not, e.Op == formula.Equal && e.Args[1].Op == formula.Number && e.Args[1].Value.IsZero():
			// What must not happen is not sought.
		default:
			for _, arg := range e.Args {
				read(arg, steps)
			}
		}
	}
	if goal != nil {
		read(goal.Expr, 0)
	}
	for next := 0; next < len(queue); next++ {
		entry := queue[next]
		e, steps := &s.entries[entry], nearness[entry]+1
		for _, f := range []*registry.Formula{e.Requires, e.When, e.Formula} {
			if f != nil {
				read(f.Expr, steps)
			}
		}
		for _, source := range slices.Concat(s.facts[entry].setters, s.facts[entry].givers) {
			reach(source, steps)
		}
	}
	return nearness
}
