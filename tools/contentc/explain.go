package main

import (
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/tools/contentc/internal/inspect"
)

type explainCommand struct {
	Folder string `arg:"" name:"dir" help:"The game's folder."`
	Name   string `arg:"" help:"An id, or one of its numbers: miner, miner.cost, ore.rate, miner.produces.ore."`
	All    bool   `help:"List each effect that is not in force too."`
	Moment moment `embed:""`
}

func (c explainCommand) Run(w *workbench) error {
	return c.Moment.visit(w, c.Folder, func(game *compile.Result, player *core.Player) error {
		text, err := inspect.Explain(game, player, c.Name, c.All)
		if err == nil {
			w.say("%s", strings.TrimSuffix(text, "\n"))
		}
		return err
	})
}

type evalCommand struct {
	Folder  string `arg:"" name:"dir" help:"The game's folder."`
	Formula string `arg:"" help:"The formula, in quotes. Put -- before one that starts with a minus."`
	Moment  moment `embed:""`
}

func (c evalCommand) Run(w *workbench) error {
	return c.Moment.visit(w, c.Folder, func(_ *compile.Result, player *core.Player) error {
		value, err := inspect.Eval(player, c.Formula)
		if err == nil {
			w.say("%v", value)
		}
		return err
	})
}
