package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/spelling"
	"example.com/tickless/tools/contentc/internal/graph"
)

type graphCommand struct {
	Folder string `arg:"" name:"dir" help:"The game's folder."`
	Output string `short:"o" placeholder:"FILE" help:"Where to write it: a .svg, .dot or .mmd file. Without one it is printed."`
	Format string `placeholder:"FORMAT" help:"svg, dot or mermaid. Default: by the file's name, or else svg."`
	Around string `placeholder:"ID" help:"Show only what is near this entry."`
	Depth  uint16 `default:"1" help:"How many links away from --around to go."`
	All    bool   `help:"Give every entry a box. Otherwise a large game gets one for all that a comprehension declares."`
}

var graphFormats = map[string]func(*graph.Graph) (string, error){
	"svg": (*graph.Graph).SVG, "dot": (*graph.Graph).DOT, "gv": (*graph.Graph).DOT, "mermaid": (*graph.Graph).Mermaid, "mmd": (*graph.Graph).Mermaid,
}

func (c graphCommand) Run(w *workbench) error {
	format := strings.ToLower(cmp.Or(c.Format, strings.TrimPrefix(filepath.Ext(c.Output), "."), "svg"))
	draw := graphFormats[format]
	if draw == nil {
		return fmt.Errorf("unknown format %.40q%s", format, spelling.HintOrList(format, []string{"svg", "dot", "mermaid"}))
	}
	return folders{c.Folder}.each(w, func(_ string, game *compile.Result) error {
		g, err := c.choose(game)
		if err != nil {
			return err
		}
		text, err := draw(g)
		if err != nil {
			return err
		}
		return w.deliver(c.Output, text)
	})
}

func (c graphCommand) choose(game *compile.Result) (*graph.Graph, error) {
	g := graph.Of(game.Game)
	if c.Around != "" {
		scope := game.Game.Scope()
		centre := scope.Entry(nil, c.Around, registry.AnyKind)
		if problems := scope.Problems(); len(problems) > 0 {
			return nil, fmt.Errorf("--around: %w", problems[0])
		}
		g = g.Around(centre, int(c.Depth))
	}
	if !c.All {
		g = g.Folded(game.Declarations())
	}
	return g, nil
}
