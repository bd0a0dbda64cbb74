package registry

import (
	"fmt"

	"github.com/go-json-experiment/json"
)

// Outline is the part of a game that says which entries it has, and what became of earlier ones.
type Outline struct {
	Entries []Outlined     `json:"entries"`
	Renames []Rename       `json:"renames"`
	Losses  []IntendedLoss `json:"losses"`
}

// Outlined is an entry of an Outline.
type Outlined struct {
	ID string `json:"id"`
}

// Outline returns the game's.
func (g *Game) Outline() *Outline {
	o := &Outline{Entries: make([]Outlined, len(g.Entries)), Renames: g.Renames, Losses: g.Losses}
	for i := range g.Entries {
		o.Entries[i].ID = g.Entries[i].ID
	}
	return o
}

// DecodeOutline reads that much of a registry file, which takes far less time and memory than Decode.
func DecodeOutline(data []byte) (*Outline, error) {
	content, err := open(data)
	if err != nil {
		return nil, err
	}
	o := new(Outline)
	if err := json.Unmarshal(content, o); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return o, nil
}
