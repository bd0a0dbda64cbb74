package journal

import (
	"context"
	"fmt"

	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/unpack"
)

// Following is how far a player has followed what others did. No restore of the player takes it back.
type Following struct {
	// Post is the number of the last bulletin of the post office that they have met, or that came before them.
	Post int64
	// InboxChanged is the revision at which their inbox last changed, or 0.
	InboxChanged int64
	// Guild is the one that they have joined or applied to, and GuildBulletin the last of its bulletins that they have met.
	Guild         record.GuildID
	GuildBulletin int64
	// Admitted says that they have met the bulletin which lets them in, and so have the guild's perks.
	Admitted bool
	Rewards  guild.Rewards
}

// Fields describes its stored form.
func (f *Following) Fields(c *unpack.Codec) {
	c.Ints(&f.Post, &f.InboxChanged, &f.GuildBulletin)
	unpack.Int(c, &f.Guild)
	c.Flag(&f.Admitted)
	f.Rewards.Fields(c)
}

// IsZero reports whether there is nothing to store.
func (f *Following) IsZero() bool {
	return f.Post == 0 && f.InboxChanged == 0 && f.Guild == 0 && len(f.Rewards) == 0
}

// SkipEarlierPost keeps a new player from getting what was sent before they began. It takes what LatestPost gave.
func (p *Player) SkipEarlierPost(latest int64, now Moment) {
	if latest > 0 {
		p.Following.Post = latest
		p.Note(p.Event(Informed), now)
	}
}

// LatestPost returns the number of the post office's newest bulletin, or 0.
func (c *Contents) LatestPost(ctx context.Context) (int64, error) {
	revisions, err := c.store.Revisions(ctx, []record.Key{record.PostOffice})
	if err != nil {
		return 0, fmt.Errorf("read the post office: %w", err)
	}
	return revisions[record.PostOffice], nil
}

// NextBulletin returns the first that the player has yet to meet, and its moment. Without one, that is registry.Never.
func (p *Player) NextBulletin(ctx context.Context, eras []record.Era) (*Bulletin, record.Millis, error) {
	var first *Bulletin
	at := registry.Never
	look := func(key record.Key, after int64) error {
		ahead, err := p.contents.bulletinsAfter(ctx, key, after)
		if len(ahead) > 0 && momentOf(ahead[0], eras) < at {
			first, at = ahead[0], momentOf(ahead[0], eras)
		}
		return err
	}
	err := look(record.PostOffice, p.Following.Post)
	if err == nil && p.Following.Guild != 0 {
		err = look(p.Following.Guild.Key(), p.Following.GuildBulletin)
	}
	return first, at, err
}

// meet does what a bulletin says, for a player who is at its moment. One that has nothing for them needs no event.
func (p *Player) meet(ctx context.Context, b *Bulletin, now Moment) error {
	if b.Guild != nil {
		return p.meetGuildNews(ctx, b, now)
	}
	p.Following.Post = b.Number
	event := p.Event(Informed)
	letter := b.Mailing.letterFor(p)
	if letter != nil && !letter.Expired(now.At) {
		p.Deliver(&event, letter)
	}
	// A mended save could not tell whether a condition held then, so that is journaled too.
	if event.Letter != nil || b.Mailing.When != "" {
		p.Note(event, now)
	}
	return nil
}
