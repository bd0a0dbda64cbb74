package view

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Prize is what a leaderboard gives as a period ends. A player gets the first that their rank reaches.
type Prize struct {
	// It has either the last Rank that wins it, or the Share of the board that does.
	Rank  int64           `json:"rank,omitzero"`
	Share decimal.Decimal `json:"share,omitzero"`
	Gifts []Gift          `json:"gifts"`
}

// Gift is one part of what a letter or a prize brings.
type Gift struct {
	ID     string          `json:"id"`
	Name   string          `json:"name"`
	Amount decimal.Decimal `json:"amount"`
}

// Gifts describes amounts of a game that are plain numbers.
func Gifts(game *registry.Game, amounts []registry.Amount) (gifts []Gift) {
	for _, amount := range amounts {
		gifts = append(gifts, Gift{amount.Of.ID, game.Entries[amount.Of.Index].Name, amount.Formula.Expr.Value})
	}
	return gifts
}

func describePrizes(game *registry.Game, b *registry.Leaderboard) (prizes []Prize) {
	for _, p := range b.Prizes {
		prizes = append(prizes, Prize{p.Rank, p.Share, Gifts(game, p.Gain)})
	}
	return prizes
}
