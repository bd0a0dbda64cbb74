// Package tabledef is the language in which a designer defines a shared table: its types, and
// the checks that link them. The registry calls Link, and the package table plays the result.
package tabledef

import (
	"iter"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/linking"
)

// The types that a table shares with its game.
type (
	// Path is a place in a game, in the designer's words.
	Path = linking.Path
	// Ref names a part of a table, or an entry of the game.
	Ref = linking.Ref
	// Formula is a formula, a plain number or a condition.
	Formula = linking.Formula
)

// The limits on a table.
const (
	MaxSeats = 32
	// MaxBuyIn keeps all sums of chips far inside an int64.
	MaxBuyIn int64 = 1e15
	// MaxCards is the size of one deck.
	MaxCards      = 1024
	MaxRanks      = 32
	MaxSuits      = 16
	MaxHandSize   = 9
	MaxCategories = 64
	// MaxParts bounds each list in a table: its variables, its phases, the steps of a move, and so on.
	MaxParts = 200
	// MaxOperations bounds all of a table's values together, and each of its other formulas.
	// A value is worked out once for a seat until something changes, so this bounds the cost and depth of any reading.
	MaxOperations = 10_000
	// MaxCardOperations bounds all the values that go over cards together, each as if its zone held the whole deck.
	MaxCardOperations = 100_000
)

// End is the phase that ends a round. It is never declared.
const End = "end"

// Label is what every part of a table has, for players to see. It has no effect on play.
type Label struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Meta        string `json:"meta,omitempty"`
}

// Table is a game that several players sit down to. Its lists are in the order declared.
// Its formulas read its own parts and the table's words, and nothing of a player.
type Table struct {
	Label
	// Stake is the resource that chips are made of.
	Stake Ref `json:"stake"`
	// Requires is the one formula that reads the player, who must meet it to sit down.
	Requires *Formula `json:"requires,omitzero"`
	// A round begins once Seats.Min are ready, which takes a stack of Stay.
	Seats Range `json:"seats"`
	BuyIn Range `json:"buyIn"`
	Stay  int64 `json:"stay"`
	// Rounds is how many are played before it closes, or 0 for no end.
	Rounds int64 `json:"rounds,omitzero"`
	// Misses is how many deadlines in a row a player may miss before they are taken to have left.
	Misses int64 `json:"misses"`
	// Pause comes before each round. Idle is how long it waits for enough players. After an outage longer than Outage, it closes.
	Pause  linking.Millis `json:"pause"`
	Idle   linking.Millis `json:"idle"`
	Outage linking.Millis `json:"outage"`
	// SitOut is how long a player may keep a seat without being dealt in. With 0, nobody can sit out.
	SitOut linking.Millis `json:"sitOut,omitzero"`

	// Variables are the table's, and then those of each seat.
	Variables []Variable `json:"variables,omitempty"`
	Values    []Value    `json:"values,omitempty"`
	Decks     []Deck     `json:"decks,omitempty"`
	Zones     []Zone     `json:"zones,omitempty"`
	Rankings  []Ranking  `json:"rankings,omitempty"`
	Moves     []Move     `json:"moves,omitempty"`
	// Phases begin with the first of a round.
	Phases []Phase `json:"phases"`

	// Rules is set on linking. It is a hash of all but the names, descriptions and metas, and Requires.
	// A table in play survives a change of content that keeps it.
	Rules linking.Hash `json:"-"`
	// formulas lists all that linking has found, except Requires.
	formulas []placedFormula
}

// Range holds both of its ends.
type Range struct {
	Min int64 `json:"min"`
	Max int64 `json:"max"`
}

// Sight is who may see something.
type Sight uint8

// The sights, from the narrowest. Only what belongs to a seat has an owner.
const (
	SeenByNobody Sight = iota
	SeenByOwner
	SeenByAll
)

// Variable is a number that steps set.
type Variable struct {
	Label
	PerSeat bool            `json:"perSeat,omitzero"`
	Start   decimal.Decimal `json:"start,omitzero"`
	// Lasts keeps it from going back to Start as each round begins.
	Lasts bool  `json:"lasts,omitzero"`
	Seen  Sight `json:"seen"`
	// Displayed says that it has a name of its own, and so is sent to those who may see it.
	Displayed bool `json:"displayed,omitzero"`
}

// Gathering is how a value is made from its formula.
type Gathering uint8

// The gatherings. All but the first read the formula at each seat that is playing,
// or at each card of a zone, and give 0 if none counts.
const (
	// GatherNothing is the formula itself. It belongs to a seat if the formula reads one.
	GatherNothing Gathering = iota
	GatherCount
	GatherSum
	GatherHighest
	GatherLowest
	// GatherNext is the first seat or place after After, going round to that one, at which the formula holds.
	GatherNext
)

// Value is a named formula of a table.
type Value struct {
	Label
	Gathers Gathering `json:"gathers,omitzero"`
	Formula *Formula  `json:"formula"`
	// Over, if set, is the zone whose cards are gathered in place of the seats.
	Over Ref `json:"over,omitzero"`
	// Among, if set, says which of them a sum, a highest or a lowest counts.
	Among     *Formula `json:"among,omitzero"`
	After     *Formula `json:"after,omitzero"`
	Displayed bool     `json:"displayed,omitzero"`

	// PerSeat and Seen are set on linking, from what it reads.
	PerSeat bool  `json:"-"`
	Seen    Sight `json:"-"`
}

// Deck has Copies of each rank in each suit. A card's name is its rank's and then its suit's.
type Deck struct {
	Label
	// Ranks are from the lowest.
	Ranks []string `json:"ranks"`
	// Suits is a single empty name for a deck without any.
	Suits  []string `json:"suits"`
	Copies int64    `json:"copies"`
}

// Zone holds cards of one deck. It is emptied as each round begins. Its id reads how many it holds, which is no secret.
type Zone struct {
	Label
	Deck    Ref   `json:"deck"`
	PerSeat bool  `json:"perSeat,omitzero"`
	Seen    Sight `json:"seen"`
}

// Ranking scores the best hand of up to Size cards among some zones of one deck. Its id reads the score.
type Ranking struct {
	Label
	Zones []Ref `json:"zones"`
	Size  int64 `json:"size"`
	// Wraps lets the highest rank also begin a run, as its lowest card.
	Wraps bool `json:"wraps,omitzero"`
	// Categories are from the best. The last asks for nothing.
	Categories []Category `json:"categories"`

	// PerSeat and Seen are set on linking, from its zones.
	PerSeat bool  `json:"-"`
	Seen    Sight `json:"-"`
}

// Category is a kind of hand. Within it, hands compare by the ranks of their sets, and then of their other cards.
type Category struct {
	Name string `json:"name"`
	// Sets are the sizes of groups of one rank, from the largest.
	Sets []int64 `json:"sets,omitempty"`
	// Run asks for a whole hand of consecutive ranks, and Suited for one of a single suit.
	Run    bool `json:"run,omitzero"`
	Suited bool `json:"suited,omitzero"`
}

// Move is what a seat may do on its turn.
type Move struct {
	Label
	Requires *Formula `json:"requires,omitzero"`
	// Min and Max are set together, for a move with an amount.
	Min *Formula `json:"min,omitzero"`
	Max *Formula `json:"max,omitzero"`
	// Secret hides from others which move was made, and its amount.
	Secret bool   `json:"secret,omitzero"`
	Do     []Step `json:"do,omitempty"`
}

// Phase does its steps, gives its turns, waits, and goes on to the next.
type Phase struct {
	Label
	Do   []Step         `json:"do,omitempty"`
	Turn *Turn          `json:"turn,omitzero"`
	Wait linking.Millis `json:"wait,omitzero"`
	// Next is tried in order. The last has no condition.
	Next []Exit `json:"next"`
}

// Turn says who moves in a phase. The phase's turns are over when Who holds at no seat.
type Turn struct {
	Who *Formula `json:"who"`
	// After is the seat after which the first mover is looked for. Each later one is looked for after the last.
	After *Formula `json:"after,omitzero"`
	// Together gives one turn to all at which Who holds, and each moves once.
	Together bool           `json:"together,omitzero"`
	Moves    []Ref          `json:"moves"`
	Deadline linking.Millis `json:"deadline"`
	// Default is tried in order for a seat that misses the deadline or has left, each with its least amount.
	Default []Ref `json:"default"`
}

// Exit leads to a phase. For End, To.Index is len(Table.Phases).
type Exit struct {
	When *Formula `json:"when,omitzero"`
	To   Ref      `json:"to"`
}

// Verb is what a step does.
type Verb uint8

// The verbs. Chips are whole: an amount is rounded down, and limited to what is there.
const (
	// SetVerb reads all of Sets, and then writes them.
	SetVerb Verb = iota
	// StakeVerb moves Amount from the seat's stack to the pot.
	StakeVerb
	// SpendVerb has the seat pay Amount from its stack, for good, if the round reaches its end.
	SpendVerb
	// GainVerb gives the seat's player the quantities in Sets, if the round reaches its end.
	GainVerb
	// DealVerb moves Amount cards to the zone Of: from the zone From, starting at place At, or else at random from the deck.
	DealVerb
	// ShowVerb lets all see the zone Of until it is emptied, or the variable Of until a secret move may have set it.
	ShowVerb
	// AwardVerb gives each layer of the pot to the highest Amount among those at which Among holds
	// and who put in that much. Odd chips go one each to the winners that come first after the seat After.
	AwardVerb
)

// Step is one step of a phase or a move. In a move it is about the mover, unless it has Each.
type Step struct {
	Verb Verb `json:"verb"`
	// Each makes the step happen, in order, at every playing seat where it holds. The seats are all chosen before any is changed.
	Each *Formula `json:"each,omitzero"`
	// When, if set, must hold for it to happen at all. It is read first, and once.
	When   *Formula `json:"when,omitzero"`
	Amount *Formula `json:"amount,omitzero"`
	// Sets name variables or, for GainVerb, places in Game.Entries.
	Sets  []linking.Amount `json:"sets,omitempty"`
	Of    Ref              `json:"of,omitzero"`
	From  Ref              `json:"from,omitzero"`
	At    *Formula         `json:"at,omitzero"`
	Among *Formula         `json:"among,omitzero"`
	After *Formula         `json:"after,omitzero"`
	// Dead chips are staked for the main pot, and are no part of what the others must match.
	Dead bool `json:"dead,omitzero"`
	// Reveal is a seat's zone or variable that an award shows. Going round from the seat First,
	// each seat that could win a pot shows it, unless one before it has beaten it.
	Reveal Ref      `json:"reveal,omitzero"`
	First  *Formula `json:"first,omitzero"`
}

// Path is where the table is declared.
func (t *Table) Path() Path { return Path{"tables", t.ID} }

// Steps walks those of the table's moves and phases, with the path of each.
func (t *Table) Steps() iter.Seq2[Path, *Step] {
	return func(yield func(Path, *Step) bool) {
		more := true
		walk := func(path Path, steps []Step) {
			for i := range steps {
				more = more && yield(path.To("do").At(i), &steps[i])
			}
		}
		for _, move := range t.Moves {
			walk(t.Path().To("moves", move.ID), move.Do)
		}
		for _, phase := range t.Phases {
			walk(t.Path().To("phases", phase.ID), phase.Do)
		}
	}
}

// Prizes walks what the table's steps may give players, with the path of each.
func (t *Table) Prizes() iter.Seq2[Path, linking.Amount] {
	return func(yield func(Path, linking.Amount) bool) {
		for path, step := range t.Steps() {
			for _, prize := range step.Sets {
				if step.Verb == GainVerb && !yield(path.To("gain", prize.Of.ID), prize) {
					return
				}
			}
		}
	}
}
