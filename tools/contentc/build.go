package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/tickless/tools/contentc/compile"
	"example.com/tickless/tools/contentc/source"
)

type buildCommand struct {
	Folder string `arg:"" name:"dir" help:"The game's folder."`
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write the registry."`
}

func (c buildCommand) Run(w *workbench) error {
	if filepath.Ext(c.Output) == ".cue" {
		return fmt.Errorf("%s would be taken for a game's source, or overwrite it; give the registry another name", c.Output)
	}
	return folders{c.Folder}.each(w, func(_ string, game *compile.Result) error {
		if err := replaceFile(c.Output, game.Game.Encode()); err != nil {
			return fmt.Errorf("write %s: %w", c.Output, err)
		}
		w.say("wrote %s, content %v", source.Printable(c.Output), game.Game.Hash)
		return nil
	})
}

// deliver writes text to a file or, if none is named, prints it.
func (w *workbench) deliver(name, text string) error {
	if name == "" {
		w.say("%s", text)
		return nil
	}
	if err := replaceFile(name, []byte(text+"\n")); err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	w.say("wrote %s", source.Printable(name))
	return nil
}

// replaceFile never leaves half a file, since a server may load it at any moment.
func replaceFile(name string, content []byte) error {
	const mode = 0o644
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		// A link or a device, such as /dev/stdout, is written through and not replaced.
		return os.WriteFile(name, content, mode)
	}
	draft, err := os.CreateTemp(filepath.Dir(name), ".contentc-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), name)
}
