package table

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"example.com/tickless/internal/rules/spelling"
	"example.com/tickless/internal/rules/tabledef"
)

// card is a place in a deck, which is ordered by copy, then by suit, then by rank. Saved tables hold these numbers.
type card uint16

func (c card) face(deck *tabledef.Deck) (rank, suit uint32) {
	ranks := uint32(len(deck.Ranks))
	return uint32(c) % ranks, uint32(c) / ranks % uint32(len(deck.Suits))
}

func (c card) name(deck *tabledef.Deck) string {
	rank, suit := c.face(deck)
	return deck.Ranks[rank] + deck.Suits[suit]
}

func (t *Table) deal(step *tabledef.Step, s *seat, amount int64) {
	to := t.zoneAt(step.Of.Index, s)
	count := int(whole(t.evaluate(step.Amount, s, amount), tabledef.MaxCards))
	if step.From.IsZero() {
		t.drawInto(to, t.rules.Zones[step.Of.Index].Deck.Index, count)
	} else if place := whole(t.evaluate(step.At, s, amount), tabledef.MaxCards+1); !t.failed() {
		from := t.zoneAt(step.From.Index, s)
		first := min(max(int(place)-1, 0), len(from.cards))
		last := min(first+count, len(from.cards))
		to.cards = append(to.cards, from.cards[first:last]...)
		from.cards = slices.Delete(from.cards, first, last)
		from.shown = from.shown && len(from.cards) > 0
	}
	t.cardChanges++
}

// drawInto takes each card uniformly from those that are in no zone, so no order of a deck is ever stored.
func (t *Table) drawInto(to *zone, deck, count int) {
	var buffer [tabledef.MaxCards]card
	left := t.undealt(deck, buffer[:0])
	t.work += len(left)
	for ; count > 0 && len(left) > 0 && !t.failed(); count-- {
		i, fixed := t.nextFixed(&t.rules.Decks[deck], left)
		if !fixed {
			i = t.draw(len(left))
		}
		to.cards = append(to.cards, left[i])
		left = slices.Delete(left, i, i+1)
	}
}

// undealt appends the cards of a deck that are in no zone, in order.
func (t *Table) undealt(deck int, left []card) []card {
	var dealt [tabledef.MaxCards]bool
	t.eachCard(deck, func(c card) { dealt[c] = true })
	for c := range card(t.rules.Decks[deck].Size()) {
		if !dealt[c] {
			left = append(left, c)
		}
	}
	return left
}

// eachCard visits the cards of a deck that are in a zone.
func (t *Table) eachCard(deck int, visit func(card)) {
	for i := range t.rules.Zones {
		if t.rules.Zones[i].Deck.Index != deck {
			continue
		}
		for _, c := range t.common.zones[i].cards {
			visit(c)
		}
		for s := range t.inView {
			for _, c := range s.zones[i].cards {
				visit(c)
			}
		}
	}
}

// draw returns a number below n, each as likely as any other. Stored games replay only while this stays as it is.
func (t *Table) draw(n int) int {
	var input [len(t.seed) + 16]byte
	copy(input[:], t.seed[:])
	binary.BigEndian.PutUint64(input[len(t.seed):], uint64(t.number))
	for {
		binary.BigEndian.PutUint64(input[len(t.seed)+8:], uint64(t.draws))
		t.draws++
		t.work += 16
		sum := sha256.Sum256(input[:])
		// The lowest 2^64 mod n numbers would favour some results.
		if x := binary.BigEndian.Uint64(sum[:]); x >= -uint64(n)%uint64(n) {
			return int(x % uint64(n))
		}
	}
}

// FixDeck names the next cards to be drawn, for a test. Each deck draws the named cards that
// belong to it, in order. Drawing one that is already in a zone is a fault.
func (t *Table) FixDeck(cards []string) error {
	var known []string
	for i := range t.rules.Decks {
		known = append(known, cardNames(&t.rules.Decks[i])...)
	}
	for _, name := range cards {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no deck of this table has a card %q%s", name, spelling.Hint(name, known))
		}
	}
	t.fixed = slices.Clone(cards)
	return nil
}

func cardNames(deck *tabledef.Deck) (names []string) {
	for c := range card(len(deck.Ranks) * len(deck.Suits)) {
		names = append(names, c.name(deck))
	}
	return names
}

// nextFixed finds, among the cards that are left of a deck, the one that a test wants next.
func (t *Table) nextFixed(deck *tabledef.Deck, left []card) (int, bool) {
	for i, name := range t.fixed {
		if !slices.Contains(cardNames(deck), name) {
			continue
		}
		t.fixed = slices.Delete(t.fixed, i, i+1)
		place := slices.IndexFunc(left, func(c card) bool { return c.name(deck) == name })
		if place < 0 {
			t.fail(t.rules.Path().To("decks", deck.ID), fmt.Sprintf("the fixed card %q has been dealt already", name))
		}
		return place, place >= 0
	}
	return 0, false
}
