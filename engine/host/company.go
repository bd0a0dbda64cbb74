package host

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// afterLease is how long past its lease a server is still taken to commit.
const afterLease = 30_000

// company is the players who are in play both here and on another server. A notice tells
// of the other's arrival, and from then on each Tick compares revisions, so none can be missed.
type company struct {
	mu      sync.Mutex
	players map[record.PlayerID]companion
}

type companion struct {
	revision int64
	others   []record.ServerID
}

func (c *company) drop(player record.PlayerID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.players, player)
}

// noteCompany follows a turn whose outcome is stored.
func (o *owner) noteCompany() {
	p, here, c := o.player, o.host.timeline.server, &o.host.company
	if p == nil {
		return
	}
	switch others := p.Besides(here); {
	case len(others) > 0 && p.On(here):
		o.accompanied = true
		c.mu.Lock()
		defer c.mu.Unlock()
		c.players[o.id] = companion{p.Revision, others}
	case o.accompanied:
		o.accompanied = false
		c.drop(o.id)
	}
}

// followCompany reloads the players whom other servers have changed.
func (h *Host) followCompany() error {
	h.company.mu.Lock()
	known := maps.Clone(h.company.players)
	h.company.mu.Unlock()
	players, err := h.inLiveCompany(known)
	if err != nil || len(players) == 0 {
		return err
	}
	stored, err := h.config.Store.Revisions(h.ctx, players)
	if err != nil {
		return fmt.Errorf("read the revisions: %w", err)
	}
	for _, player := range players {
		if stored[player] != known[player].revision {
			h.reload(player)
		}
	}
	return nil
}

// inLiveCompany leaves out those whose other servers have stopped, as when they came here after a crash.
func (h *Host) inLiveCompany(known map[record.PlayerID]companion) (players []record.PlayerID, err error) {
	if len(known) == 0 {
		return nil, nil
	}
	var servers []record.ServerID
	for _, c := range known {
		servers = append(servers, c.others...)
	}
	slices.Sort(servers)
	leases, err := h.config.Store.Leases(h.ctx, slices.Compact(servers))
	if err != nil {
		return nil, fmt.Errorf("read the leases: %w", err)
	}
	live := journal.Leases(leases).Running(h.timeline.wall() - afterLease)
	for player, c := range known {
		if slices.ContainsFunc(c.others, func(s record.ServerID) bool { return slices.Contains(live, s) }) {
			players = append(players, player)
		}
	}
	slices.Sort(players)
	return players, nil
}

// confirm makes sure that a turn which shows the player includes all that was
// committed before it was asked for, by anyone. Commands have the fence for that.
func (o *owner) confirm() error {
	if o.player == nil || !slices.ContainsFunc(o.work, func(r *request) bool { return r.look != nil && !r.denied }) {
		return nil
	}
	stored, err := o.host.config.Store.Revisions(o.host.ctx, []record.PlayerID{o.id})
	if err != nil {
		return fmt.Errorf("read a revision: %w", err)
	}
	if stored[o.id] != o.player.Revision {
		o.forget()
	}
	return nil
}
