package journal

import (
	"context"
	"fmt"
	"slices"

	"example.com/tickless/engine/record"
)

// Leases are those of the servers on which a player is in play.
type Leases []record.Lease

// Last is the one that ends last.
func (leases Leases) Last() (last record.Lease) {
	for _, lease := range leases {
		if lease.Until > last.Until {
			last = lease
		}
	}
	return last
}

// Running lists the servers whose leases have not ended by a moment.
func (leases Leases) Running(at record.Millis) (servers []record.ServerID) {
	for _, lease := range leases {
		if lease.Until >= at {
			servers = append(servers, lease.Server)
		}
	}
	return servers
}

// On says that the player is in play on a server.
func (p *Player) On(server record.ServerID) bool {
	return p.Lease.Server == server || slices.Contains(p.Others, server)
}

// Besides lists the servers on which the player is in play, but for one.
func (p *Player) Besides(server record.ServerID) []record.ServerID {
	if len(p.Others) == 0 && (p.Lease.Server == 0 || p.Lease.Server == server) {
		return nil
	}
	return slices.DeleteFunc(append([]record.ServerID{p.Lease.Server}, p.Others...), func(s record.ServerID) bool { return s == server })
}

// LeasesBesides reads the leases of those servers anew, since a renewal makes no revision.
func (p *Player) LeasesBesides(ctx context.Context, server record.ServerID) (Leases, error) {
	others := p.Besides(server)
	if len(others) == 0 {
		return nil, nil
	}
	leases, err := p.contents.store.Leases(ctx, others)
	if err != nil {
		return nil, fmt.Errorf("read the leases: %w", err)
	}
	return leases, nil
}

// Join adds a server to the running ones on which the player is in play, and leaves those a notice.
func (p *Player) Join(server record.ServerID, running []record.ServerID, now Moment) {
	p.Lease, p.Others, p.notify = record.Lease{Server: server}, running, true
	p.Note(p.Event(Joined), now)
}

// Abandon is LeaveAt for servers whose leases have all ended. The notice is for one that has only stalled.
func (p *Player) Abandon(ctx context.Context, end Moment, guide Guide) error {
	p.notify = true
	return p.LeaveAt(ctx, end, guide)
}

// Part leaves the player in play on the running servers alone, of which there must be one.
func (p *Player) Part(running []record.ServerID, now Moment) {
	p.Lease, p.Others = record.Lease{Server: running[0]}, running[1:]
	p.Note(p.Event(Parted), now)
}

// NotifyBesides has the next change leave a notice, if the player is in play on any other server.
func (p *Player) NotifyBesides(server record.ServerID) {
	p.notify = p.notify || len(p.Besides(server)) > 0
}
