package admin

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/history/audit"
)

// Given counts what GiveOwed has done again. Letters are those to one player.
type Given struct {
	Grants    int `json:"grants"`
	TakeBacks int `json:"takeBacks"`
	Letters   int `json:"letters"`
}

// GiveOwed gives again the grants that a restored backup has taken away. It says of each that does not fit why it stays owed.
func (o *Operator) GiveOwed(ctx context.Context) (given Given, waiting []string, err error) {
	owed, err := o.store.OwedGrants(ctx)
	if err != nil {
		return given, nil, err
	}
	for _, g := range owed {
		first, _ := journal.ReadEvent(record.Entry{Body: g.Body}) // The error below says so if it is damaged.
		count, what, gifts := &given.Grants, "is owed the grant", first.Gifts
		if first.Kind == journal.TakenBack {
			count, what = &given.TakeBacks, "awaits the take-back of"
		} else if isLetter(&first) {
			count, what, gifts = &given.Letters, "is owed the letter", first.Letter.Gifts
		}
		err := retry(ctx, func() error { return o.giveOwed(ctx, g.Key) })
		switch {
		case err == nil:
			*count++
		case IsRefusal(err) || audit.IsFinding(err) || errors.Is(err, record.ErrNotFound):
			waiting = append(waiting, fmt.Sprintf("player %s %s %s %s until content serves in which it fits: %v",
				g.Player, what, listGifts(gifts), first.Note, err))
		default:
			return given, waiting, err
		}
	}
	return given, waiting, nil
}

// isLetter tells the receipt of a letter from that of a grant with a message.
func isLetter(e *journal.Event) bool { return len(e.Gifts) == 0 && e.Letter != nil }

func (o *Operator) giveOwed(ctx context.Context, key record.Digest) error {
	g, err := o.store.Grant(ctx, key)
	if err != nil || !g.Owed {
		return err // Another server may have been first.
	}
	first, err := journal.ReadEvent(record.Entry{Body: g.Body})
	if err != nil {
		return err
	} else if first.Kind == journal.TakenBack {
		return o.takeOwed(ctx, g, &first)
	}
	g, gifts, err := o.readWorth(ctx, g)
	if err != nil {
		return err
	}
	moved := journal.Totals{}
	p, now, err := o.fetch(ctx, g.Player, moved)
	if err != nil {
		return err
	}
	if isLetter(&first) {
		// A letter's gift is converted when it is claimed.
		first.Letter.Content, first.Letter.Gifts, gifts = g.Content, gifts, nil
	} else {
		g, gifts, err = o.convert(ctx, g, gifts, p.Era)
	}
	if err != nil {
		return err
	}
	if err := give(p.Player, gifts, true); err != nil {
		return err
	}
	event := p.Event(journal.Granted)
	event.By, event.Note, event.Gifts = first.By, first.Note, gifts
	// An erasure that has been undone took the text, and without a gift nothing is left to send.
	if first.Letter != nil && (first.Letter.Text != "" || len(first.Letter.Gifts) > 0) {
		first.Letter.Extend(first.Letter.Sent, now.At)
		p.Deliver(&event, first.Letter)
	}
	p.Note(event, now)
	g.Revision = p.Revision
	return o.amend(ctx, p, record.Amendment{Grant: &g}, moved)
}

// KeepGivingOwed tries GiveOwed under each new content, until ctx ends or nothing is owed. Only a restore leaves more, and no server runs then.
func (o *Operator) KeepGivingOwed(ctx context.Context, log *slog.Logger) {
	for triedUnder := 0; ctx.Err() == nil; clock.Sleep(ctx, time.Second) {
		now, err := o.Now(ctx)
		if err != nil || len(now.Eras) == triedUnder {
			continue // The host reports a store that is away.
		}
		given, waiting, err := o.GiveOwed(ctx)
		if given != (Given{}) {
			log.Info("grants that a restored backup had taken away have been given again", "grants", given.Grants, "take_backs", given.TakeBacks, "letters", given.Letters)
		}
		if err != nil {
			continue
		} else if len(waiting) == 0 {
			return
		}
		triedUnder = len(now.Eras)
		log.Warn("grants that a restored backup has taken away are still owed", "grants", len(waiting), "first", waiting[0])
	}
}
