package admin

import (
	"context"
	"sync"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// keeping is the journal.Guide that stores its progress, so that a caller who gives up and tries again gets further each time.
type keeping struct {
	straight
	operator *Operator
	now      journal.Moment
	moved    journal.Totals
}

func (k keeping) Advance(p *journal.Player, to record.Millis) error {
	return journal.AdvanceInStages(k.ctx, p, to, func() error {
		defer clear(k.moved)
		p.Note(p.Event(journal.Advanced), k.now)
		return k.operator.amend(context.WithoutCancel(k.ctx), p, record.Amendment{}, k.moved)
	})
}

// occupied holds the players who are being changed, each with a channel that closes when that is done.
type occupied struct{ players sync.Map }

// occupy waits for the change before, whose catch-up would otherwise be done twice.
func (o *occupied) occupy(ctx context.Context, player record.PlayerID) (release func(), err error) {
	done := make(chan struct{})
	for {
		earlier, taken := o.players.LoadOrStore(player, done)
		if !taken {
			return func() {
				o.players.Delete(player)
				close(done)
			}, nil
		}
		select {
		case <-earlier.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
