package admin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// The most bytes in a grant's key, and in a note.
const (
	maxKey  = 256
	maxNote = 2000
)

// Grant is something to give a player from outside the game.
type Grant struct {
	// Key is the caller's own name for this grant, among all that the game will ever make.
	Key     string            `json:"key"`
	Amounts map[string]Amount `json:"amounts"`
	Note    string            `json:"note,omitempty"`
	// Message, if it is given, is put into the player's inbox. They never see the Note.
	Message string `json:"message,omitempty"`
	// Perishable says that the caller knows that a reset can wipe it.
	Perishable bool `json:"perishable,omitzero"`
}

// Granted is the answer to a grant, the first time and for ever after.
type Granted struct {
	Revision int64 `json:"revision"`
	Replayed bool  `json:"replayed"`
}

// Grant gives exactly once, whether or not the player is connected.
func (o *Operator) Grant(ctx context.Context, by string, player record.PlayerID, g Grant) (Granted, error) {
	if len(g.Amounts) == 0 {
		return Granted{}, cmp.Or(checkKey(g.Key), refuse(BadRequest, "amounts: name something to grant"))
	}
	gifts, err := giftsOf(g.Amounts)
	if err := cmp.Or(checkKey(g.Key), err, checkText("note", g.Note), checkText("message", g.Message)); err != nil {
		return Granted{}, err
	}
	stored := gifting{key: sha256.Sum256([]byte(g.Key)), gifts: gifts, note: strings.TrimSpace("[" + g.Key + "] " + g.Note), perishable: g.Perishable}
	if text := tidy(g.Message); text != "" {
		stored.letter = &Letter{Text: text}
	}
	return o.grant(ctx, by, player, stored)
}

// gifting is a Grant as it is stored.
type gifting struct {
	key        record.Digest
	gifts      []journal.Gift
	note       string
	perishable bool
	// letter comes with it, if it is set. Enclosed are that one's own gifts.
	letter   *Letter
	enclosed []journal.Gift
}

func (o *Operator) grant(ctx context.Context, by string, player record.PlayerID, g gifting) (result Granted, err error) {
	release, err := o.occupied.occupy(ctx, player)
	if err != nil {
		return result, err
	}
	defer release()
	receipt := record.Grant{Key: g.key, Player: player}
	err = retry(ctx, func() error {
		first, err := o.store.Grant(ctx, receipt.Key)
		if err == nil {
			result = Granted{Revision: first.Revision, Replayed: true}
			return checkSame(first, player, g)
		} else if !errors.Is(err, record.ErrNotFound) {
			return err
		}
		moved := journal.Totals{}
		p, now, err := o.fetch(ctx, player, moved)
		if err != nil {
			return err
		}
		event := p.Event(journal.Granted)
		event.By, event.Note, event.Gifts = by, g.note, g.gifts
		if p.Passed > p.Era {
			event.Gifts, err = o.forStranded(ctx, p, g)
			if err != nil {
				return err
			}
		}
		if err := give(p.Player, event.Gifts, g.perishable); err != nil {
			return err
		}
		if g.letter != nil {
			letter, err := o.write(ctx, g.letter, g.enclosed, now)
			if err != nil {
				return err
			}
			p.Deliver(&event, letter)
			event.Following = &p.Following // The receipt holds a letter only with this.
		}
		p.Note(event, now)
		result.Revision, receipt.Revision, receipt.Body = p.Revision, p.Revision, event.Receipt(g.gifts)
		line := o.auditLine(by, LoggedGrant, player, describeGrant(g.gifts, event.Letter)+" "+event.Note)
		return o.amend(ctx, p, record.Amendment{Grant: &receipt, Audit: line}, moved)
	})
	return result, err
}

func checkKey(key string) error {
	if strings.TrimSpace(key) == "" || len(key) > maxKey || !utf8.ValidString(key) {
		return refuse(BadRequest, "key: give 1 to %d bytes of text that name it, such as the order's number", maxKey)
	}
	return nil
}

// giftsOf returns them in the order of their ids, so that a resend compares equal.
func giftsOf(amounts map[string]Amount) (gifts []journal.Gift, err error) {
	for _, id := range slices.Sorted(maps.Keys(amounts)) {
		amount := decimal.Decimal(amounts[id])
		if amount.Sign() <= 0 {
			return nil, refuse(BadRequest, "amounts: %.80q must be above 0", id)
		}
		gifts = append(gifts, journal.Gift{ID: id, Amount: amount})
	}
	return gifts, nil
}

func checkText(field, text string) error {
	if len(text) > maxNote || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return refuse(BadRequest, "%s: give at most %d bytes of UTF-8", field, maxNote)
	}
	return nil
}

func checkSame(first record.Grant, player record.PlayerID, g gifting) error {
	if first.Player == player && len(first.Body) == 0 {
		return nil // They have been erased, so only the fact remains.
	}
	if first.Player == player {
		event, err := journal.ReadEvent(record.Entry{Body: first.Body})
		if err != nil || slices.Equal(event.Gifts, g.gifts) && slices.Equal(cmp.Or(event.Letter, new(journal.Letter)).Gifts, g.enclosed) {
			return err
		}
	}
	return refuse(KeyConflict, "that key was used for another grant, to player %s at revision %d", first.Player, first.Revision)
}

// give refuses whatever would not reach the player, or not stay with them.
func give(p *core.Player, gifts []journal.Gift, perishable bool) error {
	if err := checkLasting(p.Game().Registry(), gifts, perishable); err != nil {
		return err
	}
	return refuseMisfit(journal.GiveWhole(p, gifts))
}

// checkLasting refuses what the game lacks, and what a reset can wipe unless the caller knows that.
func checkLasting(game *registry.Game, gifts []journal.Gift, perishable bool) error {
	for _, gift := range gifts {
		entry, err := journal.Find(game, gift.ID)
		if err != nil {
			return refuse(Refused, "%v", err)
		}
		if journal.Holdings.Has(game.Entries[entry].Kind) && game.Perishable(entry) && !perishable {
			return refuse(Perishable, "a reset or an action's `sets` can wipe %s; grant something that lasts, "+
				"or mark the grant as perishable if that is understood", gift.ID)
		}
	}
	return nil
}

// fetch loads a player as of now. One who has never connected begins, absent. A long catch-up is stored on the way.
func (o *Operator) fetch(ctx context.Context, player record.PlayerID, moved journal.Totals) (*journal.Player, journal.Moment, error) {
	now, err := o.Now(ctx)
	if err != nil {
		return nil, now, err
	}
	p, err := o.Contents.Load(ctx, player)
	if err != nil {
		return nil, now, ifMissing(player.Key(), err)
	}
	p.Listen(moved.Hear)
	p.RecordActivity()
	if p.Player != nil {
		return p, now, p.CatchUp(ctx, now, keeping{straight{ctx}, o, now, moved})
	}
	seed, err := journal.DrawSeed(o.config.Seeds)
	if err != nil {
		return nil, now, err
	}
	if err := p.Begin(ctx, seed, now); err != nil {
		return nil, now, err
	}
	return p, now, p.LeaveAt(ctx, now, straight{ctx})
}
