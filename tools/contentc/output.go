package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/tickless/internal/design/source"
)

// deliver writes text to a file or, if none is named, prints it.
func (w *workbench) deliver(name, text string) error {
	if name == "" {
		w.say("%s", text)
		return nil
	}
	if err := replaceFile(name, []byte(text+"\n")); err != nil {
		return err
	}
	w.say("wrote %s", source.Printable(name))
	return nil
}

// replaceFile never leaves half a file, since a server may load it at any moment.
func replaceFile(name string, content []byte) error {
	if err := swapIn(name, content); err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	return nil
}

func swapIn(name string, content []byte) error {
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
