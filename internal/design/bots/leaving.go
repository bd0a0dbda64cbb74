package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// clearQueue takes out what is left of the jobs for an absence, the last first.
func (b *bot) clearQueue() {
	jobs, _ := b.player.Queue()
	for place, j := range slices.Backward(jobs) {
		b.player.Apply(core.Command{Op: core.Unqueue, Target: b.entries[j.Action].ID, Value: whole(int64(place + 1))})
	}
	for i := range b.tasks {
		if t := &b.tasks[i]; !t.isIdle() && b.entries[b.recipes[t.recipe].entry].IsFight() && b.isRunning(b.recipes[t.recipe].entry) {
			b.toggle(b.recipes[t.recipe].entry, core.Off)
		}
		b.tasks[i].recipe = none
	}
}

// planAbsence lines up work for so long: the nearest aim if it fits, and then training. Without a queue, it starts the first long job.
func (b *bot) planAbsence(length core.Millis) {
	if len(b.tasks) == 0 {
		return
	}
	_, room := b.player.Queue()
	b.study()
	plan := b.firstBeforeLeaving(length, room)
	plan.jobs = b.queueable(plan.jobs)
	if left := seconds(length).Sub(b.lengthOfJobs(plan.jobs)); left.Sign() > 0 && (room > len(plan.jobs) || room == 0) {
		training := b.training(left)
		training.jobs = b.queueable(training.jobs)
		if room == 0 && b.lengthOfJobs(plan.jobs).Less(left) {
			plan = route{}
		}
		plan = plan.then(training)
	}
	if len(plan.jobs) == 0 {
		return
	}
	b.pursued = plan
	b.lineUp(plan, room)
}

// firstBeforeLeaving is the dungeon that is under way, or the route to the goal, or that to the nearest aim if it fits.
func (b *bot) firstBeforeLeaving(length core.Millis, room int) route {
	for _, t := range b.tasks {
		if !t.isIdle() && b.entries[b.recipes[t.recipe].entry].Form == registry.Dungeon {
			return route{jobs: []job{t.job}, keeps: t.route.keeps}
		}
	}
	for _, r := range b.routes {
		switch {
		case len(r.jobs) == 0:
		case b.goalRoute.exists() || len(r.jobs) < room && r.seconds.Less(seconds(length)):
			return r
		default:
			return route{}
		}
	}
	return route{}
}

// queueable cuts jobs off at the first that needs the player.
func (b *bot) queueable(jobs []job) []job {
	end := slices.IndexFunc(jobs, func(j job) bool { return !b.entries[b.recipes[j.recipe].entry].Accepts(core.Queue) })
	if end < 0 {
		return jobs
	}
	return jobs[:end]
}

func (b *bot) lengthOfJobs(jobs []job) (length number) {
	for _, j := range jobs {
		length = length.Add(j.rounds.Mul(b.terms[j.recipe].seconds))
	}
	return length
}

// training is a route that fills some seconds with experience in the skill whose next level is nearest, or else with savings.
func (b *bot) training(length number) route {
	best, nearest := route{}, unlimited
	for i := range b.aims {
		a := &b.aims[i]
		if a.kind != nextLevel && a.kind != savings {
			continue
		}
		next := b.routeOf(a)
		if !next.seconds.Less(nearest) || len(next.keeps) == 0 {
			continue
		}
		q := next.keeps[len(next.keeps)-1].Entry
		if b.best[q] == none {
			continue
		}
		more := ratio(length, b.unit[q]).Ceil()
		if r := b.gather(q, more, reading(formula.Own, q), b.player.Own(q).Add(more)); r.exists() && len(b.queueable(r.jobs)) > 0 {
			best, nearest = r, next.seconds
		}
	}
	return best
}

// lineUp starts the first job of a plan and queues what fits. The last goes on for as long as it can, unless it is a fight.
func (b *bot) lineUp(plan route, room int) {
	jobs := plan.jobs[:min(len(plan.jobs), max(room, 1))]
	for _, j := range jobs {
		b.makeRoom(j.recipe)
	}
	// There is one set of gear for the whole absence, so fights have the last word.
	b.dress(slices.MaxFunc(jobs, func(x, y job) int { return b.lengthOfJobs([]job{x}).Cmp(b.lengthOfJobs([]job{y})) }).recipe)
	isFight := func(j job) bool { return b.entries[b.recipes[j.recipe].entry].IsFight() }
	for _, j := range jobs {
		if isFight(j) {
			b.prepare(j.recipe)
		}
	}
	if room == 0 {
		if action := b.recipes[jobs[0].recipe].entry; b.isRunning(action) || b.apply(action, one).Refusal == core.Accepted {
			b.assign(jobs[0], plan)
		}
		return
	}
	for i, j := range jobs {
		c := core.Command{Op: core.Queue, Target: b.entries[b.recipes[j.recipe].entry].ID, Count: decimal.Min(j.rounds, decimal.New(1, 12))}
		c.Max = i == len(jobs)-1 && !isFight(j)
		b.player.Apply(c)
	}
	b.check()
}
