package journal

import (
	"context"
	"fmt"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/change"
)

// Convert says what gifts that were made under one registry are worth under the content of an era, earlier or later.
// It also returns that content's hash. The error is a Misfit if it has no place for one of them.
func (c *Contents) Convert(ctx context.Context, made record.Digest, gifts []Gift, era int) (content record.Digest, converted []Gift, err error) {
	pairing, err := c.pairing(ctx, made, era)
	if err != nil {
		return content, nil, err
	}
	to, from := pairing.Old, pairing.New
	for _, gift := range gifts {
		entry, known := from.Find(gift.ID)
		if !known || pairing.Origins[entry] == change.None {
			return content, nil, Misfit{fmt.Errorf("version %d has no %s", era, gift.ID)}
		}
		amount, valid := pairing.Rescale(gift.Amount, entry)
		if !valid {
			return content, nil, Misfit{fmt.Errorf("%v %s is out of range in version %d", gift.Amount, gift.ID, era)}
		}
		converted = append(converted, Gift{ID: to.Entries[pairing.Origins[entry]].ID, Amount: amount})
	}
	return to.Hash, converted, nil
}

type pairingKey struct {
	from        record.Digest
	toEra, eras int
}

// pairing has the era's content as its Old, since a store can say what any registry would rename if it came next.
func (c *Contents) pairing(ctx context.Context, from record.Digest, era int) (*change.Pairing, error) {
	target, err := c.Game(ctx, era)
	if err != nil {
		return nil, err
	}
	key := pairingKey{from, era, len(*c.eras.Load())}
	if known, found := c.pairings.Load(key); found {
		return known.(*change.Pairing), nil
	}
	source, err := c.decode(ctx, from)
	if err != nil {
		return nil, err
	}
	renamed, err := c.WouldRename(ctx, era, source)
	if err != nil {
		return nil, err
	}
	pairing := change.PairRenaming(target.Registry(), source, renamed)
	c.pairings.Store(key, pairing)
	return pairing, nil
}
