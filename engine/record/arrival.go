package record

// Arrival is a player of an import that has finished.
type Arrival struct {
	Import ImportID
	Player PlayerID
	// Unscored says that they have not been erased, and have no row of scores.
	Unscored bool
}
