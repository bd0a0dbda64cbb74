package host

import (
	"example.com/tickless/engine/journal"
	"example.com/tickless/internal/live/turns"
)

// Question answers a player who is at the present, with a State or a failure. It must
// not keep or change the player. It may hold one shared thing, which is committed with them.
type Question func(*turns.Loop, *journal.Player) (Reply, error)

// Ask is Sync for a question about what lies outside the player's state, such as a leaderboard.
func (s *Session) Ask(kind Ask, tag string, question Question) {
	s.submit(&request{kind: kind, tag: tag, question: question})
}

func (o *owner) ask(r *request) (err error) {
	if err := o.bringIntoPlay(r); err != nil {
		return err
	}
	r.reply, err = r.question(&o.loop, o.player)
	r.reply.Revision, r.reply.Now = o.player.Revision, r.when.Wall
	return err
}
