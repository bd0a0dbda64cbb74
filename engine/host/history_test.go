package host_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"example.com/tickless/engine/audit"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// replay rebuilds a player from the journal alone.
func (r *rig) replay(player record.PlayerID) *core.Player {
	auditor := audit.New(r.store)
	head, err := auditor.Head(r.Context(), player)
	check(r.T, err)
	replay, err := auditor.Follow(r.Context(), head, audit.Plainly(r.Context()))
	check(r.T, err)
	return replay.State
}

// storm is one stubborn client in a world where anything may fail.
type storm struct {
	*rig
	random  *rand.Rand
	games   []*registry.Game
	tab     *tab
	waiting []record.ID
	acked   int
	seen    map[string]float64
}

func (s *storm) send(id record.ID) { s.tab.Command(string(id[:]), id, act("drip")) }

func (s *storm) reconnect() {
	s.tab = s.dial(1)
	s.resend()
}

func (s *storm) resend() {
	for _, id := range s.waiting {
		s.send(id)
	}
}

func (s *storm) read() {
	for _, reply := range s.tab.replies {
		if i := slices.Index(s.waiting, record.ID([]byte(reply.Tag+"................"))); i >= 0 && reply.Kind == host.Accepted {
			s.waiting = slices.Delete(s.waiting, i, i+1)
			s.acked++
		}
		if reply.View != nil {
			s.checkNothingFell(amounts(s.T, reply))
		}
	}
	s.tab.replies = nil
}

func (s *storm) checkNothingFell(view map[string]string) {
	for id, text := range view {
		amount, err := strconv.ParseFloat(text, 64)
		check(s.T, err)
		if amount < s.seen[id] {
			s.Fatalf("%s fell from %v to %v", id, s.seen[id], amount)
		}
		s.seen[id] = amount
	}
}

func (s *storm) step() {
	switch n := s.random.IntN(40); {
	case n < 6:
		s.waiting = append(s.waiting, s.id())
		s.send(s.waiting[len(s.waiting)-1])
	case n < 10:
		s.tab.Sync("")
	case n < 13:
		s.wait(time.Duration(s.random.IntN(3000)) * time.Millisecond)
	case n < 15:
		s.store.full, s.store.blind = s.random.IntN(4) == 0, s.random.IntN(4) == 0
	case n == 15:
		s.resend()
	case n == 16:
		s.tab.Close()
		s.wait(5 * time.Second)
		s.reconnect()
	case n == 17:
		s.crash()
		s.reconnect()
	case n == 18:
		s.game = s.games[s.random.IntN(len(s.games))]
		check(s.T, s.host.SetContent(s.Context(), s.game))
	case n == 19:
		s.host.Tick()
	case len(s.tasks) > 0:
		s.runTask(s.random.IntN(len(s.tasks)))
	}
	s.read()
}

func TestUnderFaultsCommandsCountOnceAndTheJournalReplays(t *testing.T) {
	games := []*registry.Game{game(t, halved), game(t, strict+pumping("7")), game(t, well+pumping("0.5")+`tick: "1s"`)}
	for seed := range uint64(30) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			r := newRig(t, well, host.Limits{CommandRate: host.Unlimited})
			s := &storm{rig: r, random: rand.New(rand.NewPCG(seed, 0)), games: games, tab: r.dial(1), seen: map[string]float64{}}
			for range 1000 {
				s.step()
			}
			s.store.full, s.store.blind = false, false
			s.tab.Close()
			s.reconnect()
			s.settle()
			s.read()
			equal(t, len(s.waiting), 0)
			s.tab.has("drops", strconv.Itoa(s.acked))

			s.crash()
			s.tab = s.connect(1)
			s.tab.look = func(p *core.Player) { equal(t, s.replay(1).Save(), p.Save()) }
			s.tab.amount("drops")
		})
	}
}
