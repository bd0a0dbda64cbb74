package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/tickless/internal/design/source"
	"example.com/tickless/tools/contentc/internal/starter"
)

type newCommand struct {
	Folder string `arg:"" name:"dir" help:"The folder to start the game in. Its name becomes the game's."`
}

func (c newCommand) Run(w *workbench) error {
	there, err := os.ReadDir(c.Folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if slices.ContainsFunc(there, func(e fs.DirEntry) bool { return strings.EqualFold(filepath.Ext(e.Name()), ".cue") }) {
		return fmt.Errorf("%s already holds CUE files; name a new folder", c.Folder)
	}
	absolute, err := filepath.Abs(c.Folder)
	if err != nil {
		return err
	}
	if err := errors.Join(writeFiles(c.Folder, starter.Game(filepath.Base(absolute))...), copySchema(c.Folder)); err != nil {
		return err
	}
	w.say("started a game in %s. Next:\n\tcontentc play %[1]s\n\tcontentc test %[1]s", source.Printable(c.Folder))
	return nil
}

type schemaCommand struct {
	Folders folders `arg:"" name:"dir" help:"The folder of each game."`
}

func (c schemaCommand) Run(w *workbench) error {
	return c.Folders.visit(func(folder string, _ bool) error {
		if err := copySchema(folder); err != nil {
			return err
		}
		w.say("wrote %s", source.Printable(filepath.Join(folder, starter.Schema().Name)))
		return nil
	})
}

func copySchema(folder string) error {
	if _, err := os.Stat(filepath.Join(folder, starter.Module().Name)); err == nil {
		return writeFiles(folder, starter.Schema())
	}
	return writeFiles(folder, starter.Module(), starter.Schema())
}

func writeFiles(folder string, files ...starter.File) error {
	for _, file := range files {
		name := filepath.Join(folder, filepath.FromSlash(file.Name))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := replaceFile(name, []byte(file.Text)); err != nil {
			return err
		}
	}
	return nil
}
