package graph

import (
	"encoding/xml"
	"math/rand/v2"
	"testing"

	"example.com/tickless/engine/registry"
)

func randomGraph(r *rand.Rand) *Graph {
	g := &Graph{game: &registry.Game{Name: "<&\x00>"}}
	for i := range r.IntN(25) {
		g.game.Entries, g.nodes = append(g.game.Entries, registry.Entry{ID: "e", Name: "]]><a\x1b\uffff"}), append(g.nodes, node{i, 1})
	}
	for range r.IntN(1 + 3*len(g.nodes)) {
		g.link(r.IntN(len(g.nodes)), relation(r.IntN(len(styles))), r.IntN(len(g.nodes)))
	}
	return g
}

func TestNothingOverlapsAndEveryLinkJoinsItsBoxes(t *testing.T) {
	for seed := range uint64(300) {
		g := randomGraph(rand.New(rand.NewPCG(seed, 0)))
		l, err := g.layOut()
		if err != nil {
			t.Fatal(err)
		}
		for _, column := range l.columns {
			for i, s := range column {
				if s.y < s.height/2 || s.y > l.height || i > 0 && s.y-column[i-1].y < (s.height+column[i-1].height)/2-0.01 {
					t.Fatalf("seed %d: a slot at %v overlaps another, or the edge", seed, s.y)
				}
			}
		}
		for _, r := range l.routes {
			from, to := r.slots[0], r.slots[len(r.slots)-1]
			if to.column-from.column != len(r.slots)-1 {
				t.Fatalf("seed %d: a link skips a column", seed)
			}
			if r.backward {
				from, to = to, from
			}
			if from != l.boxes[r.from] || to != l.boxes[r.to] {
				t.Fatalf("seed %d: a link ends at the wrong box", seed)
			}
		}
		picture, _ := g.SVG()
		if err := xml.Unmarshal([]byte(picture), new(any)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}
