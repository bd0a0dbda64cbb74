package torture

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/simulation"
	"example.com/tickless/internal/proof/village"
)

var villageGames = sync.OnceValue(func() (all []*registry.Game) {
	for _, version := range village.Versions {
		result := compile.Text(version.Source())
		if err := result.Err(); err != nil {
			panic(err)
		}
		all = append(all, result.Game)
	}
	return all
})

func inVillage(hosts int) simulation.Config {
	return simulation.Config{Hosts: hosts, Games: villageGames(), Social: true}
}

func TestVillageOnThreeHosts(t *testing.T) {
	t.Parallel()
	report := simulate(t, func(*testing.T) store.Store { return inMemory(3) }, inVillage(3), size[uint64](25, 1000))
	for _, wanted := range []string{
		"command: accepted", "command: no_letter", "letter cut short", "player's restore", "content change",
		"buy: accepted", "donate: at_max", "accept: accepted", "remove: accepted", "leave: accepted",
	} {
		if report.Faults[wanted] == 0 && *onlySeed == 0 {
			t.Errorf("no run had this: %s", wanted)
		}
	}
}

func TestVillageWithBackups(t *testing.T) {
	t.Parallel()
	config := inVillage(1)
	config.Site = new(simulation.Site)
	simulate(t, func(t *testing.T) store.Store {
		config.Site.Folder = t.TempDir()
		return nil
	}, config, size[uint64](4, 200))
}

// keepsLetters is a store that forgets to remove a letter once it is claimed.
type keepsLetters struct{ host.Store }

func (s keepsLetters) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	batch = simulation.Copy(batch)
	for _, commit := range batch {
		commit[0].SideRows = slices.DeleteFunc(slices.Clone(commit[0].SideRows), func(row record.SideRow) bool { return len(row.Body) == 0 })
	}
	return s.Store.Commit(ctx, batch)
}

// tellsNobody is a store that leaves no notice of a bulletin.
type tellsNobody struct{ host.Store }

func (s tellsNobody) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	batch = simulation.Copy(batch)
	for _, commit := range batch {
		last := &commit[len(commit)-1]
		last.Notify = last.Notify && last.Begins == 0
	}
	return s.Store.Commit(ctx, batch)
}

// splitsCommits is a store that keeps a player's side of a commit whose guild conflicts.
type splitsCommits struct{ host.Store }

func (s splitsCommits) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	conflicts, err := s.Store.Commit(ctx, batch)
	for _, i := range conflicts {
		_, _ = s.Store.Commit(ctx, []record.Commit{batch[i][:1]})
	}
	return conflicts, err
}

func TestVillageFindsPlantedBugs(t *testing.T) {
	t.Parallel()
	for want, plant := range map[error]func(host.Store) host.Store{
		village.ErrGems:  func(s host.Store) host.Store { return keepsLetters{s} },
		village.ErrPerks: func(s host.Store) host.Store { return tellsNobody{s} },
		village.ErrCoins: func(s host.Store) host.Store { return splitsCommits{s} },
	} {
		config, found := inVillage(3), false
		config.Plant = plant
		for config.Seed = 1; config.Seed <= 40 && !found; config.Seed++ {
			config.Store = inMemory(3)
			found = errors.Is(simulation.Run(t.Context(), config, new(simulation.Report)), want)
		}
		if !found {
			t.Errorf("no run found that %v", want)
		}
	}
}
