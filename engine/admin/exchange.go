package admin

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Restate returns a receipt whose Worth is under the content of an era. If that has no place for it, or era is 0, it is under what it was.
func (o *Operator) Restate(ctx context.Context, g record.Grant, era int) (record.Grant, error) {
	g, gifts, err := o.readWorth(ctx, g)
	if err != nil || era == 0 {
		return g, err
	}
	restated, _, err := o.convert(ctx, g, gifts, era)
	if IsRefusal(err) {
		return g, nil
	}
	return restated, err
}

// readWorth fills in the Content and the Worth of a receipt that no restore has carried yet.
func (o *Operator) readWorth(ctx context.Context, g record.Grant) (record.Grant, []journal.Gift, error) {
	if len(g.Worth) > 0 {
		worth, err := journal.ReadEvent(record.Entry{Body: g.Worth})
		return g, worth.Gifts, err
	}
	first, err := journal.ReadEvent(record.Entry{Body: g.Body})
	if err != nil {
		return g, nil, err
	}
	eras, err := o.store.Eras(ctx, first.Era-1)
	if err != nil {
		return g, nil, err
	} else if len(eras) == 0 || eras[0].Number != first.Era {
		return g, nil, fmt.Errorf("%w: there is no content number %d", journal.ErrDamaged, first.Era)
	}
	gifts := first.Gifts
	if len(gifts) == 0 && first.Letter != nil {
		gifts = first.Letter.Gifts
	}
	g.Content, g.Worth = eras[0].Hash, journal.Worth(gifts)
	return g, gifts, nil
}

func (o *Operator) convert(ctx context.Context, g record.Grant, gifts []journal.Gift, era int) (record.Grant, []journal.Gift, error) {
	content, converted, err := o.Contents.Convert(ctx, g.Content, gifts, era)
	if err != nil {
		return g, nil, refuseMisfit(err)
	}
	g.Content, g.Worth = content, journal.Worth(converted)
	return g, converted, nil
}

func refuseMisfit(err error) error {
	if _, misfit := errors.AsType[journal.Misfit](err); misfit {
		return refuse(Refused, "%v", err)
	}
	return err
}
