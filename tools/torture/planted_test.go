package torture

import (
	"context"
	"errors"
	"slices"
	"testing"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/tools/torture/simulation"
	"example.com/tickless/tools/torture/witness"
)

// ackFirst reports a commit as stored, and stores it when it is next used. Only a fault in between shows.
type ackFirst struct {
	host.Store
	behind []record.Commit
}

func (s *ackFirst) flush(ctx context.Context) {
	if batch := s.behind; batch != nil {
		s.behind = nil
		_, _ = s.Store.Commit(ctx, batch) // The ack is out.
	}
}

func (s *ackFirst) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	s.flush(ctx)
	s.behind = simulation.Copy(batch)
	return nil, nil
}

func (s *ackFirst) Load(ctx context.Context, player record.PlayerID) (record.Player, error) {
	s.flush(ctx)
	return s.Store.Load(ctx, player)
}

func (s *ackFirst) Receipt(ctx context.Context, player record.PlayerID, id record.ID) (record.Entry, error) {
	s.flush(ctx)
	return s.Store.Receipt(ctx, player, id)
}

// noReceipts finds none, and alters ids so that the journal's key does not catch a repeat either.
type noReceipts struct{ host.Store }

func (noReceipts) Receipt(context.Context, record.PlayerID, record.ID) (record.Entry, error) {
	return record.Entry{}, record.ErrNotFound
}

func (s noReceipts) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	batch = simulation.Copy(batch)
	for _, change := range slices.Concat(batch...) {
		for i, entry := range change.Entries {
			change.Entries[i].ID[9] ^= byte(entry.Revision)
		}
	}
	return s.Store.Commit(ctx, batch)
}

// noFence lets the last writer win.
type noFence struct{ host.Store }

func (s noFence) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	batch = simulation.Copy(batch)
	for _, commit := range batch {
		stored, err := s.Load(ctx, commit[0].Player)
		if err != nil {
			return nil, err
		}
		commit[0].Base = stored.Revision
	}
	return s.Store.Commit(ctx, batch)
}

// hopeful takes an unknown outcome for success.
type hopeful struct{ host.Store }

func (s hopeful) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	conflicts, _ := s.Store.Commit(ctx, batch)
	return conflicts, nil
}

// noLease shows time that nothing stored vouches for.
type noLease struct{ host.Store }

func (noLease) Renew(context.Context, record.Lease) error { return nil }

func TestPlantedBugsAreCaught(t *testing.T) {
	for name, bug := range map[string]struct {
		plant  func(host.Store) host.Store
		hosts  int
		broken error
	}{
		"ack before commit":       {func(s host.Store) host.Store { return &ackFirst{Store: s} }, 1, witness.ErrNotOnce},
		"no receipt check":        {func(s host.Store) host.Store { return noReceipts{s} }, 1, witness.ErrNotOnce},
		"no fence":                {func(s host.Store) host.Store { return noFence{s} }, 3, witness.ErrNotOnce},
		"no fence against grants": {func(s host.Store) host.Store { return noFence{s} }, 1, witness.ErrNotOnce},
		"unknown taken for done":  {func(s host.Store) host.Store { return hopeful{s} }, 1, witness.ErrNotOnce},
		"no lease":                {func(s host.Store) host.Store { return noLease{s} }, 1, witness.ErrTakenBack},
	} {
		t.Run(name, func(t *testing.T) {
			// A seed counts if it passes without the bug. The short form stops at the first catch.
			const seeds = 100
			caught := 0
			for seed := uint64(1); seed <= seeds && (*long || caught == 0); seed++ {
				config := simulation.Config{Seed: seed, Store: inMemory(bug.hosts), Hosts: bug.hosts, Games: games(), Plant: bug.plant}
				if errors.Is(simulation.Run(t.Context(), config, &simulation.Report{}), bug.broken) {
					config.Store, config.Plant = inMemory(bug.hosts), nil
					check(t, simulation.Run(t.Context(), config, &simulation.Report{}))
					caught++
				}
			}
			if caught == 0 {
				t.Fatalf("in %d seeds the witness never found that %v", seeds, bug.broken)
			}
			t.Logf("caught by %d seeds", caught)
		})
	}
}
