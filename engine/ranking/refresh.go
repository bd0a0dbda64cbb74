package ranking

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/tickless/engine/audit"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

const (
	// lag keeps a refresh behind any command that is still on its way to the store.
	lag record.Millis = 5000
	// retry is the wait if a refresh brings no new row, and shelved that for a player who cannot be advanced.
	retry   record.Millis = 60_000
	shelved record.Millis = 24 * 3600_000
	// round is how many players are picked at a time, and batch how many share a transaction.
	round, batch = 8192, 128
	// slice is how many steps are taken between rests.
	slice = 1000
	// restRatio leaves refreshing a sixteenth of one core.
	restRatio = 15
)

// agenda says when each player's row is due. All servers learn it from the
// feed, so a player whom one has refreshed is soon not due for any.
type agenda struct {
	mu  sync.Mutex
	due map[record.PlayerID]record.Millis
}

func (a *agenda) set(player record.PlayerID, due record.Millis) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if due == 0 {
		delete(a.due, player)
	} else {
		a.due[player] = due
	}
}

func (a *agenda) clear() {
	a.mu.Lock()
	defer a.mu.Unlock()
	clear(a.due)
}

// pick goes in the map's random order, so that servers which work at once mostly pick different players.
func (a *agenda) pick(now record.Millis) (players []record.PlayerID) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for player, due := range a.due {
		if due > now {
			continue
		}
		if players = append(players, player); len(players) == round {
			break
		}
	}
	return players
}

// claim says whether a player is still due, and puts them off until their new row comes.
func (a *agenda) claim(player record.PlayerID, now record.Millis) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	due, listed := a.due[player]
	if listed = listed && due <= now; listed {
		a.due[player] = now + retry
	}
	return listed
}

// Refresh stores the scores of the players whose rows are due: those who idle,
// are away, or were playing on a server that crashed. It derives each one's
// present, and leaves their state as it is. It calls rest between pieces of work.
func (r *Ranking) Refresh(ctx context.Context, rest func()) error {
	for more := true; more; {
		players := r.agenda.pick(r.config.Now().UnixMilli() - lag)
		more = len(players) == round
		for some := range slices.Chunk(players, batch) {
			if err := r.refresh(ctx, some, resting{ctx, rest}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Ranking) refresh(ctx context.Context, players []record.PlayerID, guide resting) error {
	now, err := r.moment(ctx, lag)
	if err != nil {
		return err
	}
	var postings []record.Posting
	for _, player := range players {
		if !r.agenda.claim(player, now.At) {
			continue
		}
		switch posting, err := r.foresee(ctx, player, now, guide); {
		case err == nil:
			postings = append(postings, posting)
		case errors.Is(err, record.ErrNotFound):
		case audit.IsFinding(err):
			r.agenda.set(player, now.At+shelved)
			r.config.Log.Error("a player's scores cannot be brought up to date", "player", player, "error", err)
		default:
			return err
		}
	}
	if len(postings) == 0 {
		return nil
	}
	if err := r.config.Store.PostScores(ctx, postings); err != nil {
		return fmt.Errorf("store the scores: %w", err)
	}
	return nil
}

func (r *Ranking) foresee(ctx context.Context, player record.PlayerID, now journal.Moment, guide resting) (posting record.Posting, err error) {
	defer audit.Contain(&err)
	p, err := r.config.Contents.Load(ctx, player)
	if err != nil {
		return posting, err
	}
	revision, since := p.Revision, p.Now()
	if err := p.CatchUp(ctx, now, guide); err != nil {
		return posting, err
	}
	return record.Posting{Player: player, Revision: revision, Body: p.Tally.Foresee(p.Player, since)}, nil
}

// resting is the journal.Guide that leaves time for players.
type resting struct {
	ctx  context.Context
	rest func()
}

func (g resting) Advance(p *journal.Player, to record.Millis) error {
	for arrived := false; !arrived && g.ctx.Err() == nil; g.rest() {
		arrived = p.Advance(to, slice)
	}
	return g.ctx.Err()
}

// Stranded has nothing to do: the player's server reports it when they return.
func (resting) Stranded(*journal.Player, error) {}
