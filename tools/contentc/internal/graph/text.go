package graph

import (
	"fmt"
	"strings"
	"unicode"
)

// DOT is the graph for Graphviz.
func (g *Graph) DOT() (string, error) {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	lines := []string{"digraph game {", "\trankdir=LR", `	node [shape=box, style="rounded,filled", fontname=Helvetica]`, "\tedge [fontname=Helvetica, fontsize=10]"}
	for _, n := range g.nodes {
		name, kind := g.labels(n)
		lines = append(lines, fmt.Sprintf(`	"%s" [label="%s\n%s", fillcolor=%q]`, g.id(n), quoted.Replace(name), quoted.Replace(kind), g.fill(n)))
	}
	for _, e := range g.edges {
		lines = append(lines, fmt.Sprintf(`	"%s" -> "%s" [label="%s", color=%q]`, g.id(g.nodes[e.from]), g.id(g.nodes[e.to]), quoted.Replace(e.caption()), styles[e.relation].colour))
	}
	return strings.Join(append(lines, "}"), "\n"), nil
}

func (g *Graph) id(n node) string { return g.game.Entries[n.entry].ID }

// Mermaid is the graph for a Markdown page.
func (g *Graph) Mermaid() (string, error) {
	lines := []string{"flowchart LR"}
	for i, n := range g.nodes {
		name, kind := g.labels(n)
		lines = append(lines, fmt.Sprintf(`	n%d("%s<br>%s")`, i, mermaidText(name), mermaidText(kind)), fmt.Sprintf("\tstyle n%d fill:%s,color:#1f2328", i, g.fill(n)))
	}
	for _, e := range g.edges {
		lines = append(lines, fmt.Sprintf("\tn%d -->|%s| n%d", e.from, mermaidText(e.caption()), e.to))
	}
	return strings.Join(lines, "\n"), nil
}

// mermaidText writes whatever could be markup as its code.
func mermaidText(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if r > unicode.MaxASCII || r == ' ' || r == ',' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, "#%d;", r)
		}
	}
	return safe.String()
}
