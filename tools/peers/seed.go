package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/rig"
)

// connectedAtOnce is how many players are connected at once while a database is filled.
const connectedAtOnce = 2000

// seeded is a Miner Loop database in which each player has played and left.
type seeded struct {
	*rig.Site
	imported rig.Run
}

func (b *bench) seeded(players int) (seeded, error) {
	return once(b, fmt.Sprint("seeded ", players), func() (s seeded, err error) {
		s.Site = b.rig.Site(b.minerLoop)
		s.imported, err = b.populate(s.Site, players, rig.Record{Amounts: map[string]string{"miner": "3"}})
		if err != nil {
			return s, err
		}
		return s, b.addReceipts(s.Site, players)
	})
}

// populate imports players who are all alike into a new site.
func (b *bench) populate(site *rig.Site, players int, each rig.Record) (rig.Run, error) {
	if err := b.serve(site, func(*client.Process) error { return nil }); err != nil {
		return rig.Run{}, err
	}
	return site.Import(b.ctx, players, func(int) rig.Record { return each })
}

// crowded is a copy of a seeded database, for a row that adds to it.
func (b *bench) crowded(players int) (*rig.Site, error) {
	s, err := b.seeded(players)
	if err != nil {
		return nil, err
	}
	from, err := os.Open(s.DB)
	if err != nil {
		return nil, err
	}
	defer from.Close()
	site := b.rig.Site(s.Game)
	to, err := os.Create(site.DB)
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(to, from)
	return site, errors.Join(err, to.Sync(), to.Close())
}

// addReceipts has every player click through the server's own host, without the network.
func (b *bench) addReceipts(site *rig.Site, players int) (err error) {
	store, err := sqlite.Open(b.ctx, site.DB)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	h, err := host.Open(b.ctx, site.Game.Game, host.Config{Store: store, Limits: host.Limits{CommandRate: host.Unlimited, Linger: time.Second}})
	if err != nil {
		return err
	}
	defer h.Close(b.ctx)
	for first := 0; first < players && err == nil; first += connectedAtOnce {
		h.Tick()
		err = errors.Join(b.visit(h, first, min(connectedAtOnce, players-first)), b.ctx.Err())
	}
	return err
}

func (b *bench) visit(h *host.Host, first, players int) error {
	var v visit
	sessions := make([]*host.Session, players)
	v.replies.Add(players * (1 + b.receipts))
	for i := range sessions {
		sessions[i] = h.Connect(record.PlayerID(first+i+1), &v)
		// Ids that rise are known to be new without a read.
		id := record.ID(client.NewID(time.Now().UnixMilli()))
		for n := range b.receipts {
			id[len(id)-1] = byte(n)
			sessions[i].Command("", id, core.Command{Op: core.Act, Target: b.minerLoop.Act})
		}
	}
	v.replies.Wait()
	for _, s := range sessions {
		s.Close()
	}
	return v.err
}

// visit is the client of many sessions, which only counts their answers.
type visit struct {
	replies sync.WaitGroup
	failing sync.Once
	err     error
}

func (*visit) Look(*core.Player) []byte { return nil }

func (v *visit) Send(reply host.Reply) {
	if reply.Code != "" {
		v.failing.Do(func() { v.err = fmt.Errorf("fill the database: %s: %s", reply.Code, reply.Message) })
	}
	if reply.Kind != host.Progress {
		v.replies.Done()
	}
}
