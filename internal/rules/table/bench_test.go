package table_test

import (
	"math/rand/v2"
	"testing"

	"example.com/tickless/internal/rules/table"
)

func BenchmarkRankSeven(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	hands := make([][]table.Card, 4096)
	for i := range hands {
		hands[i] = randomCards(random, &standard, 7)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		table.Score(&poker, &standard, hands[i%len(hands)])
	}
}

// calling records six players who check and call their way through hands of hold'em.
func calling(b *testing.B) (start []byte, events []table.Event) {
	b.Helper()
	t := table.New(&holdem(b).Registry().Tables[0], table.Seed{1}, false, epoch)
	for who := range table.Player(6) {
		t.Do(table.Event{Kind: table.Commanded, Player: who + 1, Command: table.Command{Op: table.Join, Amount: t.Rules().BuyIn.Max}})
	}
	start = t.Append(nil)
	for len(events) < 2000 {
		e := table.Event{Kind: table.Fired}
		e.Timer, _ = t.Timer()
		for _, who := range t.Seated() {
			if moves := t.Own(who).Moves; len(moves) > 0 {
				e = table.Event{Kind: table.Commanded, Player: who, Command: table.Command{Op: table.Move, Target: moves[1].Move, Turn: t.View(nil).Turn, Amount: table.NoAmount}}
			}
		}
		t.Do(e)
		events = append(events, e)
	}
	return start, events
}

// Each case adds to the one before. The last is all that a server asks of a table for one move.
func BenchmarkMove(b *testing.B) {
	start, events := calling(b)
	for level, name := range []string{"do", "append", "view", "six owns"} {
		b.Run(name, func(b *testing.B) {
			var t *table.Table
			var state []byte
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if i%len(events) == 0 {
					t, _ = table.Load(&holdem(b).Registry().Tables[0], start)
				}
				if !t.Do(events[i%len(events)]) {
					b.Fatal("an event was not done")
				}
				if level > 0 {
					state = t.Append(state[:0])
				}
				if level > 1 {
					t.View(nil)
				}
				for who := table.Player(1); level > 2 && who <= 6; who++ {
					t.Own(who)
				}
			}
			b.ReportMetric(float64(len(state)), "state-bytes")
		})
	}
}
