package backup

import (
	"cmp"
	"context"
	"errors"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// mailings sends again, under their keys and at their first moments, the letters to many that the draft lacks.
func (c *carrier) mailings(ctx context.Context) error {
	later, damaged, err := c.laterOperator.Contents.ReadBulletins(ctx, record.PostOffice, 0)
	if err != nil {
		return err
	} else if damaged > 0 {
		c.report.note("%d letters to many players are damaged in %s; send them again", damaged, c.later.name)
	}
	office, err := c.operator.Contents.LoadPostOffice(ctx)
	if err != nil {
		return err
	}
	common, err := c.commonEra(ctx)
	if err != nil {
		return err
	}
	for _, b := range later {
		known, err := office.Find(ctx, b.Mailing.Key)
		if known != nil || errors.Is(err, journal.ErrDamaged) {
			continue // Some may have had it.
		} else if err != nil {
			return err
		}
		b.Era = min(b.Era, len(c.eras))
		for i := range b.Mailing.Letters {
			if err := c.restate(ctx, &b.Mailing.Letters[i], common); err != nil {
				return err
			}
		}
		change := office.Send(b, c.now.UnixMilli())
		change.Begins = 0 // No server runs on the draft.
		if err := c.commit(ctx, record.Commit{*change}); err != nil {
			return err
		}
		c.report.Mailings++
		if err := c.noteUnreadable(ctx, b.Mailing); err != nil {
			return err
		}
	}
	return nil
}

// restate words a gift in content that the draft knows, if it can. Only the later database remembers the renames since.
func (c *carrier) restate(ctx context.Context, l *journal.Letter, common int) error {
	if common == 0 || len(l.Gifts) == 0 {
		return nil
	}
	content, gifts, err := c.laterOperator.Contents.Convert(ctx, l.Content, l.Gifts, common)
	if err == nil {
		l.Content, l.Gifts = content, gifts
	} else if !journal.DoesNotFit(err) {
		return err
	}
	return nil
}

func (c *carrier) noteUnreadable(ctx context.Context, m *journal.Mailing) error {
	game, err := c.operator.Contents.Game(ctx, len(c.eras))
	if err != nil || m.When == "" {
		return err
	}
	if _, unknown := game.Registry().Formula(m.When); unknown != nil {
		c.report.note("the letter to all who meet %q reaches nobody, since the backup's content cannot read that (%v); send it again under a new key", m.When, unknown)
	}
	return nil
}

// extendLetters gives back the time since the backup. A gift that was claimed since could otherwise expire before it is claimed again.
func (d *draft) extendLetters(ctx context.Context) error {
	extend := func(l *journal.Letter) bool { return l != nil && l.Extend(d.served, d.now.UnixMilli()) }
	var postings []record.Posting
	bulletins, _, err := d.operator.Contents.ReadBulletins(ctx, record.PostOffice, 0)
	if err != nil {
		return err
	}
	revision, err := d.operator.Contents.LatestPost(ctx)
	if err != nil {
		return err
	}
	for _, b := range bulletins {
		if extend(&b.Mailing.Letters[0]) { // Only an operator's letter expires, and it is alone in its mailing.
			postings = append(postings, record.Posting{Key: record.PostOffice, Revision: revision, SideRow: b.Row()})
		}
	}
	if err := d.Post(ctx, postings); err != nil {
		return err
	}
	return d.eachPage(ctx, func(players []record.Key) error {
		rows, err := d.Listings(ctx, record.Inbox, players[0], players[len(players)-1])
		postings = postings[:0]
		for _, row := range rows {
			if letter := journal.ReadLetter(row.Body); extend(letter) {
				postings = append(postings, record.Posting{Key: row.Key, Revision: row.Revision, SideRow: letter.Row(row.Number)})
			}
		}
		return cmp.Or(err, d.Post(ctx, postings))
	})
}
