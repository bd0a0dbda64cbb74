package importer

import (
	"context"
	"slices"
	"strings"
	"testing"

	"example.com/tickless/engine/record"
)

// watchedStore notes the size of each transaction. It has a server from a given transaction on.
type watchedStore struct {
	Store
	servedFrom int
	sizes      []int
}

func (w *watchedStore) Enrol(ctx context.Context, id record.ImportID, newcomers []record.Newcomer, now record.Millis) ([]record.Origin, error) {
	w.sizes = append(w.sizes, len(newcomers))
	return w.Store.Enrol(ctx, id, newcomers, now)
}

func (*watchedStore) Shared() bool { return false }

func (w *watchedStore) Servers(context.Context) ([]record.ServerInfo, error) {
	var server record.ServerInfo // Its lease ended long ago.
	if len(w.sizes) >= w.servedFrom {
		server.Until = 1 << 60
	}
	return []record.ServerInfo{server}, nil
}

func TestTransactionsGrowOnlyWhileNoServerRuns(t *testing.T) {
	// They are a fifth of those added so far, rounded up to 200. The last takes what is left.
	for servedFrom, want := range map[int][]int{
		0:   append(slices.Repeat([]int{200}, 15), 1),
		8:   append(slices.Concat(slices.Repeat([]int{200}, 6), []int{400, 400}, slices.Repeat([]int{200}, 5)), 1),
		100: append(slices.Repeat([]int{200}, 6), 400, 400, 400, 600, 1),
	} {
		s := newSite(t)
		store := &watchedStore{Store: s.store, servedFrom: servedFrom}
		run := Import{Store: store, Contents: s.Contents, Now: must(s.Now(t.Context())), By: "ann"}
		if result := must(run.Run(t.Context(), strings.NewReader(many(3001)))); result.Added != 3001 || !slices.Equal(store.sizes, want) {
			t.Errorf("served from transaction %d: added %d in %v, want %v", servedFrom, result.Added, store.sizes, want)
		}
	}
}
