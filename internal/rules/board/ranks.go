package board

import "example.com/tickless/engine/decimal"

// The answer to a query. The SDK's types are generated from it.

// Ranks is a part of a leaderboard, as one player sees it.
type Ranks struct {
	Board string `json:"board"`
	// From and Until are the ends of the period, if there is one, in Unix milliseconds.
	From  int64 `json:"from,omitzero"`
	Until int64 `json:"until,omitzero"`
	// Players is how many are on the board.
	Players int `json:"players"`
	// Settling is how many players' scores the prizes of a period that has ended still wait for.
	Settling int    `json:"settling,omitzero"`
	Top      []Rank `json:"top"`
	// Around holds the asker and their neighbours. It is empty if the asker is not on the board.
	Around []Rank `json:"around"`
}

// Rank is a line of a leaderboard.
type Rank struct {
	// Rank counts from 1, and equal scores share one.
	Rank int `json:"rank"`
	// Player is their number, which is no secret.
	Player string `json:"player"`
	// Name is there if the player has a public one.
	Name  string          `json:"name,omitempty"`
	Score decimal.Decimal `json:"score"`
	// You marks the asker.
	You bool `json:"you,omitzero"`
}
