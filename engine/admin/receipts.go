package admin

import (
	"context"
	"crypto/sha256"
	"strings"
	"time"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Receipt is a grant that a player has had. It is kept for ever.
type Receipt struct {
	// Key is missing once an erasure has taken the note, which held it.
	Key     string                     `json:"key,omitempty"`
	At      time.Time                  `json:"at"`
	By      string                     `json:"by"`
	Note    string                     `json:"note,omitempty"`
	Amounts map[string]decimal.Decimal `json:"amounts"`
	// Owed says that a restored backup has taken it away, until content serves in which it fits.
	Owed      bool       `json:"owed,omitzero"`
	TakenBack *TakenBack `json:"takenBack,omitzero"`
}

// Receipts lists a player's grants, oldest first.
func (o *Operator) Receipts(ctx context.Context, player record.PlayerID) (all []Receipt, err error) {
	stored, err := o.store.Grants(ctx, player)
	if err == nil && len(stored) == 0 {
		return nil, o.checkExists(ctx, player)
	}
	byKey := map[record.Digest]record.Grant{}
	for _, g := range stored {
		byKey[g.Key] = g
	}
	for _, g := range stored {
		e, damage := journal.ReadEvent(record.Entry{Body: g.Body})
		if damage != nil || e.Kind != journal.Granted || len(e.Gifts) == 0 {
			continue
		}
		r := Receipt{At: timeOf(e.At), By: e.By, Amounts: map[string]decimal.Decimal{}, Owed: g.Owed}
		r.Key, r.Note = splitNote(e.Note, g.Key)
		for _, gift := range e.Gifts {
			r.Amounts[gift.ID] = gift.Amount
		}
		if taken, missing := takenBack(byKey[opposite(g.Key)]); missing == nil {
			r.TakenBack = &taken
		}
		all = append(all, r)
	}
	return all, err
}

// splitNote reads "[key] note". A key may have brackets of its own, so its digest says where it ends.
func splitNote(text string, digest record.Digest) (key, note string) {
	for end := 1; end < len(text); end++ {
		if text[end] == ']' && sha256.Sum256([]byte(text[1:end])) == digest {
			return text[1:end], strings.TrimSpace(text[end+1:])
		}
	}
	return "", text
}
