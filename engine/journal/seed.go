package journal

import (
	"fmt"
	"io"

	"example.com/tickless/engine/core"
)

// DrawSeed reads a new secret from a source of randomness.
func DrawSeed(source io.Reader) (seed core.Seed, err error) {
	if _, err := io.ReadFull(source, seed[:]); err != nil {
		return seed, fmt.Errorf("draw a seed: %w", err)
	}
	return seed, nil
}
