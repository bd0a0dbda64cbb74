package admin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"strings"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// TakeBack names a grant that was refunded, or made by mistake.
type TakeBack struct {
	Key  string `json:"key"`
	Note string `json:"note,omitempty"`
}

// TakenBack is the answer to a take-back, the first time and for ever after.
type TakenBack struct {
	Player   record.PlayerID `json:"player,string"`
	Revision int64           `json:"revision"`
	Parts    []TakenPart     `json:"parts"`
	Replayed bool            `json:"replayed"`
}

// TakenPart is one entry of a grant, in the ids and units that the player had when it was taken back.
type TakenPart struct {
	ID      string          `json:"id"`
	Granted decimal.Decimal `json:"granted"`
	Taken   decimal.Decimal `json:"taken"`
	// Spent is the rest, which the player no longer had.
	Spent decimal.Decimal `json:"spent"`
}

// opposite leads from the key of a grant's receipt to that of its take-back, and back. No text has the digest that it returns.
func opposite(key record.Digest) record.Digest {
	for i := range key {
		key[i] = ^key[i]
	}
	return key
}

func takenBack(receipt record.Grant) (TakenBack, error) {
	e, err := journal.ReadEvent(record.Entry{Body: receipt.Body})
	result := TakenBack{Player: receipt.Player, Revision: receipt.Revision}
	for i, gift := range e.Gifts {
		taken := e.Taken[i].Amount
		result.Parts = append(result.Parts, TakenPart{ID: gift.ID, Granted: gift.Amount, Taken: taken, Spent: gift.Amount.Sub(taken)})
	}
	return result, err
}

// TakeBack removes what a grant gave, as far as the player still has it, exactly once. The grant's key stays used.
func (o *Operator) TakeBack(ctx context.Context, by string, t TakeBack) (result TakenBack, err error) {
	if err := cmp.Or(checkKey(t.Key), checkText("note", t.Note)); err != nil {
		return result, err
	}
	grant, err := o.store.Grant(ctx, sha256.Sum256([]byte(t.Key)))
	if errors.Is(err, record.ErrNotFound) {
		return result, refuse(NotFound, "no grant has the key %.80q", t.Key)
	} else if err != nil {
		return result, err
	}
	release, err := o.occupied.occupy(ctx, grant.Player)
	if err != nil {
		return result, err
	}
	defer release()
	err = retry(ctx, func() error {
		receipt, err := o.store.Grant(ctx, opposite(grant.Key))
		replayed := err == nil
		if errors.Is(err, record.ErrNotFound) {
			receipt, err = o.takeBack(ctx, by, grant, strings.TrimSpace("["+t.Key+"] "+t.Note))
		}
		if err != nil {
			return err
		}
		result = TakenBack{Player: receipt.Player, Revision: receipt.Revision}
		if len(receipt.Body) > 0 { // Else they have been erased, so only the fact remains.
			result, err = takenBack(receipt)
		}
		result.Replayed = replayed
		return err
	})
	return result, err
}

func (o *Operator) takeBack(ctx context.Context, by string, grant record.Grant, note string) (receipt record.Grant, err error) {
	moved := journal.Totals{}
	p, now, err := o.fetch(ctx, grant.Player, moved)
	if err != nil {
		return receipt, inOperatorsWords(grant.Player, err)
	}
	if err := checkCanBeTaken(grant); err != nil {
		return receipt, err
	}
	grant, gifts, err := o.readWorth(ctx, grant)
	if err != nil {
		return receipt, err
	}
	_, gifts, err = o.convert(ctx, grant, gifts, p.Era)
	if err != nil {
		return receipt, err
	}
	event, err := take(p, gifts, by, note, now)
	if err != nil {
		return receipt, err
	}
	receipt = record.Grant{Key: opposite(grant.Key), Player: p.ID, Revision: p.Revision, Body: event.TakeBackReceipt()}
	line := o.auditLine(by, LoggedTakeBack, p.ID, describeTakeBack(&event)+" "+note)
	return receipt, o.amend(ctx, p, record.Amendment{Grant: &receipt, Audit: line}, moved)
}

func checkCanBeTaken(grant record.Grant) error {
	first, err := journal.ReadEvent(record.Entry{Body: grant.Body})
	switch {
	case err != nil:
		return refuse(Refused, "the receipt of that grant to player %s is lost, so what it gave is not known", grant.Player)
	case len(first.Gifts) == 0:
		return refuse(Refused, "that key is a letter's, and only a grant can be taken back")
	case grant.Owed:
		return refuse(Refused, "player %s is still owed that grant, since a backup was restored; take it back once content serves in which it fits", grant.Player)
	}
	return nil
}

// take removes gifts from a player, and journals that.
func take(p *journal.Player, gifts []journal.Gift, by, note string, now journal.Moment) (journal.Event, error) {
	event := p.Event(journal.TakenBack)
	taken, err := journal.Take(p.Player, gifts)
	if err != nil {
		return event, refuse(Refused, "%v", err)
	}
	event.By, event.Note, event.Gifts, event.Taken = by, note, gifts, taken
	p.Note(event, now)
	return event, nil
}

// takeOwed repeats a take-back that a restored backup has undone. It waits for its grant to have been given again.
func (o *Operator) takeOwed(ctx context.Context, receipt record.Grant, first *journal.Event) error {
	grant, err := o.store.Grant(ctx, opposite(receipt.Key))
	if err != nil {
		return err
	} else if grant.Owed {
		return refuse(Refused, "the grant itself is still owed")
	}
	receipt, gifts, err := o.readWorth(ctx, receipt)
	if err != nil {
		return err
	}
	moved := journal.Totals{}
	p, now, err := o.fetch(ctx, receipt.Player, moved)
	if err != nil {
		return err
	}
	receipt, gifts, err = o.convert(ctx, receipt, gifts, p.Era)
	if err != nil {
		return err
	}
	if _, err := take(p, gifts, first.By, first.Note, now); err != nil {
		return err
	}
	receipt.Revision = p.Revision
	return o.amend(ctx, p, record.Amendment{Grant: &receipt}, moved)
}
