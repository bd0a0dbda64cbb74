package drill

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/proof/cardroom"
	"example.com/tickless/internal/proof/client"
)

// room is a drill at shared tables. The referee hears of it afterwards, when the journal can be read.
type room struct {
	*drill
	// opened is the newest table, whose code is passed around.
	opened atomic.Int64

	// The drill's mu guards these.
	notes  []func(*cardroom.Referee)
	tokens map[record.PlayerID]string

	// shownBy is the first server that showed each revision of a table, and -1 once another has too.
	shownBy map[[2]int64]int
}

func (r *room) note(tell func(*cardroom.Referee)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.notes = append(r.notes, tell)
}

func (r *room) noteServer(s cardroom.Sight, server int) {
	key := [2]int64{int64(s.Table), s.Revision}
	if first, shown := r.shownBy[key]; !shown {
		r.shownBy[key] = server
	} else if first != server && first != -1 {
		r.shownBy[key] = -1
		r.report.Spanning++
	}
}

// seat plays one guest, now and then in two tabs.
func (r *room) seat(ctx context.Context) error {
	guest, err := r.newGuest(ctx)
	if err != nil {
		return err
	}
	number, err := strconv.ParseInt(guest.Player, 10, 64)
	if err != nil {
		return err
	}
	r.mu.Lock()
	r.tokens[record.PlayerID(number)] = guest.Token
	r.mu.Unlock()
	group, ctx := errgroup.WithContext(ctx)
	for range 1 + rand.IntN(4)/3 {
		g := &gambler{room: r, token: guest.Token}
		g.Player, g.Random = record.PlayerID(number), rand.New(rand.NewPCG(rand.Uint64(), 0))
		g.Invitation = func() record.TableID { return record.TableID(r.opened.Load()) }
		group.Go(func() error { return g.play(ctx) })
	}
	return group.Wait()
}

func (r *room) judge(ctx context.Context) error {
	// A collection that met a fault is tried again a little later.
	if err := errors.Join(pause(ctx, time.Second), r.restart(ctx)); err != nil {
		return err
	}
	purses, err := r.readPurses(ctx)
	if err != nil {
		return err
	}
	verified := r.verify(ctx)
	r.stop()
	referee := cardroom.NewReferee(&r.report.Tables)
	if err := r.replay(ctx, referee); err != nil {
		return err
	}
	for _, tell := range r.notes {
		tell(referee)
	}
	return errors.Join(referee.Close(purses), verified)
}

func (r *room) readPurses(ctx context.Context) (map[record.PlayerID]cardroom.Purse, error) {
	purses := map[record.PlayerID]cardroom.Purse{}
	for player, token := range r.tokens {
		conn, welcome, err := client.Connect(ctx, r.address(), token)
		if err != nil {
			return nil, err
		}
		_ = conn.CloseNow() // The welcome is all that is wanted.
		purses[player], err = cardroom.ParsePurse(welcome.View.Amounts)
		if err != nil {
			return nil, err
		}
	}
	return purses, nil
}

// replay tells the referee of every revision of every table.
func (r *room) replay(ctx context.Context, referee *cardroom.Referee) error {
	db, err := r.Open(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	keys, err := db.List(ctx, record.Tables.First(), record.Tables.Last(), math.MaxInt32)
	auditor := audit.New(db)
	for i := 0; err == nil && i < len(keys); i++ {
		var stored record.Stored
		stored, err = db.Load(ctx, keys[i])
		if err != nil {
			break
		}
		_, err = auditor.FollowTable(ctx, stored.Head, func(replay *audit.TableReplay, e *journal.TableEvent) {
			referee.Store(keys[i].Table(), e, replay.State.Table)
		})
	}
	return err
}
