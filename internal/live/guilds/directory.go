package guilds

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/live/names"
	"example.com/tickless/internal/rules/board"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/unpack"
)

const (
	// mostFound is how many guilds a search lists.
	mostFound = 30
	// page is how many listings are read at a time.
	page = 1000
	// readEvery is how stale the directory may be.
	readEvery record.Millis = 500
	// callsPerTick is how many guilds of a round get their turn at a time.
	callsPerTick = 200
)

// directory knows all guilds, from the feed of their listings. It is read when a player asks, and as a round begins.
type directory struct {
	mu     sync.Mutex
	guilds map[record.GuildID]*listing
	cursor record.Cursor
	readAt record.Millis
	// ordered lists the guilds as a search does, and boards holds the periods that were asked for. Any new listing empties both.
	ordered []*listing
	boards  map[board.Slot][]standing
	// round holds the guilds that have yet to get a turn under the era with the number roundOf.
	round   []record.GuildID
	roundOf int
}

type listing struct {
	guild.GuildListing
	// folded is its name as a search compares it.
	folded   string
	likeness names.Likeness
	marks    []board.Mark
	stamp    int64
}

type standing struct {
	*listing
	board.Mark
	rank int
}

// readDirectory needs the directory's lock.
func (gs *Guilds) readDirectory() error {
	return gs.directory.read(gs.runner.Context, gs.store, gs.runner.Wall())
}

// rereadDirectory is readDirectory before a change, which must not rest on a stale one. The next search reads it again, to find that change.
func (gs *Guilds) rereadDirectory() error {
	gs.directory.readAt = 0
	defer func() { gs.directory.readAt = 0 }()
	return gs.readDirectory()
}

// callRound gives each guild a turn after a start and after new content. Otherwise a listing
// that a stopped server had put off, or that the content has outdated, would wait for a member.
func (gs *Guilds) callRound() error {
	d, era := &gs.directory, len(gs.runner.Leased().Eras)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.roundOf != era {
		if err := gs.rereadDirectory(); err != nil {
			return err
		}
		// Only those that were listed last can have been put off, so they go first.
		d.roundOf, d.round = era, slices.SortedFunc(maps.Keys(d.guilds), func(a, b record.GuildID) int {
			return cmp.Or(cmp.Compare(d.guilds[b].stamp, d.guilds[a].stamp), cmp.Compare(a, b))
		})
	}
	gs.set.Lock()
	defer gs.set.Unlock()
	called := min(len(d.round), callsPerTick)
	for _, id := range d.round[:called] {
		gs.set.Get(id.Key()).Call()
	}
	d.round = d.round[called:]
	return nil
}

func (d *directory) read(ctx context.Context, store Store, now record.Millis) error {
	for more := now >= d.readAt+readEvery || now < d.readAt; more; {
		rows, err := store.Feed(ctx, record.Directory, d.cursor, page)
		if err != nil {
			return fmt.Errorf("read the guilds: %w", err)
		}
		for _, row := range rows {
			d.take(row)
		}
		more, d.readAt = len(rows) == page, now
	}
	return nil
}

func (d *directory) take(row record.FeedRow) {
	id := record.GuildID(row.Key.ID(record.Guilds))
	d.cursor, d.ordered, d.boards = row.Cursor, nil, nil
	var stored journal.GuildListing
	if !unpack.Open(row.Body, stored.Fields) || stored.Name == "" {
		delete(d.guilds, id)
		return
	}
	var scores board.Row
	_ = scores.Decode(stored.Scores) // Damaged ones leave it off the boards until it next changes.
	stored.Code = id.String()
	d.guilds[id] = &listing{stored.GuildListing, names.Fold(stored.Name), names.LikenessOf(stored.Name), scores.Marks, row.Stamp}
}

func (gs *Guilds) search(text string) (found []guild.GuildListing, err error) {
	d, text := &gs.directory, names.Fold(text)
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := gs.readDirectory(); err != nil {
		return nil, err
	}
	if d.ordered == nil {
		room := func(l *listing) int { return min(1, max(0, l.Size-l.Members)) }
		d.ordered = slices.SortedFunc(maps.Values(d.guilds), func(a, b *listing) int {
			return cmp.Or(room(b)-room(a), b.Members-a.Members, strings.Compare(a.folded, b.folded))
		})
	}
	for _, l := range d.ordered {
		// A guild whose whole name was typed is found however many others match.
		if l.folded == text {
			found = slices.Insert(found, 0, l.GuildListing)
		} else if len(found) < mostFound && strings.Contains(l.folded, text) {
			found = append(found, l.GuildListing)
		}
	}
	return found[:min(len(found), mostFound)], nil
}

// Ranks answers a question about a leaderboard of guilds, or returns nil if the player's game has no such board.
func (gs *Guilds) Ranks(p *journal.Player, q board.Query) (*board.Ranks, error) {
	rules := p.Game().Registry().Guilds
	if rules == nil || rules.Economy.Leaderboard(q.Board) == nil {
		return nil, nil
	}
	b, d := rules.Economy.Leaderboard(q.Board), &gs.directory
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := gs.readDirectory(); err != nil {
		return nil, err
	}
	own := ""
	if p.Following.Admitted {
		own = p.Following.Guild.String()
	}
	return d.ranks(b, q, p.Now(), own), nil
}

// ranks takes the code of the asker's guild.
func (d *directory) ranks(b *registry.Leaderboard, q board.Query, now record.Millis, own string) *board.Ranks {
	ranks, slot := board.Blank(b, q, now)
	all := d.standings(slot, b.Lowest)
	lines := func(some []standing) []board.Rank {
		lines := make([]board.Rank, len(some))
		for i, s := range some {
			lines[i] = board.Rank{Rank: s.rank, Player: s.Code, Name: s.Name, Score: s.Score, You: s.Code == own}
		}
		return lines
	}
	ranks.Players, ranks.Top = len(all), lines(all[:min(q.Top, len(all))])
	if place := slices.IndexFunc(all, func(s standing) bool { return s.Code == own }); place >= 0 {
		ranks.Around = lines(all[max(0, place-q.Around):min(place+q.Around+1, len(all))])
	}
	return ranks
}

func (d *directory) standings(slot board.Slot, lowest bool) []standing {
	all, known := d.boards[slot]
	if known {
		return all
	}
	for _, l := range d.guilds {
		if mark := board.Find(l.marks, slot); mark.Listed() {
			all = append(all, standing{listing: l, Mark: mark})
		}
	}
	slices.SortFunc(all, func(a, b standing) int {
		byScore := b.Score.Cmp(a.Score)
		if lowest {
			byScore = -byScore
		}
		return cmp.Or(byScore, cmp.Compare(a.At, b.At), strings.Compare(a.Code, b.Code))
	})
	for i := range all {
		all[i].rank = i + 1
		if i > 0 && all[i].Score == all[i-1].Score {
			all[i].rank = all[i-1].rank
		}
	}
	if d.boards == nil {
		d.boards = map[board.Slot][]standing{}
	}
	d.boards[slot] = all
	return all
}

// Top reads a leaderboard of guilds from a store, for an operator.
func Top(ctx context.Context, store Store, b *registry.Leaderboard, q board.Query, now record.Millis) (*board.Ranks, error) {
	d := directory{guilds: map[record.GuildID]*listing{}}
	if err := d.read(ctx, store, now); err != nil {
		return nil, err
	}
	return d.ranks(b, q, now, ""), nil
}
