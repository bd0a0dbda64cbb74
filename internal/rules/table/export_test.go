package table

import "example.com/tickless/engine/registry"

// Card is a place in a deck: by copy, then by suit, then by rank.
type Card = card

// Score ranks some cards, and names their category.
func Score(r *registry.Ranking, deck *registry.Deck, cards []Card) (int64, string) {
	var h hand
	h.add(deck, cards)
	if score := h.score(r, deck); score > 0 {
		return score, categoryOf(r, score).Name
	}
	return 0, ""
}
