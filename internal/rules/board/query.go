package board

// The limits of a query.
const (
	MaxTop    = 100
	MaxAround = 25
)

// Query asks for the first Top of a board, and for Around on each side of the asker.
type Query struct {
	Board       string
	Top, Around int
	// Previous asks for the period before the latest.
	Previous bool
}
