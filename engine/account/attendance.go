package account

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"example.com/tickless/engine/record"
)

// Visitor is a connection.
type Visitor interface {
	// Expel is told ErrUnauthorized or ErrBanned. It must not block, and may be called more than once.
	Expel(why error)
}

// Visit is a session's open connection.
type Visit struct {
	Caller
	visitor Visitor
}

// attendance is who is connected to this server.
type attendance struct {
	mu     sync.Mutex
	visits map[record.PlayerID][]*Visit
	// reviews counts the calls of Review.
	reviews int64
}

// Attend is Identify for a connection, which is expelled when its session ends. Call Leave when it has closed.
func (a *Accounts) Attend(ctx context.Context, token string, visitor Visitor) (*Visit, error) {
	before := a.present.reviewed()
	caller, err := a.Identify(ctx, token)
	if err != nil {
		return nil, err
	}
	visit := &Visit{Caller: caller, visitor: visitor}
	a.present.add(visit)
	if a.present.reviewed() == before {
		return visit, nil
	}
	// That review could not see this visit, and may have been for a change that Identify came too early for.
	acc, err := a.of(ctx, caller.Player)
	if err == nil {
		err = acc.objection(visit)
	}
	if err != nil {
		a.Leave(visit)
		return nil, signedOutIfGone(err)
	}
	return visit, nil
}

func (p *attendance) reviewed() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.reviews
}

func (p *attendance) add(visit *Visit) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.visits == nil {
		p.visits = map[record.PlayerID][]*Visit{}
	}
	p.visits[visit.Player] = append(p.visits[visit.Player], visit)
}

// Leave forgets a visit.
func (a *Accounts) Leave(visit *Visit) {
	p := &a.present
	p.mu.Lock()
	defer p.mu.Unlock()
	p.visits[visit.Player] = slices.DeleteFunc(p.visits[visit.Player], func(v *Visit) bool { return v == visit })
	if len(p.visits[visit.Player]) == 0 {
		delete(p.visits, visit.Player)
	}
}

func (a *account) objection(visit *Visit) error {
	switch {
	case a == nil || a.session(visit.session) == nil:
		return ErrUnauthorized
	case a.banned:
		return ErrBanned
	}
	return nil
}

// Review expels the connections that a player's account no longer allows. Call it for each notice, and again if it fails.
func (a *Accounts) Review(ctx context.Context, player record.PlayerID) error {
	a.present.mu.Lock()
	a.present.reviews++
	visits := slices.Clone(a.present.visits[player])
	a.present.mu.Unlock()
	if len(visits) == 0 {
		return nil
	}
	acc, err := a.of(ctx, player)
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return err
	}
	for _, visit := range visits {
		if why := acc.objection(visit); why != nil {
			visit.visitor.Expel(why)
		}
	}
	return nil
}

// KeepAlive counts staying connected as a use of a session, until ctx ends.
func (a *Accounts) KeepAlive(ctx context.Context) {
	ticker := time.NewTicker(min(time.Hour, a.config.Lifetime/8))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		for _, visit := range a.present.usedBefore(a.now() - a.config.Lifetime.Milliseconds()/4) {
			if ctx.Err() == nil {
				_ = a.use(ctx, &visit.Caller, record.Handle{}) // the next round tries again
			}
		}
	}
}

func (p *attendance) usedBefore(moment record.Millis) (due []*Visit) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, visits := range p.visits {
		for _, visit := range visits {
			if visit.used < moment {
				due = append(due, visit)
			}
		}
	}
	return due
}
