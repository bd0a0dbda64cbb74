package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/tools/contentc/internal/review"
)

type diffCommand struct {
	Old      string `arg:"" help:"The game as it was: a folder or a registry."`
	New      string `arg:"" help:"The game as it is to be: a folder or a registry."`
	Markdown bool   `help:"Write Markdown, for a pull request."`
	Pacing   bool   `default:"true" negatable:"" help:"Send a bot through both, and carry its player from the old to the new."`
	For      string `default:"1d" placeholder:"TIME" help:"How long the bot plays."`
}

func (c diffCommand) Run(w *workbench) error {
	length, err := compile.Duration(c.For)
	if err != nil {
		return fmt.Errorf("--for: %w", err)
	}
	before, oldErr := w.open(c.Old)
	if oldErr != nil && !errors.Is(oldErr, errContent) {
		return oldErr
	}
	after, err := w.open(c.New)
	if err != nil {
		return err
	} else if oldErr != nil {
		return oldErr
	}
	r := review.Of(before, after)
	if c.Pacing && !before.SameButForLook(after) {
		r.AddPlay(length)
	}
	if c.Markdown {
		w.say("%s", r.Markdown())
	} else {
		w.say("%s", r.Text())
	}
	if r.Harmful() {
		return errContent
	}
	return nil
}

// open reads a game from a folder or from a registry.
func (w *workbench) open(name string) (*registry.Game, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		compiled, err := w.compile(name)
		if err != nil {
			return nil, err
		}
		return compiled.Game, nil
	}
	data, err := io.ReadAll(io.LimitReader(file, registry.MaxSize+1))
	if err != nil {
		return nil, err
	}
	game, err := registry.Decode(data)
	if errors.Is(err, registry.ErrNotRegistry) {
		return nil, fmt.Errorf("%s: %w, or name the game's folder", name, err)
	} else if err != nil {
		w.complain(source.Message{Position: source.Position{File: name, Line: 1, Column: 1}, Text: err.Error()})
		return nil, errContent
	}
	return game, nil
}
