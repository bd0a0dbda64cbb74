package registry

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/spelling"
)

const (
	// Loadout is the id of the setting that picks the set of equipment, in a game that has `loadouts`.
	Loadout = "loadout"
	// MaxLoadouts is the most sets that a game may have.
	MaxLoadouts = 32
	// MaxQueue is the most jobs that a player can line up.
	MaxQueue = 20
	// MaxCharges is the most uses that one item may hold.
	MaxCharges = 1_000_000
)

// Slot is a place in which one item can be worn.
type Slot struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func (l *linker) linkEquipment() {
	for i, slot := range l.Slots {
		if slot.ID == "" || slices.ContainsFunc(l.Slots[:i], func(other Slot) bool { return other.ID == slot.ID }) {
			l.Report(Path{"slots", slot.ID}, "a slot needs an id of its own")
		}
	}
	if l.Loadouts.IsZero() {
		return
	}
	if e := l.resolve(Path{"loadouts"}, &l.Loadouts, Of(Setting)); e != nil && (len(e.Options) == 0 || len(e.Options) > MaxLoadouts) {
		l.Report(Path{"loadouts"}, "a game can have from 1 to %d loadouts", MaxLoadouts)
	}
}

func (l *linker) checkQueue() {
	if l.QueueSize == nil || l.QueueSize.Expr == nil {
		return
	}
	if size, fixed := l.QueueSize.Expr.Fixed(); fixed && decimal.FromInt(MaxQueue).Less(size) {
		l.Report(Path{"queue", "size"}, "a queue holds at most %d jobs", MaxQueue)
	}
}

func (l *linker) checkItem(path Path, e *Entry) {
	var slots []string
	for _, slot := range l.Slots {
		slots = append(slots, slot.ID)
	}
	switch {
	case e.Slot != "" && len(slots) == 0:
		l.Report(path.To("slot"), "unknown slot %q; declare it, as in slots: %[1]s: {}", e.Slot)
	case e.Slot != "" && !slices.Contains(slots, e.Slot):
		l.Report(path.To("slot"), "unknown slot %q%s", e.Slot, spelling.HintOrList(e.Slot, slots))
	case e.Slot == "" && len(e.Effects) > 0:
		l.Report(path.To("effects"), "an item's effects apply while it is worn, so it needs a `slot`; for a potion, let its `use` start a buff")
	case e.Slot == "" && e.Requires != nil:
		l.Report(path.To("requires"), "this says who may wear the item, so it needs a `slot`; to lock its use, put `requires` into its `use`")
	}
	if slices.ContainsFunc(e.Sells, func(price Amount) bool { return price.Of.ID == e.ID }) {
		l.Report(path.To("sells", e.ID), "an item cannot be sold for itself")
	}
	switch charges := e.Charges; {
	case charges.IsZero():
	case !charges.IsWhole() || charges.Sign() < 0 || decimal.FromInt(MaxCharges).Less(charges):
		l.Report(path.To("charges"), "must be a whole number from 1 to %d", MaxCharges)
	case e.Use.IsZero():
		l.Report(path.To("charges"), "only an item with a `use` has charges")
	}
}

// checkFlows keeps items whole: a generator moves a fraction in each tick.
func (l *linker) checkFlows(path Path, flows []Amount) {
	for _, flow := range flows {
		if e := l.linked(flow.Of); e != nil && e.Form == Item {
			l.Report(path.To(e.ID), "%q is an item, so it is whole, and generators work in fractions; use a repeating action, or make it a resource", e.ID)
		}
	}
}

// linkParents comes before all other links, since an item's id stands for its use wherever an action is wanted.
func (l *linker) linkParents() {
	for i := range l.Entries {
		switch e := &l.Entries[i]; e.Form {
		case Item:
			e.Use = Ref{}
		case Answer:
			l.resolve(e.Path(), &e.Parent, Questions)
		case Use:
			item := l.resolve(e.Path(), &e.Parent, Items)
			if item != nil && e.ID != item.ID+UseSuffix {
				l.Report(e.Path(), "the use of an item must be named after it")
			} else if item != nil {
				item.Use = Ref{ID: e.ID, Index: i}
			}
		default:
		}
	}
}
