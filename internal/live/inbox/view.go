package inbox

import "example.com/tickless/internal/rules/view"

// The SDK's types are generated from these.

// Letter is one that waits in a player's inbox.
type Letter struct {
	// Number is what it is claimed by.
	Number int64 `json:"number"`
	// For is "prize" or "goal" in a letter that the game has sent. Its text is then the name of the leaderboard or the goal.
	For  string `json:"for,omitempty"`
	Text string `json:"text"`
	// Rank is the one that won a prize.
	Rank int64 `json:"rank,omitzero"`
	// Sent and Expires are in Unix milliseconds.
	Sent    int64       `json:"sent"`
	Expires int64       `json:"expires,omitzero"`
	Gifts   []view.Gift `json:"gifts,omitempty"`
}
