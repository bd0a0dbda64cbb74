package host

import (
	"context"

	"example.com/tickless/engine/journal"
)

// Ranker answers a question about the leaderboards, with a State or a failure.
// It must not keep or change the player. Its error is that of the store.
type Ranker func(context.Context, *journal.Player) (Reply, error)

// Rank is Sync for a question about the leaderboards.
func (s *Session) Rank(tag string, ranker Ranker) {
	s.submit(&request{kind: AskRank, tag: tag, ranker: ranker})
}

func (o *owner) rank(r *request) (err error) {
	if err := o.attend(r); err != nil {
		return err
	}
	r.reply, err = r.ranker(o.host.ctx, o.player)
	r.reply.Revision, r.reply.Now = o.player.Revision, r.when.Wall
	return err
}
