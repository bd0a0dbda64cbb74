package journal

import (
	"context"
	"errors"

	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// erasWithFiles covers content that is about to serve, that which serves, and that which a page may still show.
const erasWithFiles = 3

// File finds a picture, sound, font or other file of the newest contents by its name, or returns record.ErrNotFound.
func (c *Contents) File(ctx context.Context, name string) (registry.File, error) {
	file, err := c.knownFile(ctx, name)
	if !errors.Is(err, record.ErrNotFound) {
		return file, err
	}
	// A server without players has not heard of a push, though a page that plays on another server has.
	c.missing.Lock()
	_, err = c.Refresh(ctx)
	c.missing.Unlock()
	if err != nil {
		return file, err
	}
	return c.knownFile(ctx, name)
}

func (c *Contents) knownFile(ctx context.Context, name string) (registry.File, error) {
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
