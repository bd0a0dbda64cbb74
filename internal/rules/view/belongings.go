package view

import (
	"slices"

	"example.com/tickless/engine/core"
)

// This file tells of the bag, the queue and the log.

func (v *Viewer) tellBag(view *View) {
	used, size, limited := v.player.Bag()
	if bag := (Bag{used, size}); limited && (view.Game != nil || bag != v.bag) {
		v.bag, view.Bag = bag, new(bag)
	}
}

func (v *Viewer) tellQueue(view *View) {
	game := v.player.Game().Registry()
	jobs, size := v.player.Queue()
	if game.QueueSize == nil || view.Game == nil && size == v.queueSize && slices.Equal(jobs, v.jobs) && !v.isAnyGone(view, jobs) {
		return
	}
	v.jobs, v.queueSize, view.Queue = jobs, size, &Queue{Size: size}
	for _, job := range jobs {
		view.Queue.Jobs = append(view.Queue.Jobs, Job{game.Entries[job.Action].ID, job.Left})
		v.name(view, job.Action)
	}
}

// isAnyGone reports whether a job's action has just left the view, and so has to be named.
func (v *Viewer) isAnyGone(view *View, jobs []core.Job) bool {
	entries := v.player.Game().Registry().Entries
	return slices.ContainsFunc(jobs, func(job core.Job) bool { return slices.Contains(view.Gone, entries[job.Action].ID) })
}

func (v *Viewer) tellLog(view *View) {
	said := v.player.LinesSaid()
	if said == v.linesSaid {
		return
	}
	game := v.player.Game().Registry()
	for _, line := range v.player.Log(v.linesSaid) {
		wording := line.Text.Wording()
		view.Log = append(view.Log, Line{line.Line, wording.Shown(), line.Numbers, line.Turn, line.Times})
		translate(view, game, wording)
	}
	v.linesSaid, v.news = said, true
}
