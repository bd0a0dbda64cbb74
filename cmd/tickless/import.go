package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/schollz/progressbar/v3"

	"example.com/tickless/engine/importer"
)

type importCommand struct {
	format
	File        *os.File          `arg:"" help:"The records, or - for standard input."`
	Field       map[string]string `placeholder:"NAME=PATH" help:"Read id, token, name, passwordHash, issuer, subject, lastSeen, an entry or the like of lifetime(ENTRY) from a dotted path, and ignore the other fields."`
	PublicNames bool              `env:"-" help:"Show their names on leaderboards and at tables, as the other system did. Otherwise those serve only to sign in."`
	Check       bool              `help:"Only find the mistakes."`
}

// Run imports players.
func (c *importCommand) Run(ctx context.Context, d *desk) error {
	defer c.File.Close()
	now, err := d.Now(ctx)
	if err != nil {
		return err
	}
	info, err := c.File.Stat()
	if err != nil {
		return err
	}
	var source io.Reader = c.File
	bar := progress(info.Size(), "importing", progressbar.OptionShowBytes(true))
	if info.Mode().IsRegular() {
		source = new(progressbar.NewReader(c.File, bar))
	}
	run := importer.Import{
		Store: d.store, Contents: d.Contents, Now: now, By: d.by, Fields: c.Field, Check: c.Check,
		PublicNames: c.PublicNames, Source: strings.ToValidUTF8(filepath.Base(c.File.Name()), "?"),
	}
	result, err := run.Run(ctx, source)
	_ = bar.Finish()
	return c.print(result, err, func() error {
		verb := "Added"
		if c.Check {
			verb = "Would add"
		}
		say("%s %d players; %d were imported before.", verb, result.Added, result.Known)
		return nil
	})
}
