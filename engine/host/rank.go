package host

import "example.com/tickless/engine/journal"

// Ranker answers a question about the leaderboards, with a State or a failure.
// It must not keep or change the player.
type Ranker func(*journal.Player) Reply

// Rank is Sync for a question about the leaderboards.
func (s *Session) Rank(tag string, ranker Ranker) {
	s.submit(&request{kind: AskRank, tag: tag, ranker: ranker})
}

func (o *owner) rank(r *request) error {
	if err := o.bringIntoPlay(r); err != nil {
		return err
	}
	r.reply = r.ranker(o.player)
	r.reply.Revision, r.reply.Now = o.player.Revision, r.when.Wall
	return nil
}
