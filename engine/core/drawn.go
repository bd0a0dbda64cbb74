package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// This file tells what was drawn. None of it is state.

// Drawn is what some draws of one action brought, on top of what it is sure to gain. It leaves out the quantities that are not in view, other than items.
// For a win or a defeat in a fight it holds the sure amounts too.
type Drawn struct {
	// Action is its id, and Count how many draws there were.
	Action string
	Count  decimal.Decimal
	// Gain is what was received, and Spilled what did not fit under a cap. Starts counts the starts of buffs.
	Gain, Spilled, Starts []Change
	// Taken is what was lost to `takes`.
	Taken []Change
}

func addTo(changes []Change, id string, by decimal.Decimal) []Change {
	switch i := slices.IndexFunc(changes, func(c Change) bool { return c.ID == id }); {
	case by.IsZero():
	case i < 0:
		return append(changes, Change{id, by})
	default:
		changes[i].By = changes[i].By.Add(by)
	}
	return changes
}

func (d *Drawn) win(id string, kept, spilled decimal.Decimal) {
	d.Gain, d.Spilled = addTo(d.Gain, id, kept), addTo(d.Spilled, id, spilled)
}

func (d *Drawn) add(more *Drawn) {
	merge := func(into *[]Change, changes []Change) {
		for _, c := range changes {
			*into = addTo(*into, c.ID, c.By)
		}
	}
	d.Count = d.Count.Add(more.Count)
	merge(&d.Gain, more.Gain)
	merge(&d.Spilled, more.Spilled)
	merge(&d.Starts, more.Starts)
	merge(&d.Taken, more.Taken)
}

// tellsAll reports whether an action's sure amounts are told with its draws. No command's answer tells of a fight's loot or of a defeat.
func (p *Player) tellsAll(a *rules.Action) bool {
	return p.hearsDraws && (a.IsFight || p.rules.Entries[a.Entry].Form == registry.FightPart)
}

// startDrawing notes a completion that has drawn some results, and reports whether anyone will be told of it.
func (p *Player) startDrawing(a *rules.Action, drawn []readResult) (told bool) {
	if p.rehearsing || !p.byPlayer && !p.partOfCommand && !p.hearsDraws {
		return false
	}
	if p.drawing == nil {
		p.drawing = &Drawn{Action: p.rules.Entries[a.Entry].ID}
	}
	p.drawing.Count = p.drawing.Count.Add(decimal.One)
	for _, r := range drawn {
		for _, buff := range r.Starts {
			p.drawing.Starts = addTo(p.drawing.Starts, p.rules.Entries[buff.Entry].ID, decimal.One)
		}
	}
	return true
}

// joinsCommand reports whether a reaction to an attempt is part of a command. Its action is then one that the player can only set off, as a ten-pull sets off pulls.
func (p *Player) joinsCommand(a *rules.Automation, outer *attempt) bool {
	if a.Action == nil || !outer.byPlayer && !outer.partOfCommand {
		return false
	}
	e := p.rules.Entries[a.Action.Entry]
	return e.NotManual && e.Form == registry.Plain
}

// join adds a reaction's draws to those of the attempt that set it off.
func (p *Player) join(drawn *Drawn) {
	if drawn == nil {
		return
	}
	if p.drawing == nil {
		p.drawing = &Drawn{}
	}
	p.drawing.add(drawn)
}

// answerWith returns what a command's answer tells of its draws. It does not give away a reaction that has brought nothing in view.
func (p *Player) answerWith(drawn *Drawn, c *Command) *Drawn {
	p.conceal(drawn)
	e := p.target(c)
	isBlank := len(drawn.Gain)+len(drawn.Spilled)+len(drawn.Starts)+len(drawn.Taken) == 0
	if isBlank && !e.ShowsOdds && (e.Action == nil || !e.Action.Draws.Exists()) {
		return nil
	}
	drawn.Action = c.Target
	return drawn
}

// takeDrawing returns the draws of the attempt that has just ended, or nil.
func (p *Player) takeDrawing() *Drawn {
	drawn := p.drawing
	p.drawing = nil
	return drawn
}

// hear keeps draws that no command has made, if there were any, for TakeDraws. Within an attempt they wait for its end.
func (p *Player) hear(drawn *Drawn) {
	switch {
	case drawn == nil:
	case p.ledger.IsOpen():
		drawnBy(&p.drawnAfter, drawn.Action).add(drawn)
	default:
		drawnBy(&p.heard, drawn.Action).add(drawn)
	}
}

func (p *Player) hearAll(all []Drawn) {
	for i := range all {
		p.hear(&all[i])
	}
}

// drawnBy finds an action's draws in a list, and adds them if they are not there.
func drawnBy(list *[]Drawn, action string) *Drawn {
	i := slices.IndexFunc(*list, func(d Drawn) bool { return d.Action == action })
	if i < 0 {
		i, *list = len(*list), append(*list, Drawn{Action: action})
	}
	return &(*list)[i]
}

// hearTallies keeps, for TakeDraws, what the forecast has drawn between the tick on the sheet and a later one.
func (p *Player) hearTallies(ticks int64) {
	if p.hearsDraws {
		p.forecast.TellDraws(p.ticksFromAnchor(), ticks, onlooker{p})
	}
}

func (o onlooker) Drew(a *rules.Action, times decimal.Decimal) {
	o.hear(&Drawn{Action: o.rules.Entries[a.Entry].ID, Count: times})
}

func (o onlooker) Won(a *rules.Action, q *rules.Quantity, kept, spilled decimal.Decimal) {
	drawnBy(&o.heard, o.rules.Entries[a.Entry].ID).win(o.rules.Entries[q.Entry].ID, kept, spilled)
}

// TakeDraws returns what timed actions and automations have drawn in play since the last call. Nothing is kept before the first.
func (p *Player) TakeDraws() []Drawn {
	heard := p.heard
	p.heard, p.hearsDraws = nil, p.absence == nil
	for i := range heard {
		if !p.rules.ByID[heard[i].Action].IsBlow() { // Their damage is told whether or not any health is in view.
			p.conceal(&heard[i])
		}
	}
	return heard
}

// conceal leaves the buffs in, for each is in view while it is active, and the items, which were held or lost for lack of room.
func (p *Player) conceal(drawn *Drawn) {
	inView := func(changes []Change) (shown []Change) {
		for _, c := range changes {
			if e := p.rules.ByID[c.ID]; e.Item != nil || p.shows(e) {
				shown = append(shown, c)
			}
		}
		return shown
	}
	drawn.Gain, drawn.Spilled, drawn.Taken = inView(drawn.Gain), inView(drawn.Spilled), inView(drawn.Taken)
}
