package registry

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
)

// Outline is the part of a game that says which entries it and its guilds have, and what became of earlier ones.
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
	if g.Guilds != nil {
		o.include(g.Guilds.Economy.Outline())
	}
	return o
}

func (o *Outline) include(other *Outline) {
	o.Entries, o.Renames = slices.Concat(o.Entries, other.Entries), slices.Concat(o.Renames, other.Renames)
}

// DecodeOutline reads that much of a registry file, which takes far less time and memory than Decode.
func DecodeOutline(data []byte) (*Outline, error) {
	content, err := open(data)
	if err != nil {
		return nil, err
	}
	var game struct {
		Outline `json:",inline"`
		Guilds  struct {
			Economy Outline `json:"economy"`
		} `json:"guilds"`
	}
	if err := json.Unmarshal(content, &game); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	game.include(&game.Guilds.Economy)
	return &game.Outline, nil
}
