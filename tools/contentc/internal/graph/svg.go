package graph

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"example.com/tickless/internal/design/source"
)

const (
	legendHeight = 36.0
	legendItem   = 160.0
)

// canvas is a picture being written.
type canvas struct {
	*Graph
	*layout
	strings.Builder
}

// SVG is the graph as a picture that needs no other file. Pointing at a box lights up its links.
func (g *Graph) SVG() (string, error) {
	l, err := g.layOut()
	if err != nil {
		return "", err
	}
	c := &canvas{Graph: g, layout: l}
	var used []relation
	for r := range relation(len(styles)) {
		if slices.ContainsFunc(g.edges, func(e edge) bool { return e.relation == r }) {
			used = append(used, r)
		}
	}
	c.head(max(l.width, 2*margin+legendItem*float64(len(used))), l.height+legendHeight)
	c.legend(used)
	c.links()
	for i, n := range g.nodes {
		c.box(i, n)
	}
	c.conditions()
	return c.String() + "</svg>", nil
}

func (c *canvas) line(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func (c *canvas) head(width, height float64) {
	c.line(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="Helvetica, Arial, sans-serif" font-size="13">`, width, height)
	c.line("<title>%s</title>", html.EscapeString(source.Printable(c.game.Name)))
	c.line("<style>svg:has(.box:hover) .link { opacity: 0.08 }")
	for i := range c.nodes {
		c.line("svg:has(#n%d:hover) .n%[1]d { opacity: 1 }", i)
	}
	c.line(`</style><rect width="100%%" height="100%%" fill="white"/>`)
	for r, style := range styles {
		c.line(`<marker id="a%d" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="5.5" markerHeight="5.5" orient="auto-start-reverse"><path d="M0 0L8 4L0 8z" fill="%s"/></marker>`, r, style.colour)
	}
}

// stroke draws a path in a relation's style, with an arrow at its "start" or "end".
func (c *canvas) stroke(r relation, class, path, arrow string) {
	c.line(`<path class="%s" d="%s" fill="none" stroke="%s" stroke-width="1.4" stroke-dasharray="%s" marker-%s="url(#a%d)"/>`,
		class, path, styles[r].colour, styles[r].dashes, arrow, r)
}

func (c *canvas) legend(used []relation) {
	for i, r := range used {
		x, y := margin+legendItem*float64(i), c.height+legendHeight/3
		c.stroke(r, "key", fmt.Sprintf("M%.0f %.0fh36", x, y), "end")
		c.line(`<text x="%.0f" y="%.0f">%s</text>`, x+42, y+4, styles[r].word)
	}
}

func (c *canvas) links() {
	for _, r := range c.routes {
		arrow := "end"
		if r.backward {
			arrow = "start"
		}
		c.stroke(r.relation, fmt.Sprintf("link n%d n%d", r.from, r.to), c.path(r), arrow)
	}
}

// conditions writes each beside its arrow, in the last gap that it crosses, clear of the others there.
// A folded box has too many.
func (c *canvas) conditions() {
	const lineHeight = 11
	type spot struct{ column, line int }
	taken := map[spot]bool{}
	for _, r := range c.routes {
		if r.condition == "" || len(r.slots) == 1 || c.nodes[r.to].count > 1 {
			continue
		}
		head, before := r.slots[len(r.slots)-1], r.slots[len(r.slots)-2]
		x, anchor := c.centres[head.column]-head.width/2-10, "end"
		if r.backward {
			head, before = r.slots[0], r.slots[1]
			x, anchor = c.centres[head.column]+head.width/2+10, "start"
		}
		at := spot{head.column + before.column, int(r.heightAt(head)-3) / lineHeight}
		for taken[at] {
			at.line++
		}
		taken[at] = true
		c.line(`<text class="link n%d n%d" x="%.0f" y="%d" text-anchor="%s" font-size="9.5" fill="%s" stroke="white" stroke-width="3" paint-order="stroke"><title>%s</title>%s</text>`,
			r.from, r.to, x, at.line*lineHeight, anchor, styles[r.relation].colour, html.EscapeString(r.caption()), html.EscapeString(r.shortCondition()))
	}
}

// heightAt gives each relation a height of its own at a box, so that two between the same boxes both show.
func (r route) heightAt(s *slot) float64 {
	switch {
	case s.height != boxHeight:
		return s.y
	case r.backward:
		return s.y + 4*float64(r.relation) - 15
	default:
		return s.y + 4*float64(r.relation) - 13
	}
}

func (c *canvas) path(r route) string {
	first := r.slots[0]
	if len(r.slots) == 1 {
		return fmt.Sprintf("M%.0f %.0fc-8 -18 22 -18 14 0", c.centres[first.column]+first.width/2-26, first.y-boxHeight/2)
	}
	at := r.heightAt
	var path strings.Builder
	fmt.Fprintf(&path, "M%.0f %.0f", c.centres[first.column]+first.width/2, at(first))
	for i, s := range r.slots[1:] {
		from := r.slots[i]
		edge := c.centres[from.column] + c.widths[from.column]/2
		fmt.Fprintf(&path, "H%.0fC%.0f %.0f %.0[2]f %.0[4]f %.0f %.0[4]f", edge+8, edge+columnGap/2, at(from), at(s), edge+columnGap-8)
	}
	last := r.slots[len(r.slots)-1]
	return fmt.Sprintf("%sH%.0f", &path, c.centres[last.column]-last.width/2)
}

func (c *canvas) box(i int, n node) {
	s := c.boxes[i]
	x := c.centres[s.column]
	name, kind := c.labels(n)
	c.line(`<g class="box" id="n%d" text-anchor="middle"><title>%s</title>`, i, c.id(n))
	c.line(`<rect x="%.0f" y="%.0f" width="%.0f" height="%.0f" rx="7" fill="%s" stroke="#6e7781"/>`, x-s.width/2, s.y-boxHeight/2, s.width, boxHeight, c.fill(n))
	c.line(`<text x="%.0f" y="%.0f" font-weight="bold">%s</text>`, x, s.y-2, html.EscapeString(name))
	c.line(`<text x="%.0f" y="%.0f" font-size="10.5" fill="#424a53">%s</text></g>`, x, s.y+12, html.EscapeString(kind))
}
