package record

// ScoresCursor is a place in the feed of scores, which is ordered by Stamp and then by Player.
type ScoresCursor struct {
	// Stamp is the store's own, and above 0.
	Stamp  int64
	Player PlayerID
}

// Scores is a player's row of scores, on all boards.
type Scores struct {
	ScoresCursor
	// Body is nil while the player is banned, and once they are erased.
	Body []byte
	// Name is that of their Account.
	Name string
}

// Posting is a row of scores that was worked out from a revision, without making a new one.
type Posting struct {
	Player   PlayerID
	Revision int64
	Body     []byte
}
