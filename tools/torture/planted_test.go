package torture

import (
	"context"
	"errors"
	"slices"
	"testing"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/proof/cardroom"
	"example.com/tickless/internal/proof/simulation"
	"example.com/tickless/internal/proof/witness"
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

func (s *ackFirst) Load(ctx context.Context, key record.Key) (record.Stored, error) {
	s.flush(ctx)
	return s.Store.Load(ctx, key)
}

func (s *ackFirst) Receipt(ctx context.Context, key record.Key, id record.ID) (record.Entry, error) {
	s.flush(ctx)
	return s.Store.Receipt(ctx, key, id)
}

// noReceipts finds none, and alters ids so that the journal's key does not catch a repeat either.
type noReceipts struct{ host.Store }

func (noReceipts) Receipt(context.Context, record.Key, record.ID) (record.Entry, error) {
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
		stored, err := s.Load(ctx, commit[0].Key)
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

// bug is a change to a sound simulation, and the promise that it breaks.
type bug struct {
	sound  simulation.Config
	plant  func(host.Store) host.Store
	broken error
	// edits are pairs of text to replace in the card room's content.
	edits []string
}

func catch(t *testing.T, seeds uint64, bugs map[string]bug) {
	for name, bug := range bugs {
		t.Run(name, func(t *testing.T) {
			planted := bug.sound
			if planted.Plant = bug.plant; bug.edits != nil {
				planted.Games = cardGames(simulatedPace, 1, bug.edits...)
			}
			run := func(config simulation.Config, seed uint64) error {
				config.Seed, config.Store = seed, inMemory(config.Hosts)
				return simulation.Run(t.Context(), config, &simulation.Report{})
			}
			// A seed counts if it passes without the bug. The short form stops at the first catch.
			caught := 0
			for seed := uint64(1); seed <= seeds && (*long || caught == 0); seed++ {
				if errors.Is(run(planted, seed), bug.broken) {
					check(t, run(bug.sound, seed))
					caught++
				}
			}
			if caught == 0 {
				t.Fatalf("in %d seeds nobody found that %v", seeds, bug.broken)
			}
			t.Logf("caught by %d seeds", caught)
		})
	}
}

func plantAckFirst(s host.Store) host.Store   { return &ackFirst{Store: s} }
func plantNoReceipts(s host.Store) host.Store { return noReceipts{s} }
func plantNoFence(s host.Store) host.Store    { return noFence{s} }
func plantHopeful(s host.Store) host.Store    { return hopeful{s} }

func TestPlantedBugsAreCaught(t *testing.T) {
	catch(t, 100, map[string]bug{
		"ack before commit":       {sound: alone(1), plant: plantAckFirst, broken: witness.ErrNotOnce},
		"no receipt check":        {sound: alone(1), plant: plantNoReceipts, broken: witness.ErrNotOnce},
		"no fence":                {sound: alone(3), plant: plantNoFence, broken: witness.ErrNotOnce},
		"no fence against grants": {sound: alone(1), plant: plantNoFence, broken: witness.ErrNotOnce},
		"unknown taken for done":  {sound: alone(1), plant: plantHopeful, broken: witness.ErrNotOnce},
		"no lease":                {sound: alone(1), plant: func(s host.Store) host.Store { return noLease{s} }, broken: witness.ErrTakenBack},
	})
}

// inParts stores a player and their table one after the other.
type inParts struct{ host.Store }

func (s inParts) Commit(ctx context.Context, batch []record.Commit) (conflicts []int, err error) {
	for i, commit := range batch {
		for _, change := range commit {
			if lost, err := s.Store.Commit(ctx, []record.Commit{{change}}); err != nil {
				return nil, err
			} else if len(lost) > 0 {
				conflicts = append(conflicts, i)
				break
			}
		}
	}
	return conflicts, nil
}

// noTableFence lets the last writer of a table win, and alters ids so that the journal's key does not stop it.
type noTableFence struct{ host.Store }

func (s noTableFence) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	batch = simulation.Copy(batch)
	for _, commit := range batch {
		change := &commit[len(commit)-1]
		if stored, err := s.Load(ctx, change.Key); err == nil && change.Key.Table() != 0 && stored.Revision != change.Base {
			change.Base = stored.Revision
			for i := range change.Entries {
				change.Entries[i].ID[9]++
			}
		}
	}
	return s.Store.Commit(ctx, batch)
}

// noLobby knows only the tables that it has changed itself.
type noLobby struct{ host.Store }

func (noLobby) Listings(context.Context, record.Topic, record.Key, record.Key) ([]record.Listing, error) {
	return nil, nil
}

// doubtful takes every other server for long dead.
type doubtful struct{ host.Store }

func (s doubtful) Load(ctx context.Context, key record.Key) (record.Stored, error) {
	stored, err := s.Store.Load(ctx, key)
	if key.Table() != 0 {
		stored.Lease.Until = 0
	}
	return stored, err
}

func TestPlantedBugsAtTablesAreCaught(t *testing.T) {
	t.Parallel()
	one, three := atTables(1), atTables(3)
	unfenced := func(s host.Store) host.Store { return noTableFence{s} }
	unlisted := func(s host.Store) host.Store { return noLobby{s} }
	catch(t, 20, map[string]bug{
		"player and table apart":  {sound: one, plant: func(s host.Store) host.Store { return inParts{s} }, broken: cardroom.ErrChips},
		"view before commit":      {sound: one, plant: plantAckFirst, broken: cardroom.ErrNotStored},
		"unknown taken for done":  {sound: one, plant: plantHopeful, broken: cardroom.ErrNotStored},
		"no receipt check":        {sound: one, plant: plantNoReceipts, broken: cardroom.ErrNotOnce},
		"no fence against moves":  {sound: three, plant: unfenced, broken: cardroom.ErrTurn},
		"no fence against timers": {sound: three, plant: unfenced, broken: cardroom.ErrTimer},
		"no recovery":             {sound: one, plant: unlisted, broken: cardroom.ErrUnfinished},
		"no seat on reconnecting": {sound: one, plant: unlisted, broken: cardroom.ErrBehind},
		"refund with no outage":   {sound: one, plant: func(s host.Store) host.Store { return doubtful{s} }, broken: cardroom.ErrOutage},
		"a chip too many":         {sound: one, edits: []string{`paid: "price"`, `paid: "price + 1"`}, broken: cardroom.ErrChips},
		"open cards":              {sound: one, edits: []string{`hole: name: "Hole cards"`, `hole: seen: "all"`}, broken: cardroom.ErrLeak},
		"lone winner shows":       {sound: one, edits: []string{`{award:`, `{show: "hole", each: "!folded"}, {award:`}, broken: cardroom.ErrLeak},
		"winner does not show":    {sound: one, edits: []string{`reveal: "hole"`, `reveal: "earlier"`}, broken: cardroom.ErrSeat},
		"open bids":               {sound: one, edits: []string{`seen: "owner"`, `seen: "all"`, "secret: true, ", ""}, broken: cardroom.ErrLeak},
	})
}
