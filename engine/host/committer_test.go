package host_test

import (
	"context"
	"runtime"
	"sync"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/proof/client"
)

type countingStore struct {
	*memory.Store
	transactions int
}

func (s *countingStore) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	s.transactions++
	return s.Store.Commit(ctx, batch)
}

type waiter chan host.Reply

func (waiter) Look(*core.Player) []byte { return nil }
func (w waiter) Send(reply host.Reply)  { w <- reply }

// Go runs a new goroutine ahead of those that wait, so each command would otherwise be committed before the next is read.
func TestPlayersShareCommitsOnOneCore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const players = 200
	store := &countingStore{Store: memory.New()}
	h, err := host.Open(t.Context(), game(t, well), host.Config{Store: store})
	check(t, err)
	defer h.Close(t.Context())
	var playing sync.WaitGroup
	start := make(chan struct{})
	for range players {
		player, err := store.AddPlayer(t.Context(), account.Imported{}.Record(0), 0)
		check(t, err)
		replies := make(waiter, 1)
		session := h.Connect(player, replies)
		defer session.Close()
		<-replies
		playing.Go(func() {
			<-start
			session.Command("", record.ID(client.NewID(time.Now().UnixMilli())), act("drip"))
			<-replies
		})
	}
	store.transactions = 0
	close(start)
	if playing.Wait(); store.transactions > players/5 {
		t.Errorf("%d commands took %d transactions", players, store.transactions)
	}
}
