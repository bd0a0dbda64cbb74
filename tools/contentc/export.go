package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/tools/contentc/internal/export"
	"example.com/tickless/tools/contentc/internal/export/engine"
)

type exportCommand struct {
	Folder       string `arg:"" name:"dir" help:"The game's folder."`
	Archive      string `arg:"" optional:"" name:"file" help:"The name of the archive, after --zip."`
	Output       string `short:"o" placeholder:"FOLDER" help:"Where to write the files."`
	Zip          bool   `help:"Write the archive that a game portal takes: the file named next, or else FOLDER.zip."`
	Page         string `type:"existingdir" placeholder:"DIR" help:"A front end on the SDK, to export in place of the built-in page."`
	Saves        string `placeholder:"NAME" help:"Keep players' saves under this name, and leave export.json alone. For trials and demos."`
	AcceptLosses bool   `help:"Export even if players of the last export would lose something."`
}

// Validate is called by kong. It also works out what is to be written.
func (c *exportCommand) Validate() error {
	switch {
	case c.Archive != "" && !c.Zip:
		return fmt.Errorf("put -o or --zip before %s", c.Archive)
	case c.Archive == "" && strings.EqualFold(filepath.Ext(c.Output), ".zip"):
		c.Archive, c.Output = c.Output, ""
	case c.Archive == "" && c.Output == "":
		return errors.New("say where to write, with -o FOLDER or --zip FILE")
	case c.Archive == "" && c.Zip:
		c.Archive = filepath.Clean(c.Output) + ".zip"
	}
	if c.Archive != "" && !strings.EqualFold(filepath.Ext(c.Archive), ".zip") {
		return fmt.Errorf("the archive's name must end in .zip, and is %s", c.Archive)
	}
	if c.Saves != "" && !export.ValidSaves.MatchString(c.Saves) {
		return errors.New("--saves takes up to 64 letters, digits, dots, dashes and underscores")
	}
	return nil
}

func (c *exportCommand) Run(w *workbench) error {
	return folders{c.Folder}.each(w, func(_ string, compiled *compile.Result) error { return c.export(w, compiled.Game) })
}

func (c *exportCommand) export(w *workbench, game *registry.Game) (err error) {
	record, recordFile, isNew := &export.Record{Saves: c.Saves}, filepath.Join(c.Folder, export.RecordFile), false
	if c.Saves == "" {
		record, isNew, err = export.ReadRecord(recordFile)
		if err != nil {
			return err
		}
	}
	playable, err := export.Playable(game)
	if err != nil {
		return err
	}
	if err := c.checkLosses(w, record, playable); err != nil {
		return err
	}
	site, err := c.assemble(w, export.Options{Game: game, Playable: playable, Saves: record.Saves})
	if err != nil {
		return err
	}
	// The record is written first, since files whose saves' name is lost must never reach players.
	if c.Saves == "" {
		if err := replaceFile(recordFile, record.Encode(playable)); err != nil {
			return fmt.Errorf("%w; if the game's folder cannot be written to, name the saves with --saves", err)
		}
	}
	if err := c.write(w, site); err != nil {
		return err
	}
	if isNew {
		w.say("wrote %s: keep it with the game, since a new upload finds its players' saves by it", source.Printable(recordFile))
	}
	w.say("Left out, since they need a server: %s.", strings.Join(leftOut(game), ", "))
	w.say("The whole game is on each player's device, so they can read its secrets, edit their save and set the clock. No server takes such a save.")
	return nil
}

func (c *exportCommand) checkLosses(w *workbench, record *export.Record, playable *registry.Game) error {
	losses, err := record.Follow(playable)
	if err != nil || len(losses) == 0 {
		return err
	}
	w.complain("Players of the last export would lose something:")
	for _, loss := range losses {
		w.complain(" ", source.Printable(loss))
	}
	if c.AcceptLosses {
		return nil
	}
	w.complain("Nothing was written. If nobody plays that export, or you mean this, add --accept-losses.")
	return errContent
}

func (c *exportCommand) assemble(w *workbench, options export.Options) (site export.Site, err error) {
	if c.Page != "" {
		// Links that lead out of the folder are refused.
		root, err := os.OpenRoot(c.Page)
		if err != nil {
			return nil, err
		}
		defer func() { _ = root.Close() }()
		options.Page = root.FS()
	}
	options.Engine, err = engine.Find(context.Background())
	if err != nil {
		return nil, err
	}
	site, warnings, err := export.New(options)
	if c.Archive != "" && len(site) > export.PortalFiles {
		warnings = append(warnings, fmt.Sprintf("the archive has %d files, and itch.io takes %d", len(site), export.PortalFiles))
	}
	for _, warning := range warnings {
		w.complain("warning:", source.Printable(warning))
	}
	return site, err
}

func (c *exportCommand) write(w *workbench, site export.Site) error {
	if c.Output != "" {
		if err := site.WriteFolder(c.Output); err != nil {
			return err
		}
		w.say("wrote %s, %d files, %.1f MB", source.Printable(c.Output), len(site), float64(site.Size())/1e6)
	}
	if c.Archive == "" {
		return nil
	}
	archive, err := site.Zip()
	if err == nil {
		err = replaceFile(c.Archive, archive)
	}
	if err == nil {
		w.say("wrote %s, %d files, %.1f MB", source.Printable(c.Archive), len(site), float64(len(archive))/1e6)
	}
	return err
}

func leftOut(game *registry.Game) []string {
	parts := []string{"accounts", "the inbox"}
	if game.Guilds != nil {
		parts = append(parts, "guilds")
	}
	for _, table := range game.Tables {
		parts = append(parts, "the table "+table.ID)
	}
	for _, board := range game.Leaderboards {
		parts = append(parts, "the leaderboard "+board.ID)
	}
	for i := range game.Entries {
		if e := &game.Entries[i]; e.Granted && !e.Perk {
			parts = append(parts, "grants of "+e.ID)
		}
	}
	return parts
}
