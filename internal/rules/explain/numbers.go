// Package explain says why a number is what it is: its base, and what each
// effect does to it. It is pure, and reads a player only through formulas.
package explain

import "example.com/tickless/engine/registry"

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
	Duration
)

var partNames = [...]string{"value", "rate", "cap", "cost", "produces", "consumes", "gain", "duration"}

// String is the part's name in a game's source, where it has one.
func (p Part) String() string { return partNames[p] }

// Keyed reports whether an entry has one such number for each of several quantities.
func (p Part) Keyed() bool { return p >= Price && p <= Gain }

// Number names one number of a game. Entries are places in the registry's Entries.
type Number struct {
	Entry int
	Part  Part
	// Of is the quantity of a keyed part.
	Of int
	// Outcome counts from 1 for the gain of a random outcome.
	Outcome int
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
		for _, n := range appendKeyed(nil, Number{Entry: i, Part: Production}, game.Entries[i].Produces) {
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
	single(Rate, e.Kind == registry.Resource || len(x.producers[entry]) > 0)
	single(Cap, e.Cap != nil)
	for _, price := range e.Cost {
		all = append(all, Number{Entry: entry, Part: Price, Of: price.Of.Index})
	}
	all = appendKeyed(all, Number{Entry: entry, Part: Production}, e.Produces)
	all = appendKeyed(all, Number{Entry: entry, Part: Consumption}, e.Consumes)
	all = appendKeyed(all, Number{Entry: entry, Part: Gain}, e.Gain)
	for i, outcome := range e.Outcomes {
		all = appendKeyed(all, Number{Entry: entry, Part: Gain, Outcome: i + 1}, outcome.Gain)
	}
	single(Duration, e.Duration != nil)
	return all
}

func appendKeyed(all []Number, n Number, amounts []registry.Amount) []Number {
	for _, amount := range amounts {
		n.Of = amount.Of.Index
		all = append(all, n)
	}
	return all
}

// Name is how a designer asks for a number: "gold.cap", "mine.produces.gold".
func (x *Explainer) Name(n Number) string {
	path := registry.Path{x.game.Entries[n.Entry].ID}
	if n.Outcome > 0 {
		path = path.To("outcomes").At(n.Outcome - 1)
	}
	if n.Part != Value {
		path = path.To(n.Part.String())
	}
	if n.Part.Keyed() {
		path = path.To(x.game.Entries[n.Of].ID)
	}
	return path.String()
}
