// Package explain says why a number is what it is: its base, and what each
// effect does to it. It is pure, and reads a player only through formulas.
package explain

import (
	"strings"

	"example.com/tickless/engine/registry"
)

// Part is a sort of number that an entry has.
type Part uint8

// The parts. Rate is rate(q): what all generators make of a quantity.
const (
	Value Part = iota
	Rate
	Cap
	Price
	Production
	Consumption
	Gain
	Take
	Sale
	Duration
)

var partNames = [...]string{"value", "rate", "cap", "cost", "produces", "consumes", "gain", "takes", "sells", "duration"}

// String is the part's name in a game's source, where it has one.
func (p Part) String() string { return partNames[p] }

// Keyed reports whether an entry has one such number for each of several quantities.
func (p Part) Keyed() bool { return p >= Price && p <= Sale }

// Number names one number of a game. Entries are places in the registry's Entries.
type Number struct {
	Entry int
	Part  Part
	// Of is the quantity of a keyed part.
	Of int
	// Outcome and Roll count from 1, for what one of an action's outcomes or rolls gains or takes.
	Outcome, Roll int
}

// IsByChance reports whether the number belongs to an outcome or a roll.
func (n Number) IsByChance() bool { return n.Outcome+n.Roll > 0 }

// amounts returns the list in which a keyed number, other than a price, is written.
func (n Number) amounts(e *registry.Entry) []registry.Amount {
	result := registry.Outcome{Gain: e.Gain, Takes: e.Takes}
	if n.Outcome > 0 {
		result = e.Outcomes[n.Outcome-1]
	} else if n.Roll > 0 {
		result = e.Rolls[n.Roll-1]
	}
	return [...][]registry.Amount{Production: e.Produces, Consumption: e.Consumes, Gain: result.Gain, Take: result.Takes, Sale: e.Sells}[n.Part]
}

// Explainer explains the numbers of one game. It is immutable, and shared by all players.
type Explainer struct {
	game       *registry.Game
	effects    map[registry.Target][]registry.OwnedEffect
	producers  map[int][]Number
	paths      map[*registry.Formula]registry.Path
	explicable map[Number]bool
}

// New prepares a linked game.
func New(game *registry.Game) *Explainer {
	x := &Explainer{game: game, effects: game.EffectsByTarget(), producers: map[int][]Number{}, paths: map[*registry.Formula]registry.Path{}}
	for path, f := range game.Formulas() {
		x.paths[f] = path
	}
	for i := range game.Entries {
		for _, n := range x.appendKeyed(nil, Number{Entry: i}, Production) {
			x.producers[n.Of] = append(x.producers[n.Of], n)
		}
	}
	x.explicable = map[Number]bool{}
	for i := range game.Entries {
		for _, n := range x.Numbers(i) {
			x.explicable[n] = true
		}
	}
	return x
}

// Numbers lists the numbers of an entry that can be explained.
func (x *Explainer) Numbers(entry int) []Number {
	e := &x.game.Entries[entry]
	var all []Number
	single := func(part Part, there bool) {
		if there {
			all = append(all, Number{Entry: entry, Part: part})
		}
	}
	single(Value, e.Kind == registry.Value)
	single(Rate, e.Kind == registry.Resource && e.Form == registry.Plain || len(x.producers[entry]) > 0)
	single(Cap, e.Cap != nil)
	for _, price := range e.Cost {
		all = append(all, Number{Entry: entry, Part: Price, Of: price.Of.Index})
	}
	all = x.appendKeyed(all, Number{Entry: entry}, Production, Consumption, Gain, Take, Sale)
	for i := range e.Outcomes {
		all = x.appendKeyed(all, Number{Entry: entry, Outcome: i + 1}, Gain, Take)
	}
	for i := range e.Rolls {
		all = x.appendKeyed(all, Number{Entry: entry, Roll: i + 1}, Gain, Take)
	}
	single(Duration, e.Duration != nil)
	return all
}

func (x *Explainer) appendKeyed(all []Number, n Number, parts ...Part) []Number {
	for _, n.Part = range parts {
		for _, amount := range n.amounts(&x.game.Entries[n.Entry]) {
			n.Of = amount.Of.Index
			all = append(all, n)
		}
	}
	return all
}

// Name is how a designer asks for a number: "gold.cap", "mine.produces.gold".
func (x *Explainer) Name(n Number) string {
	path := registry.Path(strings.Split(x.game.Entries[n.Entry].ID, "."))
	if n.Outcome > 0 {
		path = path.To("outcomes").At(n.Outcome - 1)
	} else if n.Roll > 0 {
		path = path.To("rolls").At(n.Roll - 1)
	}
	if n.Part != Value {
		path = path.To(n.Part.String())
	}
	if n.Part.Keyed() {
		path = path.To(x.game.Entries[n.Of].ID)
	}
	return path.String()
}
