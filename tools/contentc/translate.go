package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/po"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/design/translation"
)

type translateCommand struct {
	Folder    string   `arg:"" name:"dir" help:"The game's folder."`
	Languages []string `arg:"" optional:"" name:"language" help:"Codes such as de or pt-BR. Default: all that the game has."`
	Check     bool     `help:"Write nothing, list what is left to do, and fail if anything is."`
}

func (c translateCommand) Run(w *workbench) error {
	return folders{c.Folder}.each(w, func(_ string, game *compile.Result) error {
		catalogs, err := c.choose(game.Catalogs())
		if err != nil {
			return err
		}
		finished := true
		for _, catalog := range catalogs {
			name := filepath.Join(c.Folder, filepath.FromSlash(catalog.Name))
			catalog.Merge(game.Game)
			if !c.Check {
				if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), replaceFile(name, []byte(po.Format(catalog.Messages)))); err != nil {
					return err
				}
			}
			review := catalog.Review(game.Game)
			w.say("%s", source.Printable(name))
			c.report(w, "the game's texts", review.Game)
			c.report(w, "the page's words", review.Page)
			finished = finished && review.Game.Done+review.Page.Done == review.Game.Total()+review.Page.Total()
		}
		if c.Check && !finished {
			return errContent
		}
		return nil
	})
}

// choose returns the catalogs that were asked for, with a new one for each language that has none.
func (c translateCommand) choose(all []*translation.Catalog) (chosen []*translation.Catalog, err error) {
	if len(c.Languages) == 0 && len(all) == 0 {
		return nil, fmt.Errorf("the game has no translations yet; name a language, as in: contentc translate %s de", c.Folder)
	} else if len(c.Languages) == 0 {
		return all, nil
	}
	for _, written := range c.Languages {
		code, err := translation.Code(written)
		if err != nil {
			return nil, err
		}
		catalog := translation.New(code)
		if at := slices.IndexFunc(all, func(c *translation.Catalog) bool { return c.Code == code }); at >= 0 {
			catalog = all[at]
		}
		chosen = append(chosen, catalog)
	}
	return chosen, nil
}

func (c translateCommand) report(w *workbench, what string, tally translation.Tally) {
	if tally.Total() == 0 {
		return
	}
	w.say("  %s: %d of %d done, %d missing, %d to confirm, %d wrong", what, tally.Done, tally.Total(), len(tally.Missing), len(tally.Fuzzy), tally.Wrong)
	if !c.Check {
		return
	}
	for _, text := range tally.Missing {
		w.say("    missing: %q", text)
	}
	for _, text := range tally.Fuzzy {
		w.say("    to confirm: %q", text)
	}
}
