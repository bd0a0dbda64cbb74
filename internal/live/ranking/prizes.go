package ranking

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

const (
	// settleAfter leaves time for the last commands of a period to reach the feed.
	settleAfter = 2 * lag
	// patience is the longest that prizes wait for scores. It is cut to half the time between two periods.
	patience record.Millis = 3600_000
)

// settlement is how far a server has come with the prizes of a board's last period to have ended.
type settlement struct {
	period int64
	// began is when the server first found them due, and waiting counts the scores that they wait for.
	began   record.Millis
	waiting int
	done    bool
}

// Settling returns how many players' scores must be brought up to date before prizes are given.
func (r *Ranking) Settling() int { return int(r.settling.Load()) }

// settle needs r.following. Every server does it, and the post office's fence lets one through.
func (r *Ranking) settle(ctx context.Context, now journal.Moment) (err error) {
	waiting := 0
	for _, key := range slices.Sorted(maps.Keys(r.boards)) {
		t := r.boards[key]
		period, open := t.PeriodAt(now.At)
		if open {
			period--
		}
		_, until := t.Span(period)
		if t.Period == nil || period < 0 || until+settleAfter > now.At || t.settlement.done && t.settlement.period == period {
			continue
		}
		s := t.settlement
		if s.began == 0 || s.period != period {
			s = settlement{period: period, began: now.At}
		}
		if failure := r.settleBoard(ctx, t, &s, now); !errors.Is(failure, record.ErrConflict) {
			err = errors.Join(err, failure)
		}
		r.mu.Lock()
		t.settlement = s
		r.mu.Unlock()
		waiting = max(waiting, s.waiting)
	}
	r.settling.Store(int64(waiting))
	return err
}

func (r *Ranking) settleBoard(ctx context.Context, t *tables, s *settlement, now journal.Moment) error {
	from, until := t.Span(s.period)
	game, err := r.config.Contents.Game(ctx, len(journal.Begun(now.Eras, until-1)))
	if err != nil {
		return err
	}
	// The prizes are those that were promised as the period ended.
	b := game.Registry().Leaderboard(t.ID)
	if b == nil || b.Key != t.Key || len(b.Prizes) == 0 {
		s.done = true
		return nil
	}
	key := sha256.Sum256(fmt.Appendf(nil, "prizes %d %d", t.Key, s.period))
	office, err := r.config.Contents.LoadPostOffice(ctx)
	if err != nil {
		return err
	}
	given, err := office.Find(ctx, key)
	if given != nil || errors.Is(err, journal.ErrDamaged) {
		s.done, s.waiting = true, 0
		return nil
	} else if err != nil {
		return err
	}
	before, deadline := s.waiting, s.began+patience
	if next, nextEnds := t.Span(s.period + 1); t.Period.Repeats() {
		// Once the next period has ended, this one is no longer settled.
		deadline = min(deadline, s.began+(next-from)/2, nextEnds-settleAfter)
	}
	s.waiting = r.agenda.dueBy(until)
	if s.waiting > 0 && now.At < deadline {
		if before == 0 {
			r.config.Log.Info("a period has ended, and its prizes wait for players' scores", "board", b.ID, "players", s.waiting)
		}
		return nil
	}
	mailing := &journal.Mailing{Key: key, Recipients: winners(b, t.periods[s.period])}
	if len(mailing.Recipients) > 0 {
		if err := r.send(ctx, office, mailing, game.Registry(), b, now); err != nil {
			return err
		}
		r.config.Log.Info("prizes have been given", "board", b.ID, "winners", len(mailing.Recipients), "unsettled", s.waiting)
	}
	s.done, s.waiting = true, 0
	return nil
}

// winners are in the order of their numbers.
func winners(b *registry.Leaderboard, t *table) (all []journal.Recipient) {
	if t == nil {
		return nil
	}
	rank, entries := 0, t.slice(0, t.size)
	for i, e := range entries {
		if i == 0 || e.merit != entries[i-1].merit {
			rank = i + 1
		}
		if prize := b.PrizeFor(rank, len(entries), e.merit); prize >= 0 {
			all = append(all, journal.Recipient{Player: e.player, Letter: int64(prize), Rank: int64(rank)})
		}
	}
	slices.SortFunc(all, func(a, b journal.Recipient) int { return cmp.Compare(a.Player, b.Player) })
	return all
}

func (r *Ranking) send(ctx context.Context, office *journal.PostOffice, m *journal.Mailing, game *registry.Game, b *registry.Leaderboard, now journal.Moment) error {
	now.Wall = r.config.Now().UnixMilli() // Ranking a large board takes a while.
	since, err := r.config.Contents.Horizon(ctx, now)
	if err != nil {
		return err
	}
	for _, prize := range b.Prizes {
		m.Letters = append(m.Letters, journal.Letter{For: journal.ForPrize, Text: b.Name, Sent: since, Gifts: journal.GiftsFrom(prize.Gain), Content: game.Hash})
	}
	change := office.Send(&journal.Bulletin{Since: since, Era: len(now.Eras), Mailing: m}, now.Wall)
	line := &record.AuditLine{At: now.Wall, By: "the game", Action: "prizes", Detail: fmt.Sprintf("%s, to %d players", b.ID, len(m.Recipients))}
	if err := r.config.Store.Amend(ctx, record.Amendment{Change: *change, Audit: line}); err != nil {
		return fmt.Errorf("store the prizes: %w", err)
	}
	return nil
}
