package journal

import (
	"context"

	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// erasWithFiles covers content that is about to serve, that which serves, and that which a page may still show.
const erasWithFiles = 3

// File finds a picture, sound, font or other file of the newest contents by its name, or returns record.ErrNotFound.
func (c *Contents) File(ctx context.Context, name string) (registry.File, error) {
	newest := len(*c.eras.Load())
	for number := newest; number > max(0, newest-erasWithFiles); number-- {
		game, err := c.Game(ctx, number)
		if err != nil {
			return registry.File{}, err
		}
		if file, found := game.Registry().File(name); found {
			return file, nil
		}
	}
	return registry.File{}, record.ErrNotFound
}
