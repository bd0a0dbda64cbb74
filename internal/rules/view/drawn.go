package view

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
)

// AmountsOf returns changes by their ids.
func AmountsOf(changes []core.Change) (amounts Amounts) {
	for _, change := range changes {
		put(&amounts, change.ID, change.By)
	}
	return amounts
}

// DrawnOf returns draws as a client is told of them.
func DrawnOf(d *core.Drawn) *Drawn {
	return &Drawn{Count: d.Count, Gain: AmountsOf(d.Gain), Spilled: AmountsOf(d.Spilled), Taken: AmountsOf(d.Taken), Starts: AmountsOf(d.Starts)}
}

// Answers says that clients will be told of a command's draws after the next view, which then names their items.
func (v *Viewer) Answers(drawn *core.Drawn) { v.answered = append(v.answered, drawn) }

// tellDraws leaves out what was drawn before anyone watched, and by actions that clients know nothing of. They know of all that happens in a fight.
func (v *Viewer) tellDraws(view *View) {
	game := v.player.Game().Registry()
	for _, drawn := range v.player.TakeDraws() {
		entry, _ := game.Find(drawn.Action)
		switch e := &game.Entries[entry]; {
		case view.Game != nil:
		case e.IsBlow():
			tellBlows(view, game, &drawn)
		case v.states[entry] != sent{} || slices.Contains(view.Gone, e.ID) || e.IsFight() || e.Form == registry.FightPart:
			told := DrawnOf(&drawn)
			told.Result = resultOf(e)
			put(&view.Drawn, e.ID, told)
			v.name(view, entry)
			v.nameItems(view, &drawn)
		}
	}
	for _, drawn := range v.answered {
		v.nameItems(view, drawn)
	}
	v.answered = nil
}

func resultOf(action *registry.Entry) string {
	switch {
	case action.IsFight():
		return "won"
	case action.Form == registry.FightPart:
		return "lost"
	default:
		return ""
	}
}

func (v *Viewer) nameItems(view *View, drawn *core.Drawn) {
	game := v.player.Game().Registry()
	for _, change := range slices.Concat(drawn.Gain, drawn.Spilled, drawn.Taken) {
		if entry, known := game.Find(change.ID); known { // A resent command's answer may be from other content.
			v.name(view, entry)
		}
	}
}

// name gives the name of an entry that clients hear of, unless it is in view.
func (v *Viewer) name(view *View, entry int) {
	game := v.player.Game().Registry()
	if e := &game.Entries[entry]; v.states[entry] == (sent{}) {
		put(&view.Names, e.ID, e.Name)
		translateName(view, game, e.Name)
	}
}
