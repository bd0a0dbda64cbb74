package change

import (
	"slices"
	"strings"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// This file finds the losses that come with equipment, the bag, the queue, buffs, questions, options and `clears`.

func (f *finder) sizes() {
	switch before, after := f.Old.BagSize, f.New.BagSize; {
	case after == nil:
	case before == nil:
		f.add(Shrunk, "bag.size", registry.Path{"bag", "size"}, "the bag had no limit, and now holds %s kinds of item", after.Text)
	case f.limits.lower(before.Expr, after.Expr):
		f.add(Shrunk, "bag.size", registry.Path{"bag", "size"}, "the bag is made smaller%s", lowering(before, after))
	}
	switch before, after := f.Old.QueueSize, f.New.QueueSize; {
	case before == nil:
	case after == nil:
		f.add(Removed, "queue.size", registry.Path{"queue"}, "the queue is removed, with the jobs in it")
	case f.limits.lower(before.Expr, after.Expr):
		f.add(Shrunk, "queue.size", registry.Path{"queue", "size"}, "the queue is made shorter%s", lowering(before, after))
	}
}

// slots finds the worn items that would come off, because they have no slot any more or now share one with the items of another.
func (f *finder) slots() {
	cameFrom := map[string][]string{}
	for before, after := range f.pairs {
		if before.Slot != "" && !slices.Contains(cameFrom[after.Slot], before.Slot) {
			cameFrom[after.Slot] = append(cameFrom[after.Slot], before.Slot)
		}
	}
	for before, after := range f.pairs {
		switch key := before.Slot + ".slot"; {
		case before.Slot == "" || before.Slot == after.Slot:
		case after.Slot == "":
			f.add(TakenOff, key, after.Path(), "%s can no longer be worn in the slot %s", after.ID, before.Slot)
		case len(cameFrom[after.Slot]) > 1:
			f.add(TakenOff, key, after.Path().To("slot"), "%s moves from the slot %s to %s, where players may be wearing something else", after.ID, before.Slot, after.Slot)
		}
	}
}

// charges finds the opened items that would have fewer uses left. A save holds only how often
// the item was used in all, so nobody loses any only if the new number is a multiple of the old.
func (f *finder) charges(before, after *registry.Entry) {
	was, is := decimal.Max(before.Charges, decimal.One), decimal.Max(after.Charges, decimal.One)
	if rest, _ := is.Mod(was); !rest.IsZero() {
		f.add(Shrunk, after.ID+".charges", after.Path().To("charges"), "the charges of %s change from %v to %v, so one that is opened may have fewer uses left", after.ID, was, is)
	}
}

// underWay finds what would stop short: an active buff, a round that has been paid for, or a job.
func (f *finder) underWay(before, after *registry.Entry) {
	switch id := after.WrittenID(); {
	case before.Schedule == nil && after.Schedule != nil:
		f.add(Ended, id+".schedule", after.Path().To("schedule"), "%s gains a schedule, so it ends for players who have it now", id)
	case before.IsTimed() && !after.IsTimed() && len(before.Cost) > 0:
		f.add(Ended, id+".duration", after.Path(), "%s becomes instant, so players who are doing it get nothing for what they paid", id)
	case f.Old.QueueSize != nil && f.New.QueueSize != nil && before.Accepts(registry.Queue) && !after.Accepts(registry.Queue):
		f.add(Ended, id+".jobs", after.Path(), "%s can no longer be queued, so its jobs are dropped", id)
	}
}

// answer finds an answer that moves between questions. A save holds only the answers, and takes each to settle the question that has it now.
func (f *finder) answer(before, after *registry.Entry) {
	if before.Form != registry.Answer || after.Form != registry.Answer || f.Heirs[before.Parent.Index] == after.Parent.Index {
		return
	}
	left, joined := f.Heirs[before.Parent.Index], after.Parent.Index
	var results []string
	if f.isAskedOnce(left) {
		results = append(results, "be asked "+f.New.Entries[left].ID+" again")
	}
	// A new question in place of one that is gone is the same question under another id.
	if f.isAskedOnce(joined) && (left != None || f.Origins[joined] != None) {
		results = append(results, "not be asked "+after.Parent.ID)
	}
	if len(results) > 0 {
		f.add(Regrouped, after.ID+".question", after.Path(), "the answer %s moves from %s to %s, so players who gave it would %s",
			after.ID, before.Parent.ID, after.Parent.ID, strings.Join(results, ", and would "))
	}
}

// isAskedOnce reports whether a place in the new game holds a question without `repeat`.
func (f *finder) isAskedOnce(entry int) bool {
	return entry != None && f.New.Entries[entry].Form == registry.Question && !f.New.Entries[entry].Repeat
}

// options finds the choices that would come to mean something else, since a save holds only an option's place.
func (f *finder) options(before, after *registry.Entry) {
	for place, option := range before.Options[:min(len(before.Options), len(after.Options))] {
		moved := slices.Contains(after.Options, option) || slices.Contains(before.Options, after.Options[place])
		if !moved || option == after.Options[place] {
			continue
		}
		what, path := "the options of "+after.ID, after.Path().To("options")
		if after.ID == f.New.Loadouts.ID {
			what, path = "the loadouts", registry.Path{"loadouts"}
		}
		f.add(Reordered, after.ID+".options", path, "%s change places, so players who chose %q would have %q", what, option, after.Options[place])
		return
	}
}

// clears finds what an action comes to clear. One that is new counts only if the game does it for the player.
func (f *finder) clears() {
	automated := map[string]bool{}
	for i := range f.New.Entries {
		if act := f.New.Entries[i].Act; !act.IsZero() {
			automated[f.New.Entries[act.Index].ID] = true
		}
	}
	for i, origin := range f.Origins {
		after := &f.New.Entries[i]
		if len(after.Clears) == 0 || origin == None && !automated[after.ID] && after.Auto == nil {
			continue
		}
		spared := f.sparedBy(origin)
		for place, cleared := range after.Clears {
			if was := f.Origins[cleared.Index]; was != None && spared(was) {
				id := after.WrittenID()
				f.add(Cleared, id+".clears", after.Path().To("clears").At(place), "%s now clears %s", id, cleared.ID)
			}
		}
	}
}

// sparedBy returns a test for the entries that an action of the old game left alone.
func (f *finder) sparedBy(action int) func(entry int) bool {
	if action == None {
		return func(int) bool { return true }
	}
	before, cleared := &f.Old.Entries[action], map[int]bool{}
	for _, ref := range before.Clears {
		cleared[ref.Index] = true
	}
	return func(entry int) bool {
		e := &f.Old.Entries[entry]
		return !cleared[entry] && (before.Resets.IsZero() || before.Resets.Index < e.Layer.Index || e.Keep != nil)
	}
}
