// Package graph draws what produces, costs and unlocks what in a game.
package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/formula"
)

// relation is what one entry does for another.
type relation uint8

const (
	produces relation = iota
	pays
	feeds
	unlocks
	locks
	decides
	changes
	triggers
)

// styles holds each relation's word, colour and dashes. No two differ by colour alone.
var styles = [...]struct{ word, colour, dashes string }{
	produces: {"produces", "#1a7f37", ""},
	pays:     {"pays for", "#c2620a", "8 3"},
	feeds:    {"is consumed by", "#cf222e", "10 3 2 3"},
	unlocks:  {"unlocks", "#0969da", "2 3"},
	locks:    {"locks", "#1f2328", "14 4"},
	decides:  {"locks or unlocks", "#1b7c83", "2 2 2 7"},
	changes:  {"changes", "#8250df", "5 5"},
	triggers: {"triggers", "#57606a", "1 5"},
}

var fills = [...]string{
	registry.Resource: "#ffe9a8", registry.Value: "#eaeef2", registry.Setting: "#eaeef2", registry.Generator: "#c6f0cf", registry.Upgrade: "#e6d8ff",
	registry.Action: "#cfe6ff", registry.Buff: "#ffd8ec", registry.Automation: "#d0f1f0", registry.Achievement: "#ffdfc4",
}

type node struct {
	// entry is the first of the count entries that it stands for.
	entry, count int
}

type edge struct {
	from, to int
	relation
	// condition is the part of a formula that makes the link, if that says more than the relation does.
	condition string
}

// Graph is entries and their relations.
type Graph struct {
	game  *registry.Game
	nodes []node
	edges []edge
	// centre is an entry that keeps a box of its own, or -1.
	centre int
}

// Of relates all the entries of a linked game. An item's use shares the item's box, and the parts of the fight share one.
func Of(game *registry.Game) *Graph {
	g := &Graph{game: game, centre: -1}
	places := make([]int, len(game.Entries))
	for i := range game.Entries {
		if g.boxOf(i) == i {
			places[i] = len(g.nodes)
			g.nodes = append(g.nodes, node{i, 1})
		}
		g.relate(i)
	}
	for i := range game.Tables {
		for _, prize := range game.Tables[i].Prizes() {
			g.link(game.Tables[i].Stake.Index, pays, prize.Of.Index)
		}
	}
	if game.Guilds != nil {
		g.relateDonations(game.Guilds)
	}
	for i := range places {
		places[i] = places[g.boxOf(i)]
	}
	g.edges = slices.DeleteFunc(g.edges, func(e edge) bool { return e.from != e.to && places[e.from] == places[e.to] })
	return g.moved(g.nodes, places)
}

// relateDonations links what members give to what they get for it. A guild's own resources have no boxes.
func (g *Graph) relateDonations(guilds *registry.Guilds) {
	for _, upgrade := range guilds.Economy.Entries {
		for _, price := range upgrade.Cost {
			if from, donated := guilds.Takes(price.Of.ID); donated {
				perk, _ := g.game.Find(upgrade.ID)
				g.link(from.Index, pays, perk)
			}
		}
	}
	for _, goal := range guilds.Goals {
		for _, gift := range goal.Gain {
			g.link(goal.From.Index, pays, gift.Of.Index)
		}
	}
}

// boxOf returns the entry whose box shows another.
func (g *Graph) boxOf(entry int) int {
	switch e := &g.game.Entries[entry]; e.Form {
	case registry.Use:
		return e.Parent.Index
	case registry.FightPart:
		strike, _ := g.game.Find(registry.Strike)
		return strike
	default:
		return entry
	}
}

func (g *Graph) link(from int, r relation, to int) {
	g.edges = append(g.edges, edge{from: from, to: to, relation: r})
}

func (g *Graph) relate(i int) {
	e := &g.game.Entries[i]
	g.relateAmounts(i)
	for _, effect := range e.Effects {
		for _, target := range effect.On {
			g.link(i, changes, target.Entry.Index)
		}
	}
	for _, cleared := range e.Clears {
		g.link(i, changes, cleared.Index)
	}
	g.relateTriggers(i)
	if e.Form == registry.Answer {
		g.link(e.Parent.Index, unlocks, i)
	}
	if e.Form == registry.FightPart && e.Kind == registry.Automation {
		return // When the player eats or falls does not lock the fight.
	}
	for _, f := range e.Formulas() {
		if f == e.Requires || f == e.When || f == e.Auto || f == e.Formula && e.Form == registry.Question {
			g.relateCondition(i, f.Text, f.Expr)
			continue
		}
		f.Readings(func(reading *formula.Expr) {
			if from := reading.Reading.Index; from != i && f != e.Visible && !isSaid(e, f) {
				g.link(from, changes, i)
			}
		})
	}
}

// isSaid reports whether a formula is only a number in one of the entry's lines.
func isSaid(e *registry.Entry, f *registry.Formula) (said bool) {
	for _, result := range e.Results() {
		said = said || result.Say != nil && slices.Contains(result.Say.Live.Numbers, f)
	}
	return said
}

func (g *Graph) relateAmounts(i int) {
	e := &g.game.Entries[i]
	given, taken := slices.Concat(e.Produces, e.Sells), slices.Clone(e.Consumes)
	for _, result := range e.Results() {
		given, taken = append(append(given, result.Sets...), result.Gain...), append(taken, result.Takes...)
	}
	for _, amount := range given {
		g.link(i, produces, amount.Of.Index)
	}
	for _, price := range e.Cost {
		g.link(price.Of.Index, pays, i)
	}
	for _, amount := range taken {
		g.link(amount.Of.Index, feeds, i)
	}
}

func (g *Graph) relateTriggers(i int) {
	e := &g.game.Entries[i]
	e.Started(func(buff registry.Ref) { g.link(i, triggers, buff.Index) })
	for _, target := range slices.Concat([]registry.Ref{e.Buy, e.Act}, e.Stops, e.Foes) {
		if !target.IsZero() {
			g.link(i, triggers, target.Index)
		}
	}
	for _, cause := range e.After {
		if cause.Event != registry.Turn {
			g.link(cause.Entry, triggers, i)
		}
	}
	if e.Form == registry.Foe {
		strike, _ := g.game.Find(registry.Strike)
		g.link(i, triggers, strike)
	}
}

// moved returns the graph with other nodes. Places holds the new place of each old one, or -1.
func (g *Graph) moved(nodes []node, places []int) *Graph {
	result := &Graph{game: g.game, nodes: nodes, centre: g.centre}
	seen := map[edge]int{}
	for _, e := range g.edges {
		e.from, e.to = places[e.from], places[e.to]
		key := edge{from: e.from, to: e.to, relation: e.relation}
		switch at, met := seen[key]; {
		case e.from < 0 || e.to < 0:
		case !met:
			seen[key] = len(result.edges)
			result.edges = append(result.edges, e)
		case result.edges[at].condition != e.condition:
			result.edges[at].condition = strings.TrimSuffix(cmp.Or(result.edges[at].condition, e.condition), andMore) + andMore
		}
	}
	return result
}

// Around keeps, of a graph that Of made, what lies within so many links of an entry.
func (g *Graph) Around(centre, depth int) *Graph {
	near := make([]bool, len(g.nodes))
	centre = g.boxOf(centre)
	near[slices.Index(g.nodes, node{centre, 1})] = true
	for ; depth > 0; depth-- {
		before := slices.Clone(near)
		for _, e := range g.edges {
			near[e.to], near[e.from] = near[e.to] || before[e.from], near[e.from] || before[e.to]
		}
		if slices.Equal(near, before) {
			break
		}
	}
	var nodes []node
	places := slices.Repeat([]int{-1}, len(g.nodes))
	for i, n := range g.nodes {
		if near[i] {
			places[i] = len(nodes)
			nodes = append(nodes, n)
		}
	}
	result := g.moved(nodes, places)
	result.centre = centre
	return result
}

// legible is the most boxes that one picture should have. Past that, a family of largeFamily entries is always folded.
const legible, largeFamily = 60, 12

// longestProgression is the largest family that keeps its boxes because the game's progression runs through it.
const longestProgression = 30

// andMore ends a label that stands for several.
const andMore = ", …"

// progressions finds the families that a player gets on through: generators, and what starts or unlocks something else.
func (g *Graph) progressions(declarations []source.Span) map[source.Span]bool {
	found := map[source.Span]bool{}
	for _, e := range g.edges {
		from, to := g.nodes[e.from].entry, g.nodes[e.to].entry
		leadsOn := (e.relation == unlocks || e.relation == triggers) && declarations[from] != declarations[to]
		if leadsOn || g.game.Entries[from].Kind == registry.Generator {
			found[declarations[from]] = true
		}
	}
	return found
}

// Folded gives one box to the entries that are declared in one place, as by a
// comprehension, the most numerous first, until the picture is legible. It spares the progressions.
func (g *Graph) Folded(declarations []source.Span) *Graph {
	sizes := map[source.Span]int{}
	var families []source.Span
	for _, n := range g.nodes {
		if at := declarations[n.entry]; n.entry != g.centre {
			sizes[at]++
			if sizes[at] == 2 {
				families = append(families, at)
			}
		}
	}
	progressions := g.progressions(declarations)
	families = slices.DeleteFunc(families, func(at source.Span) bool { return progressions[at] && sizes[at] <= longestProgression })
	slices.SortStableFunc(families, func(a, b source.Span) int { return sizes[b] - sizes[a] })
	const unplaced = -1
	boxes, count, smallest := map[source.Span]int{}, len(g.nodes), 0
	for _, family := range families {
		// Families of one size tend to belong together, so they are folded alike.
		if count > legible || sizes[family] == smallest || smallest > 0 && sizes[family] >= largeFamily {
			boxes[family], count, smallest = unplaced, count-sizes[family]+1, sizes[family]
		}
	}
	var nodes []node
	places := make([]int, len(g.nodes))
	for i, n := range g.nodes {
		box, folded := boxes[declarations[n.entry]]
		folded = folded && n.entry != g.centre
		if folded && box != unplaced {
			places[i] = box
			nodes[box].count++
			continue
		}
		places[i] = len(nodes)
		nodes = append(nodes, n)
		if folded {
			boxes[declarations[n.entry]] = places[i]
		}
	}
	return g.moved(nodes, places)
}

// labels are the two lines in a node's box.
func (g *Graph) labels(n node) (name, kind string) {
	e := &g.game.Entries[n.entry]
	name = fmt.Sprintf("%.40s", source.Printable(e.Name))
	switch {
	case e.Form == registry.FightPart:
		return "The fight", "fight"
	case n.count > 1:
		return name + andMore, fmt.Sprint(n.count, " ", e.Section().Name())
	case !e.Resets.IsZero():
		return name, fmt.Sprintf("resets %.30s", source.Printable(e.Resets.ID))
	default:
		return name, e.Section().String()
	}
}

func (g *Graph) fill(n node) string { return fills[g.game.Entries[n.entry].Kind] }
