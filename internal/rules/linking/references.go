package linking

import (
	"encoding/hex"

	"example.com/tickless/internal/rules/formula"
)

// Unresolved is the Index of a Ref or Reading that names nothing fit for its place.
const Unresolved = -1

// Millis is a length of time, or a moment in Unix time, in milliseconds.
type Millis = int64

// Hash identifies a game's content: the SHA-256 of its canonical bytes.
type Hash [32]byte

// Ref names an entry or a layer. Only its ID is stored.
type Ref struct {
	ID string
	// Index is set on linking: for an entry, its place in Game.Entries.
	Index int
}

// Formula is a formula, a plain number or a condition. Only its Text is stored.
type Formula struct {
	Text string
	// Expr is set on linking. A Reading's Index is a place in Game.Entries.
	Expr *formula.Expr
}

// Amount is one key of `produces`, `consumes`, `gain` or `sets`. A list of
// them, or of prices, is in the order of Game.Entries.
type Amount struct {
	Of      Ref      `json:"of"`
	Formula *Formula `json:"formula"`
	// Max makes it a range: a whole number is drawn from Formula to Max.
	Max *Formula `json:"max,omitzero"`
	// PerPoint says that it is gained for each point that the range in the same list has drawn.
	PerPoint bool `json:"perPoint,omitzero"`
}

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// MarshalText gives the id, which is all that is stored of a Ref.
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.ID), nil }

// UnmarshalText reads what MarshalText wrote.
func (r *Ref) UnmarshalText(text []byte) error {
	*r = Ref{ID: string(text)}
	return nil
}

// IsZero reports whether the Ref names nothing.
func (r Ref) IsZero() bool { return r.ID == "" }

// MarshalText gives the text, which is all that is stored of a Formula.
func (f *Formula) MarshalText() ([]byte, error) { return []byte(f.Text), nil }

// UnmarshalText reads what MarshalText wrote.
func (f *Formula) UnmarshalText(text []byte) error {
	*f = Formula{Text: string(text)}
	return nil
}

// Readings walks what a formula reads of entries. A nil formula reads nothing.
func (f *Formula) Readings(visit func(*formula.Expr)) {
	if f == nil {
		return
	}
	f.Expr.Walk(func(node *formula.Expr) {
		if node.Op == formula.Read && node.Reading.Measure.NamesEntry() {
			visit(node)
		}
	})
}
