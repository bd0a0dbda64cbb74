package backup

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/operate/stats"
)

// draft is a copy of the backup on its way to being the database.
type draft struct {
	*sqlite.Copy
	order    Restore
	report   *Report
	workshop sqlite.Workshop
	operator *admin.Operator
	eras     []record.Era
	// generation is that of the backup.
	generation int64
	// now is the time at which the draft is changed.
	now time.Time
	// served is when the backup was last served.
	served record.Millis
	// unsound holds the things that failed the check, and badAccounts the players whose accounts did.
	unsound     []record.Key
	badAccounts []record.PlayerID
	// badGrants holds the receipts that cannot be read.
	badGrants []record.Grant
	// anew holds the players who start again from nothing, and so are owed every grant.
	anew map[record.PlayerID]bool
}

func (d *draft) step(ctx context.Context, name string) error {
	d.order.Progress(name)
	return ctx.Err()
}

// readClock goes by the backup's own time if the clock is far from it, so that nobody is paid for time that may be false.
func (d *draft) readClock(ctx context.Context) error {
	news, err := d.News(ctx, record.NoNotices)
	d.now, d.served = d.order.Clock(), news.Seen
	if clock.Check(d.now, news.Seen) != nil {
		d.now = time.UnixMilli(news.Seen)
		d.report.note("the clock is far from %s, when the backup was last served; if the clock is right, run: tickless repair-clock", d.now.UTC().Format(time.RFC3339))
	}
	d.renewOperator()
	return err
}

// renewOperator forgets what has been read of the content.
func (d *draft) renewOperator() {
	d.operator = admin.New(admin.Config{Store: d.Store, Clock: func() time.Time { return d.now }, Seeds: d.order.Seeds})
}

// build makes the draft ready to take the place of the database at path, which may be missing.
func (d *draft) build(ctx context.Context, path, name string) error {
	sources, err := d.openSources(ctx, path, name)
	defer func() {
		for _, s := range sources {
			_ = s.Close() // It has only been read.
		}
	}()
	if err != nil {
		return err
	}
	for _, step := range []struct {
		name string
		take func(context.Context) error
	}{
		{"gathering the content", func(ctx context.Context) error { return d.gatherContent(ctx, sources) }},
		{"mending", d.mend},
		{"carrying forward", func(ctx context.Context) error { return d.carryFromAll(ctx, sources) }},
		{"drawing new seeds", d.reseed},
		{"extending letters", d.extendLetters},
		{"giving grants again", d.giveOwed},
		{"closing tables", d.closeTables},
		{"holding overdue pushes", d.holdOverduePushes},
		{"forgetting the servers", func(ctx context.Context) error { return stats.ForgetServers(ctx, d.Store) }},
		{"noting the last backup", func(ctx context.Context) error { return d.noteLastBackup(ctx, sources) }},
		{"verifying", d.verify},
	} {
		err = d.step(ctx, step.name)
		if err == nil {
			err = step.take(ctx)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", step.name, err)
		}
	}
	return d.AddAuditLine(ctx, record.AuditLine{At: d.order.Clock().UnixMilli(), By: d.order.By, Action: "restore-backup", Detail: strings.ToValidUTF8(d.order.Backup, "?")})
}

// openSources returns those that it has opened, also with an error.
func (d *draft) openSources(ctx context.Context, path, name string) (sources []*source, err error) {
	if err := errors.Join(d.step(ctx, "reading what came later"), d.Succeed(ctx, d.Copy)); err != nil {
		return nil, err
	}
	for _, file := range d.order.CarryFrom {
		named, err := d.openNamed(ctx, file)
		if err != nil {
			return sources, err
		}
		sources = append(sources, named)
	}
	present, err := d.openPresent(ctx, path, name)
	if present != nil {
		sources = append(sources, present)
	}
	return sources, err
}

// registryOf returns nil for one that is missing or damaged.
func registryOf(ctx context.Context, in *sqlite.Copy, hash record.Digest) (*registry.Game, error) {
	encoded, err := in.Registry(ctx, hash)
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return nil, err
	}
	if game, damage := registry.Decode(encoded); damage == nil && game.Hash == hash {
		return game, nil
	}
	return nil, nil
}

// gameOf returns the id of a database's game, or none if no registry says.
func gameOf(ctx context.Context, in *sqlite.Copy, eras []record.Era) (string, error) {
	for _, era := range eras {
		if game, err := registryOf(ctx, in, era.Hash); err != nil {
			return "", err
		} else if game != nil {
			return game.ID, nil
		}
	}
	return "", nil
}

// relate says whether a database and the backup have one origin. Either of two signs will do, since one may be damaged.
func (d *draft) relate(ctx context.Context, other *source) (related bool, err error) {
	eras, err := other.Eras(ctx, 0)
	if err != nil {
		return false, err
	}
	own, ownFailure := d.Identity(ctx)
	theirs, theirFailure := other.Identity(ctx)
	if err := errors.Join(ownFailure, theirFailure); err != nil {
		return false, err
	}
	if own.ID == theirs.ID || len(eras) > 0 && eras[0] == d.eras[0] {
		return true, nil
	}
	ownGame, ownFailure := gameOf(ctx, d.Copy, d.eras)
	theirGame, theirFailure := gameOf(ctx, other.Copy, eras)
	if ownGame != theirGame && ownGame != "" && theirGame != "" {
		return false, fmt.Errorf("%w: it holds %q, and %s holds %q; restore it under another --db", ErrOtherGame, ownGame, other.name, theirGame)
	}
	return false, errors.Join(ownFailure, theirFailure)
}

// holdsWhatLasts says whether a database has anything that a restore would carry forward.
func holdsWhatLasts(ctx context.Context, in *sqlite.Copy) (bool, error) {
	found := errors.New("found")
	keys, err := in.Keys(ctx)
	err = errors.Join(err,
		in.EachGrant(ctx, func(record.Grant) error { return found }),
		in.EachAccount(ctx, func(a record.Account) error {
			if isPlainGuest(a) {
				return nil
			}
			return found
		}))
	if len(keys) > 0 || errors.Is(err, found) {
		return true, nil
	}
	return false, err
}

// isPlainGuest says that an account has nothing but the token that it began with.
func isPlainGuest(a record.Account) bool { return a.Version == 0 && !a.Banned && account.IsGuest(a) }

// playersAtOnce bounds the memory of a transaction.
const playersAtOnce = 500

// eachPage visits all players, some at a time.
func (d *draft) eachPage(ctx context.Context, visit func(players []record.Key) error) error {
	for from := record.Players.First(); ; {
		players, err := d.List(ctx, from, record.Players.Last(), playersAtOnce)
		if err != nil || len(players) == 0 {
			return err
		}
		if err := visit(players); err != nil {
			return err
		}
		from = players[len(players)-1] + 1
	}
}

// reseed keeps players from meeting again the draws that they have seen since the backup.
func (d *draft) reseed(ctx context.Context) error {
	return d.eachPage(ctx, func(players []record.Key) error {
		var batch []record.Commit
		for _, key := range players {
			change, err := d.reseeded(ctx, key.Player())
			if err != nil {
				return fmt.Errorf("%s: %w", key.Describe(), err)
			} else if change != nil {
				batch = append(batch, record.Commit{*change})
			}
		}
		return d.commit(ctx, batch...)
	})
}

// reseeded leaves the player at their own time, so that it costs no catching up. It is nil for one who has not begun.
func (d *draft) reseeded(ctx context.Context, player record.PlayerID) (*record.Change, error) {
	p, err := d.operator.Contents.Load(ctx, player)
	if err != nil || p.Player == nil {
		return nil, err
	}
	seed, err := journal.DrawSeed(d.order.Seeds)
	if err != nil {
		return nil, err
	}
	now := journal.Moment{Wall: d.now.UnixMilli()}
	p.AdoptArithmetic(now)
	p.Replace(p.Reseed(seed))
	event := p.Event(journal.Restored)
	event.By, event.Note, event.To, event.Save = d.order.By, "from a backup", p.Revision, p.Save()
	p.Note(event, now)
	return p.TakeChange(), nil
}

func (d *draft) commit(ctx context.Context, batch ...record.Commit) error {
	conflicts, err := d.Commit(ctx, batch)
	if err == nil && len(conflicts) > 0 {
		return fmt.Errorf("%s: %w", batch[conflicts[0]][0].Key.Describe(), record.ErrConflict)
	}
	return err
}

func (d *draft) giveOwed(ctx context.Context) error {
	given, waiting, err := d.operator.GiveOwed(ctx)
	d.report.Given = given
	for _, grant := range waiting {
		d.report.note("%s", grant)
	}
	return err
}

// noteLastBackup is needed because no backup holds the note of itself. It was made no earlier than it was last served.
func (d *draft) noteLastBackup(ctx context.Context, sources []*source) error {
	others := make([]stats.Store, len(sources))
	for i, s := range sources {
		others[i] = s.Store
	}
	return stats.CarryLastBackup(ctx, d.Store, d.served, others)
}

// closeTables voids their rounds, since they would deal cards that their players have seen.
func (d *draft) closeTables(ctx context.Context) error {
	open, err := d.operator.Tables(ctx)
	for i := 0; i < len(open) && err == nil; i++ {
		err = d.operator.CloseTable(ctx, d.order.By, open[i].Code)
		if admin.IsRefusal(err) {
			err = nil // It has closed already.
		} else if err == nil {
			d.report.ClosedTables++
		}
	}
	return err
}

// erase repeats an erasure that came after the backup.
func (d *draft) erase(ctx context.Context, e record.Erasure) error {
	stored, err := d.Load(ctx, e.Player.Key())
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return err
	}
	if err := d.PutErasure(ctx, e, d.operator.Contents.LastReport(stored, d.served)); err != nil {
		return err
	}
	if p, damage := d.operator.Contents.Read(ctx, stored); damage == nil {
		return d.operator.Expel(ctx, p.Following.Guild, e.Player)
	}
	return nil
}
