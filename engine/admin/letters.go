package admin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Letter is a text, and perhaps a gift, for players to find in their inbox.
type Letter struct {
	// Key is the caller's own name for this letter. Those to one player share their keys with grants.
	Key     string            `json:"key"`
	Text    string            `json:"text"`
	Amounts map[string]Amount `json:"amounts,omitempty"`
	// Expires is when it is gone, claimed or not. Without it, it stays.
	Expires time.Time `json:"expires,omitzero"`
	// When is a formula that a player must meet to get a letter to everyone.
	When string `json:"when,omitempty"`
	// Perishable says that the caller knows that a reset can wipe the gift.
	Perishable bool `json:"perishable,omitzero"`
}

// Mailed is the answer to a letter to everyone, the first time and for ever after.
type Mailed struct {
	// At is the moment at which it arrives, and at which its condition is read.
	At       time.Time `json:"at"`
	Replayed bool      `json:"replayed"`
}

// tidy gives a text the line ends of a page, whichever program saved it.
func tidy(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"))
}

func (l *Letter) check() ([]journal.Gift, error) {
	gifts, err := giftsOf(l.Amounts)
	if err == nil && tidy(l.Text) == "" {
		err = refuse(BadRequest, "text: a letter needs one")
	}
	return gifts, cmp.Or(checkKey(l.Key), err, checkText("text", l.Text), checkText("when", l.When))
}

// write makes a letter under the content that serves. It refuses a gift that could never be claimed.
func (o *Operator) write(ctx context.Context, l *Letter, gifts []journal.Gift, now journal.Moment) (*journal.Letter, error) {
	game, err := o.Contents.Game(ctx, len(now.Eras))
	if err != nil {
		return nil, err
	}
	if err := checkLasting(game.Registry(), gifts, l.Perishable); err != nil {
		return nil, err
	}
	for _, gift := range gifts {
		entry, _ := game.Registry().Find(gift.ID)
		if err := game.CheckGrant(core.Amount{Entry: entry, Amount: gift.Amount}); err != nil {
			return nil, refuse(Refused, "%v", err)
		}
	}
	letter := &journal.Letter{Text: tidy(l.Text), Sent: now.At, Gifts: gifts, Content: game.Registry().Hash}
	if !l.Expires.IsZero() {
		letter.Expires = l.Expires.UnixMilli()
		if letter.Expires <= now.At+journal.LeaseAhead {
			return nil, refuse(BadRequest, "expires: %s has passed by the time that the letter arrives", stamp(letter.Expires))
		}
	}
	return letter, nil
}

// Mail puts a letter into one player's inbox, exactly once.
func (o *Operator) Mail(ctx context.Context, by string, player record.PlayerID, l Letter) (Granted, error) {
	gifts, err := l.check()
	if err != nil {
		return Granted{}, err
	} else if l.When != "" {
		return Granted{}, refuse(BadRequest, "when: only a letter to everyone has a condition")
	}
	return o.grant(ctx, by, player, gifting{key: sha256.Sum256([]byte(l.Key)), note: "[" + l.Key + "]", letter: &l, enclosed: gifts})
}

// MailAll sends a letter, exactly once and with one write, to all who have begun to play and meet its condition.
func (o *Operator) MailAll(ctx context.Context, by string, l Letter) (result Mailed, err error) {
	gifts, err := l.check()
	if err != nil {
		return result, err
	}
	mailing := &journal.Mailing{Key: sha256.Sum256([]byte("letter " + l.Key)), When: strings.TrimSpace(l.When)}
	mailing.Meaning = sha256.Sum256(fmt.Appendf(nil, "%q %q %s", tidy(l.Text), mailing.When, listGifts(gifts)))
	err = retry(ctx, func() error {
		office, err := o.Contents.LoadPostOffice(ctx)
		if err != nil {
			return err
		}
		first, err := office.Find(ctx, mailing.Key)
		if err != nil {
			return err
		}
		if first == nil {
			result.At, err = o.announce(ctx, by, office, mailing, &l, gifts)
			return err
		}
		result = Mailed{At: timeOf(first.Since), Replayed: true}
		if first.Mailing.Meaning != mailing.Meaning {
			return refuse(KeyConflict, "that key was used for another letter, at %s", stamp(first.Since))
		}
		return nil
	})
	return result, err
}

func (o *Operator) announce(ctx context.Context, by string, office *journal.PostOffice, m *journal.Mailing, l *Letter, gifts []journal.Gift) (at time.Time, err error) {
	now, err := o.Now(ctx)
	if err != nil {
		return at, err
	}
	if err := o.checkCondition(ctx, m.When, now); err != nil {
		return at, err
	}
	letter, err := o.write(ctx, l, gifts, now)
	if err != nil {
		return at, err
	}
	letter.Sent, err = o.Contents.Horizon(ctx, now)
	if err != nil {
		return at, err
	}
	m.Letters = []journal.Letter{*letter}
	change := office.Send(&journal.Bulletin{Since: letter.Sent, Era: len(now.Eras), Mailing: m}, now.Wall)
	line := o.auditLine(by, "mail", 0, strings.TrimSpace(fmt.Sprintf("%s [%s] %s", describeGrant(nil, letter), l.Key, m.When)))
	if err := o.store.Amend(ctx, record.Amendment{Change: *change, Audit: line}); err != nil {
		return at, fmt.Errorf("store the letter: %w", err)
	}
	o.config.Changed(nil)
	return timeOf(letter.Sent), nil
}

// checkCondition also reads it under content that is about to take over, which a player may have when the letter arrives.
func (o *Operator) checkCondition(ctx context.Context, when string, now journal.Moment) error {
	eras, err := o.eras(ctx)
	for era := len(now.Eras); era <= len(eras) && when != ""; era++ {
		game, err := o.Contents.Game(ctx, era)
		if err != nil {
			return err
		}
		if _, err := game.Registry().Formula(when); err != nil {
			return refuse(BadRequest, "when: %v", err)
		}
	}
	return err
}
