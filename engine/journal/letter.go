package journal

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/unpack"
)

// Letter is a text, and perhaps a gift, in a player's inbox.
type Letter struct {
	// For is empty in an operator's letter. In one that the game has sent, Text is the name of what it is for.
	For, Text string
	// Rank is the player's, in a letter ForPrize.
	Rank int64
	// Expires is 0 for one that stays until it is claimed.
	Sent, Expires record.Millis
	// Gifts are in the ids and units of the registry with the hash Content.
	Gifts   []Gift
	Content record.Digest
}

// What the game sends letters for: a rank on a leaderboard, or a goal of a guild.
const (
	ForPrize = "prize"
	ForGoal  = "goal"
)

func (l *Letter) fields(c *unpack.Codec) {
	unpack.Text(c, &l.For)
	unpack.Text(c, &l.Text)
	c.Ints(&l.Rank, &l.Sent, &l.Expires)
	unpack.List(c, &l.Gifts, (*Gift).fields)
	if len(l.Gifts) > 0 {
		c.Fixed(l.Content[:])
	}
}

func (g *Gift) fields(c *unpack.Codec) {
	unpack.Text(c, &g.ID)
	c.Decimal(&g.Amount)
}

// Expired reports whether it is gone by a moment.
func (l *Letter) Expired(at record.Millis) bool { return l.Expires != 0 && l.Expires <= at }

// Extend gives back the time that a restored backup has taken from a letter, and reports whether that changed it.
func (l *Letter) Extend(from, to record.Millis) bool {
	from = max(from, l.Sent)
	if l.Expires <= from || to <= from {
		return false
	}
	l.Expires += to - from
	return true
}

// Row returns the letter as an inbox stores it.
func (l *Letter) Row(number int64) record.SideRow {
	return record.SideRow{Topic: record.Inbox, Number: number, Body: unpack.Seal(nil, l.fields)}
}

// ReadLetter decodes a row of an inbox. It returns nil for one that is damaged.
func ReadLetter(body []byte) *Letter {
	if l := new(Letter); unpack.Open(body, l.fields) {
		return l
	}
	return nil
}

// Mailing is a letter to many players.
type Mailing struct {
	// Key is the digest of the key under which the post office sent it, and Meaning that of what the sender asked for.
	Key, Meaning record.Digest
	// Letters has one for everyone, unless there are Recipients, who are in the order of their numbers.
	Letters    []Letter
	Recipients []Recipient
	// When is a condition that a player must meet at its moment, or empty for all.
	When string
}

// Recipient is a player who gets the letter at a place in a mailing's list.
type Recipient struct {
	Player       record.PlayerID
	Letter, Rank int64
}

func (m *Mailing) fields(c *unpack.Codec) {
	c.Fixed(m.Key[:])
	c.Fixed(m.Meaning[:])
	unpack.List(c, &m.Letters, (*Letter).fields)
	unpack.List(c, &m.Recipients, func(r *Recipient, c *unpack.Codec) {
		unpack.Int(c, &r.Player)
		c.Ints(&r.Letter, &r.Rank)
	})
	unpack.Text(c, &m.When)
}

// letterFor returns nil for a player who gets none. A condition that faults, or names what the game has lost, does not hold.
func (m *Mailing) letterFor(p *Player) *Letter {
	if len(m.Recipients) > 0 {
		i, found := slices.BinarySearchFunc(m.Recipients, p.ID, func(r Recipient, id record.PlayerID) int { return cmp.Compare(r.Player, id) })
		if !found {
			return nil
		}
		letter := m.Letters[m.Recipients[i].Letter]
		letter.Rank = m.Recipients[i].Rank
		return &letter
	}
	if m.When == "" {
		return &m.Letters[0]
	}
	state := p.Player
	if p.Tally.Project != nil {
		state = p.Tally.Project(state)
	}
	if when, unknown := state.Game().Registry().Formula(m.When); unknown == nil {
		if holds, valid := state.Eval(when); valid && !holds.IsZero() {
			return &m.Letters[0]
		}
	}
	return nil
}

// Deliver puts a letter into the inbox, with the event that is journaled next.
func (p *Player) Deliver(event *Event, letter *Letter) {
	event.Letter, p.Following.InboxChanged = letter, p.Revision+1
	p.Put(letter.Row(p.Revision + 1))
}

// Discard takes a letter out of the inbox, with the event that is journaled next.
func (p *Player) Discard(number int64) {
	p.Following.InboxChanged = p.Revision + 1
	p.Put(record.SideRow{Topic: record.Inbox, Number: number})
}

// InboxVersion is 0 until the first letter. It then rises with each change of the inbox, and with
// new content, under which the same gifts may have other ids, names and units.
func (p *Player) InboxVersion() int64 {
	if p.Following.InboxChanged == 0 {
		return 0
	}
	return p.Following.InboxChanged + int64(p.Era) - 1
}

// Received is a letter in an inbox. Its Letter is nil if it is damaged.
type Received struct {
	Number int64
	*Letter
}

// Waits reports whether the letter can still be read and claimed.
func (r Received) Waits(now record.Millis) bool { return r.Letter != nil && !r.Expired(now) }

// Inbox returns the player's letters, oldest first, with those that have expired but are still stored.
func (p *Player) Inbox(ctx context.Context) (letters []Received, err error) {
	if p.Following.InboxChanged == 0 {
		return nil, nil
	}
	rows, err := p.contents.store.SideRows(ctx, p.Key, record.Inbox, 0, math.MaxInt64)
	if err != nil {
		return nil, fmt.Errorf("read the inbox: %w", err)
	}
	for _, pending := range p.sideRows {
		if pending.Topic == record.Inbox {
			rows = append(slices.DeleteFunc(rows, func(r record.SideRow) bool { return r.Number == pending.Number }), pending)
		}
	}
	for _, row := range rows {
		if len(row.Body) > 0 {
			letters = append(letters, Received{row.Number, ReadLetter(row.Body)})
		}
	}
	return letters, nil
}

// GiftsOf returns a letter's gifts in the ids and units of the player's content. The error is a Misfit if that has no place for one.
func (p *Player) GiftsOf(ctx context.Context, l *Letter) ([]Gift, error) {
	if len(l.Gifts) == 0 || l.Content == p.Game().Registry().Hash {
		return l.Gifts, nil
	}
	_, gifts, err := p.contents.Convert(ctx, l.Content, l.Gifts, p.Era)
	return gifts, err
}
