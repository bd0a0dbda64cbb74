package table

import "example.com/tickless/internal/rules/tabledef"

// Card is a place in a deck: by copy, then by suit, then by rank.
type Card = card

// Score ranks some cards, and names their category.
func Score(r *tabledef.Ranking, deck *tabledef.Deck, cards []Card) (int64, string) {
	var h hand
	h.add(deck, cards)
	if score := h.score(r, deck); score > 0 {
		return score, categoryOf(r, score).Name
	}
	return 0, ""
}
