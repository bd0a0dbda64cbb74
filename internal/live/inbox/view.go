package inbox

import "example.com/tickless/engine/decimal"

// The SDK's types are generated from these.

// Letter is one that waits in a player's inbox.
type Letter struct {
	// Number is what it is claimed by.
	Number int64  `json:"number"`
	Text   string `json:"text"`
	// Sent and Expires are in Unix milliseconds.
	Sent    int64  `json:"sent"`
	Expires int64  `json:"expires,omitzero"`
	Gifts   []Gift `json:"gifts,omitempty"`
}

// Gift is one part of what a letter brings, in the ids and units of today if the game still has it.
type Gift struct {
	ID     string          `json:"id"`
	Name   string          `json:"name"`
	Amount decimal.Decimal `json:"amount"`
}
