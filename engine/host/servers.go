package host

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// afterLease is how long past its lease a server is still taken to commit.
const afterLease = 30_000

// multiServer holds the players who are in play both here and on another server. A notice tells
// of the other's arrival, and from then on each Tick compares revisions, so no change can be missed.
type multiServer struct {
	mu      sync.Mutex
	players map[record.PlayerID]whereabouts
}

type whereabouts struct {
	revision int64
	others   []record.ServerID
}

func (m *multiServer) drop(player record.PlayerID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.players, player)
}

// noteOtherServers follows a turn whose outcome is stored.
func (o *owner) noteOtherServers() {
	p, here, m := o.player, o.host.timeline.server, &o.host.multiServer
	if p == nil {
		return
	}
	switch others := p.Besides(here); {
	case len(others) > 0 && p.On(here):
		o.elsewhere = true
		m.mu.Lock()
		defer m.mu.Unlock()
		m.players[o.id] = whereabouts{p.Revision, others}
	case o.elsewhere:
		o.elsewhere = false
		m.drop(o.id)
	}
}

// followOtherServers reloads the players whom other servers have changed. It leaves out
// those whose other servers have stopped, as when they came here after a crash.
func (h *Host) followOtherServers() error {
	h.multiServer.mu.Lock()
	players := maps.Clone(h.multiServer.players)
	h.multiServer.mu.Unlock()
	if len(players) == 0 {
		return nil
	}
	var servers []record.ServerID
	for _, w := range players {
		servers = append(servers, w.others...)
	}
	slices.Sort(servers)
	leases, err := h.config.Store.Leases(h.ctx, slices.Compact(servers))
	if err != nil {
		return fmt.Errorf("read the leases: %w", err)
	}
	running, known := journal.Leases(leases).Running(h.timeline.Wall()-afterLease), map[record.Key]int64{}
	for player, w := range players {
		if slices.ContainsFunc(w.others, func(s record.ServerID) bool { return slices.Contains(running, s) }) {
			known[player.Key()] = w.revision
		}
	}
	changed, err := h.runner.Changed(known)
	for _, key := range changed {
		h.reload(key.Player())
	}
	return err
}

// confirm makes sure that a turn which shows the player includes all that anyone
// had committed before it was asked for. A command finds that out when it commits.
func (o *owner) confirm() error {
	if o.player == nil || !slices.ContainsFunc(o.work, func(r *request) bool { return r.looks() && r.kind != AskRank && !r.denied }) {
		return nil
	}
	err := o.host.runner.Confirm(&o.player.Log)
	if errors.Is(err, record.ErrConflict) {
		o.Forget()
		return nil
	}
	return err
}
