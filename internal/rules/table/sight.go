package table

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/tabledef"
)

// View returns what all who sit at the table may see, but for its Code. Name may be nil.
// Views share the parts that have not changed, so these must only be read. The table never changes them.
func (t *Table) View(name func(Player) string) *TableView {
	v := &TableView{
		Kind: t.rules.ID, Private: t.private, Status: statusNames[t.status], Voided: t.voided, Round: t.number, Turn: t.turn,
		Pot: decimal.FromInt(t.pot()), Shown: t.shown(nil, tabledef.SeenByAll), Seats: make([]SeatView, 0, t.headcount().seated),
	}
	if timer, ok := t.Timer(); ok {
		v.Due = timer.Due
	}
	if t.status == playing {
		v.Phase = t.phaseRules().ID
	}
	for s := range t.taken {
		v.Seats = append(v.Seats, t.seatView(s, name))
	}
	for _, s := range t.departed {
		v.Departed = append(v.Departed, t.seatView(s, name))
	}
	for _, r := range t.results {
		v.Results = append(v.Results, TableResult{Seat: r.seat, What: outcomeNames[r.what], Amount: r.amount, Pot: r.pot, Of: r.of})
	}
	return v
}

func (t *Table) seatView(s *seat, name func(Player) string) SeatView {
	v := SeatView{
		Seat: s.number, Stack: decimal.FromInt(s.stack), Staked: decimal.FromInt(s.inPot()),
		Playing: s.playing, Moving: s.moving, Leaving: s.leaving, Missed: s.misses,
		Last: t.lastMove(s, tabledef.SeenByAll), Shown: t.shown(s, tabledef.SeenByAll),
	}
	if s.sittingOut {
		v.OutUntil = s.keptUntil
	}
	if name != nil {
		v.Name = name(s.player)
	}
	return v
}

// Own returns what only one player may see, or nil if they do not sit here. It is shared as a View is.
func (t *Table) Own(who Player) *OwnView {
	s := t.seatOf(who)
	if s == nil {
		return nil
	}
	own := &OwnView{Seat: s.number, Last: t.lastMove(s, tabledef.SeenByOwner), Shown: t.shown(s, tabledef.SeenByOwner)}
	if s.moving {
		own.Moves = t.options(s)
	}
	return own
}

func (t *Table) options(s *seat) []MoveOption {
	moves := t.phaseRules().Turn.Moves
	options := make([]MoveOption, 0, len(moves))
	for _, ref := range moves {
		if amounts, refusal := t.allowed(s, &t.rules.Moves[ref.Index]); refusal == core.Accepted {
			options = append(options, t.option(s, &t.rules.Moves[ref.Index], amounts))
		}
	}
	return options
}

func (t *Table) option(s *seat, m *tabledef.Move, amounts tabledef.Range) MoveOption {
	option := MoveOption{Move: m.ID, Min: amountOrNil(amounts.Min), Max: amountOrNil(amounts.Max)}
	if chips := t.price(s, m, amounts.Max); chips > 0 {
		option.AllIn = chips == s.stack
		if amounts.Max == NoAmount {
			option.Chips = amountOrNil(chips)
		}
	}
	return option
}

// price is what a move would take from the stack, or 0 if that cannot be told without playing it or giving a secret away.
func (t *Table) price(s *seat, m *tabledef.Move, amount int64) int64 {
	pays := func(step tabledef.Step) bool {
		return step.Verb == tabledef.StakeVerb || step.Verb == tabledef.SpendVerb
	}
	if len(m.Do) == 0 || !pays(m.Do[0]) || m.Do[0].Each != nil || slices.ContainsFunc(m.Do[1:], pays) {
		return 0
	}
	// A move's steps see the move as already made.
	s.moved, t.changes = s.moved+1, t.changes+1
	defer func() { s.moved, t.changes = s.moved-1, t.changes+1 }()
	r := t.readAt(s)
	r.amount = amount
	happens, chips := r.holds(m.Do[0].When), r.read(m.Do[0].Amount)
	if !happens || r.faulted != nil || r.seen < tabledef.SeenByOwner {
		return 0
	}
	return whole(chips, s.stack)
}

func amountOrNil(amount int64) *decimal.Decimal {
	if amount == NoAmount {
		return nil
	}
	return new(decimal.FromInt(amount))
}

func (t *Table) lastMove(s *seat, to tabledef.Sight) *MoveMade {
	if s.moved == 0 || s.last.move == noMove(t.rules) {
		return nil
	}
	switch m := &t.rules.Moves[s.last.move]; {
	case m.Secret && to == tabledef.SeenByAll:
		return &MoveMade{}
	case !m.Secret && to == tabledef.SeenByOwner:
		return nil
	default:
		return &MoveMade{Move: m.ID, Amount: amountOrNil(s.last.amount)}
	}
}

func (t *Table) seesZone(place int, s *seat) tabledef.Sight {
	if t.zoneAt(place, s).shown {
		return tabledef.SeenByAll
	}
	return t.rules.Zones[place].Seen
}

func (t *Table) seesRanking(place int, s *seat) tabledef.Sight {
	seen := tabledef.SeenByAll
	for _, z := range t.rules.Rankings[place].Zones {
		seen = min(seen, t.seesZone(z.Index, s))
	}
	return seen
}

// shownCache is what was last shown of some holdings, to all or to their owner. Maps are costly, so they are built only after a change.
type shownCache struct {
	shown       *Shown
	numbers     []namedNumber
	cardChanges uint64
}

type namedNumber struct {
	id     string
	number decimal.Decimal
}

// shown returns what everyone may see of a seat, or what only its owner may. A nil seat means the table itself.
func (t *Table) shown(s *seat, to tabledef.Sight) *Shown {
	l := &t.holdingsOf(s != nil, s).shownCaches[to-tabledef.SeenByOwner]
	var buffer [16]namedNumber
	numbers := t.appendNumbers(buffer[:0], s, to)
	sameNumbers := slices.Equal(numbers, l.numbers)
	if sameNumbers && l.cardChanges == t.cardChanges {
		return l.shown
	}
	var next Shown
	if l.shown != nil {
		next = *l.shown
	}
	if !sameNumbers {
		next.Numbers, l.numbers = nil, append(l.numbers[:0], numbers...)
		for _, n := range numbers {
			put(&next.Numbers, n.id, n.number)
		}
	}
	if l.cardChanges != t.cardChanges {
		next.Cards, next.Hands, l.cardChanges = t.cardsShown(s, to), t.handsShown(s, to), t.cardChanges
	}
	l.shown = nil
	if next.Numbers != nil || next.Cards != nil || next.Hands != nil {
		l.shown = new(next)
	}
	return l.shown
}

func put[T any](m *map[string]T, id string, item T) {
	if *m == nil {
		*m = map[string]T{}
	}
	(*m)[id] = item
}

// appendNumbers leaves out a value that faults, and those of a seat that was not dealt in.
func (t *Table) appendNumbers(numbers []namedNumber, s *seat, to tabledef.Sight) []namedNumber {
	for i := range t.rules.Variables {
		if v := &t.rules.Variables[i]; v.Displayed && v.PerSeat == (s != nil) {
			r := t.readAt(s)
			if number := r.variable(i); r.seen == to {
				numbers = append(numbers, namedNumber{v.ID, number})
			}
		}
	}
	for i := range t.rules.Values {
		if v := &t.rules.Values[i]; v.Displayed && v.PerSeat == (s != nil) && (s == nil || s.playing) && v.Seen <= to {
			r := t.readAt(s)
			if number := r.value(i); r.seen == to && r.faulted == nil {
				numbers = append(numbers, namedNumber{v.ID, number})
			}
		}
	}
	return numbers
}

// cardsShown gives a hidden zone's cards as empty names, so that everyone can count them.
func (t *Table) cardsShown(s *seat, to tabledef.Sight) (zones map[string][]string) {
	for i := range t.rules.Zones {
		z := &t.rules.Zones[i]
		if z.PerSeat != (s != nil) {
			continue
		}
		cards, faceUp := t.zoneAt(i, s).cards, t.seesZone(i, s) == to
		if len(cards) == 0 || !faceUp && to == tabledef.SeenByOwner {
			continue
		}
		names := make([]string, len(cards))
		for j := 0; faceUp && j < len(cards); j++ {
			names[j] = cards[j].name(&t.rules.Decks[z.Deck.Index])
		}
		put(&zones, z.ID, names)
	}
	return zones
}

func (t *Table) handsShown(s *seat, to tabledef.Sight) (hands map[string]string) {
	for i := range t.rules.Rankings {
		r := &t.rules.Rankings[i]
		if r.PerSeat != (s != nil) || s != nil && !s.playing || t.seesRanking(i, s) != to {
			continue
		}
		if score := t.scoreAt(i, s); score > 0 {
			put(&hands, r.ID, categoryOf(r, score).Name)
		}
	}
	return hands
}
