package graph

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"unicode/utf8"

	"example.com/tickless/engine/registry"
)

// The layout is Sugiyama's: columns from left to right, in which a long edge
// takes a slot of its own, and each column ordered to keep edges short.

// The measures of the picture, in pixels.
const (
	boxHeight   = 40.0
	boxGap      = 14.0
	laneHeight  = 7.0
	columnGap   = 130.0
	letterWidth = 7.6
	margin      = 24.0
)

// mostSlots bounds the work on a picture that nobody could read.
const mostSlots = 200_000

var errTangled = errors.New("the picture would be too large to draw; show a part of it with --around, or write DOT")

// slot is a box, or a lane through which edges cross a column.
type slot struct {
	column        int
	width, height float64
	y             float64
	// rung is a generator's place among the entries, from 1, and otherwise 0.
	rung int
	// left and right are its neighbours in the next columns.
	left, right []*slot
}

// route is the slots that an edge passes, from left to right.
type route struct {
	edge
	slots []*slot
	// backward says that the edge points to the left.
	backward bool
}

type layout struct {
	boxes   []*slot
	columns [][]*slot
	routes  []route
	// centres and widths are those of the columns.
	centres, widths []float64
	width, height   float64
}

func (g *Graph) layOut() (*layout, error) {
	l := &layout{}
	for i, column := range spread(g.columns()) {
		name, kind := g.labels(g.nodes[i])
		letters := max(float64(utf8.RuneCountInString(name)), 0.8*float64(utf8.RuneCountInString(kind)))
		l.boxes = append(l.boxes, l.add(&slot{column: column, width: 24 + letterWidth*letters, height: boxHeight}))
		if entry := g.nodes[i].entry; g.game.Entries[entry].Kind == registry.Generator {
			l.boxes[i].rung = entry + 1
		}
	}
	if err := l.route(g.edges); err != nil {
		return nil, err
	}
	l.arrange()
	l.measure()
	return l, nil
}

func (l *layout) add(s *slot) *slot {
	for len(l.columns) <= s.column {
		l.columns = append(l.columns, nil)
	}
	l.columns[s.column] = append(l.columns[s.column], s)
	return s
}

// columns gives each node one. Related nodes never share theirs.
func (g *Graph) columns() []int {
	order := g.progression()
	place, neighbours := make([]int, len(g.nodes)), make([][]int, len(g.nodes))
	for i, n := range order {
		place[n] = i
	}
	for _, e := range g.edges {
		neighbours[e.from], neighbours[e.to] = append(neighbours[e.from], e.to), append(neighbours[e.to], e.from)
	}
	columns, leads := make([]int, len(g.nodes)), make([]bool, len(g.nodes))
	for _, n := range order {
		leads[n] = true
		for _, other := range neighbours[n] {
			if place[other] < place[n] {
				columns[n], leads[n] = max(columns[n], columns[other]+1), false
			}
		}
	}
	// What follows from nothing moves up to what follows from it.
	for n := range g.nodes {
		if later := slices.DeleteFunc(neighbours[n], func(other int) bool { return other == n }); leads[n] && len(later) > 0 {
			columns[n] = columns[slices.MinFunc(later, func(a, b int) int { return columns[a] - columns[b] })] - 1
		}
	}
	return columns
}

// spread splits each column that is too tall into several, side by side. The more boxes, the taller one may be.
func spread(columns []int) []int {
	if len(columns) == 0 {
		return nil
	}
	tallest := max(20, int(1.5*math.Sqrt(float64(len(columns)))))
	members := make([][]int, slices.Max(columns)+1)
	for n, column := range columns {
		members[column] = append(members[column], n)
	}
	next := 0
	for _, column := range members {
		for part := range slices.Chunk(column, tallest) {
			for _, n := range part {
				columns[n] = next
			}
			next++
		}
	}
	return columns
}

// progression orders the nodes as a player meets them: a thing after all that
// it takes, and a resource after the first thing that makes it.
func (g *Graph) progression() []int {
	needs, out, made := make([]int, len(g.nodes)), make([][]edge, len(g.nodes)), make([]bool, len(g.nodes))
	for _, e := range g.edges {
		if e.from == e.to {
			continue
		}
		out[e.from] = append(out[e.from], e)
		if e.isNeed() {
			needs[e.to]++
		}
	}
	var order []int
	met := make([]bool, len(g.nodes))
	meet := func(n int) {
		if !met[n] {
			met[n], order = true, append(order, n)
		}
	}
	for _, n := range g.starters(needs, made) {
		done := len(order)
		for meet(n); done < len(order); done++ {
			for _, e := range out[order[done]] {
				if e.isNeed() {
					needs[e.to]--
				}
				if needs[e.to] == 0 && (e.relation == produces || !made[e.to]) {
					meet(e.to)
				}
			}
		}
	}
	return order
}

func (e edge) isNeed() bool {
	return e.relation == pays || e.relation == feeds || e.relation == unlocks
}

// starters lists all nodes, those first that a game is likeliest to begin with. It marks those that are made.
func (g *Graph) starters(needs []int, made []bool) []int {
	makes := make([]bool, len(g.nodes))
	for _, e := range g.edges {
		if e.relation == produces && e.from != e.to {
			makes[e.from], made[e.to] = true, needs[e.to] == 0
		}
	}
	lateness := func(n int) int {
		switch {
		case needs[n] > 0:
			return 3
		case makes[n] && !made[n]:
			return 0
		case g.game.Entries[g.nodes[n].entry].Start != nil:
			return 1
		case made[n]:
			return 4
		default:
			return 2
		}
	}
	all := make([]int, len(g.nodes))
	for n := range all {
		all[n] = n
	}
	slices.SortStableFunc(all, func(a, b int) int { return lateness(a) - lateness(b) })
	return all
}

// route leads each edge through lanes, which those of one sort from one box share.
func (l *layout) route(edges []edge) error {
	type trunk struct {
		root *slot
		relation
		backward bool
	}
	lanes, passed := map[trunk][]*slot{}, 0
	for _, e := range edges {
		left, right := l.boxes[e.from], l.boxes[e.to]
		backward := right.column < left.column
		if backward {
			left, right = right, left
		}
		passed += right.column - left.column
		if passed > mostSlots {
			return errTangled
		}
		key := trunk{left, e.relation, backward}
		if lanes[key] == nil {
			lanes[key] = []*slot{left}
		}
		for path := lanes[key]; left.column+len(path) < right.column; path = lanes[key] {
			lanes[key] = append(path, join(path[len(path)-1], l.add(&slot{column: left.column + len(path), height: laneHeight})))
		}
		path := slices.Clip(lanes[key][:max(1, right.column-left.column)])
		if left != right {
			path = append(path, join(path[len(path)-1], right))
		}
		l.routes = append(l.routes, route{e, path, backward})
	}
	return nil
}

func join(left, right *slot) *slot {
	left.right, right.left = append(left.right, right), append(right.left, left)
	return right
}

// arrange sweeps to and fro, and draws each slot towards its neighbours.
func (l *layout) arrange() {
	const sweeps, looking = 12, 8
	for _, column := range l.columns {
		stack(column)
	}
	for sweep := range sweeps {
		for i := range l.columns {
			if sweep%2 == 1 {
				i = len(l.columns) - 1 - i
			}
			for _, s := range l.columns[i] {
				// The last sweeps look both ways, which straightens the lanes.
				s.drawTo(sweep%2 == 0 || sweep >= looking, sweep%2 == 1 || sweep >= looking)
			}
			slices.SortStableFunc(l.columns[i], func(a, b *slot) int { return cmp.Compare(a.y, b.y) })
			orderRungs(l.columns[i])
			stack(l.columns[i])
		}
	}
}

// orderRungs lets a column's generators trade places until they stand as declared, which is how a player meets them.
func orderRungs(column []*slot) {
	var places []int
	var heights []float64
	var rungs []*slot
	for i, s := range column {
		if s.rung > 0 {
			places, heights, rungs = append(places, i), append(heights, s.y), append(rungs, s)
		}
	}
	slices.SortFunc(rungs, func(a, b *slot) int { return a.rung - b.rung })
	for i, s := range rungs {
		column[places[i]], s.y = s, heights[i]
	}
}

func (s *slot) drawTo(left, right bool) {
	sum, count := 0.0, 0.0
	for side, neighbours := range [][]*slot{s.left, s.right} {
		for _, other := range neighbours {
			if side == 0 && left || side == 1 && right {
				sum, count = sum+other.y, count+1
			}
		}
	}
	if count > 0 {
		s.y = sum / count
	}
}

// stack moves the slots of a column as little as keeps them apart. Those that collide move as one block.
func stack(column []*slot) {
	type block struct{ sum, count float64 }
	var blocks []block
	offsets := make([]float64, len(column))
	for i, s := range column {
		if i > 0 {
			offsets[i] = offsets[i-1] + (column[i-1].height+s.height)/2
			if max(column[i-1].height, s.height) == boxHeight {
				offsets[i] += boxGap
			}
		}
		b := block{s.y - offsets[i], 1}
		for n := len(blocks); n > 0 && blocks[n-1].sum/blocks[n-1].count > b.sum/b.count; n-- {
			b, blocks = block{b.sum + blocks[n-1].sum, b.count + blocks[n-1].count}, blocks[:n-1]
		}
		blocks = append(blocks, b)
	}
	i := 0
	for _, b := range blocks {
		for range int(b.count) {
			column[i].y, i = b.sum/b.count+offsets[i], i+1
		}
	}
}

// measure places the columns, and moves the picture to start at its margin.
func (l *layout) measure() {
	all := slices.Concat(l.columns...)
	if len(all) == 0 {
		return
	}
	top := slices.MinFunc(all, func(a, b *slot) int { return cmp.Compare(a.y, b.y) }).y
	l.width = margin
	for _, column := range l.columns {
		widest := 0.0
		for _, s := range column {
			s.y += margin + boxHeight - top
			widest, l.height = max(widest, s.width), max(l.height, s.y+boxHeight/2+margin)
		}
		l.centres, l.widths = append(l.centres, l.width+widest/2), append(l.widths, widest)
		l.width += widest + columnGap
	}
	l.width += margin - columnGap
}
