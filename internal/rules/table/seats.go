package table

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/tabledef"
)

// seat is one that is taken.
type seat struct {
	// number counts from 1.
	number int
	player Player
	stack  int64
	// began is its stack as the round began. Staked, spent and prizes count this round only.
	began, staked, spent int64
	// dead is what it has in the pot besides staked, which nobody need match.
	dead   int64
	prizes []core.Change
	// playing stays set after a round, until the next one begins.
	playing, moving, leaving bool
	misses                   int64
	sittingOut               bool
	// keptUntil is when a player who sits out loses the seat, or 0. Only being dealt in clears it.
	keptUntil Millis
	// moved counts its moves in this phase. If there are any, last is the last.
	moved int64
	last  choice
	holdings
}

func (s *seat) inPot() int64 { return s.staked + s.dead }

// choice is a move, by its place in the rules, with its amount or NoAmount.
type choice struct {
	move   int
	amount int64
}

// holdings are the numbers and cards of a seat or of the table. Each list has a place for every part of its kind.
type holdings struct {
	variables []variable
	zones     []zone

	// These are caches, and are not saved.
	values      []cachedValue
	scores      []cachedScore
	shownCaches [2]shownCache
}

type variable struct {
	number decimal.Decimal
	shown  bool
}

type zone struct {
	cards []card
	shown bool
}

func newHoldings(rules *tabledef.Table) holdings {
	h := holdings{
		variables: make([]variable, len(rules.Variables)), zones: make([]zone, len(rules.Zones)),
		values: make([]cachedValue, len(rules.Values)), scores: make([]cachedScore, len(rules.Rankings)),
	}
	for i := range h.variables {
		h.variables[i].number = rules.Variables[i].Start
	}
	return h
}

// resetForRound clears all that does not outlast a round.
func (h *holdings) resetForRound(rules *tabledef.Table) {
	for i := range h.variables {
		h.variables[i].shown = false
		if !rules.Variables[i].Lasts {
			h.variables[i].number = rules.Variables[i].Start
		}
	}
	for i := range h.zones {
		h.zones[i] = zone{cards: h.zones[i].cards[:0]}
	}
}

// holdingsOf returns the holdings of a seat for what belongs to one, and otherwise the table's.
func (t *Table) holdingsOf(perSeat bool, s *seat) *holdings {
	if perSeat {
		return &s.holdings
	}
	return &t.common
}

func (t *Table) zoneAt(place int, s *seat) *zone {
	return &t.holdingsOf(t.rules.Zones[place].PerSeat, s).zones[place]
}

func (t *Table) variableAt(place int, s *seat) *variable {
	return &t.holdingsOf(t.rules.Variables[place].PerSeat, s).variables[place]
}

// taken walks the seats that are taken, in order.
func (t *Table) taken(yield func(*seat) bool) {
	for _, s := range t.seats {
		if s != nil && !yield(s) {
			return
		}
	}
}

// inView walks the seats that are taken, and then those of the departed.
func (t *Table) inView(yield func(*seat) bool) {
	for _, seats := range [...][]*seat{t.seats, t.departed} {
		for _, s := range seats {
			if s != nil && !yield(s) {
				return
			}
		}
	}
}

// dealtIn walks the seats that are playing, in order.
func (t *Table) dealtIn(yield func(*seat) bool) {
	for _, s := range t.seats {
		if s != nil && s.playing && !yield(s) {
			return
		}
	}
}

// firstAfter goes round the seats that are playing, from the one after a number, and returns the first that is wanted, or nil.
func (t *Table) firstAfter(number int, wanted func(*seat) bool) *seat {
	for _, part := range [...][]*seat{t.seats[number:], t.seats[:number]} {
		for _, s := range part {
			if s != nil && s.playing && wanted(s) {
				return s
			}
		}
	}
	return nil
}

// wrapSeat turns any number into a seat's number, by counting round the table. It gives 0 for the last seat.
func (t *Table) wrapSeat(number decimal.Decimal) int { return wrap(number, len(t.seats)) }

func wrap(number decimal.Decimal, places int) int {
	n, _ := number.Floor().Int64()
	return (int(n%int64(places)) + places) % places
}

func (t *Table) seatOf(who Player) *seat {
	for s := range t.taken {
		if s.player == who {
			return s
		}
	}
	return nil
}

// Sits reports whether a player has a seat.
func (t *Table) Sits(who Player) bool { return t.seatOf(who) != nil }

// Stays reports whether a player has a seat, and is not leaving it.
func (t *Table) Stays(who Player) bool {
	s := t.seatOf(who)
	return s != nil && !s.leaving
}

// Seated lists the players in the order of their seats.
func (t *Table) Seated() []Player {
	players := make([]Player, 0, len(t.seats))
	for s := range t.taken {
		players = append(players, s.player)
	}
	return players
}

func (t *Table) inRound(s *seat) bool { return t.status == playing && s.playing }

func (t *Table) newSeat(number int) *seat {
	return &seat{number: number, holdings: newHoldings(t.rules)}
}
