// Package admin is what an operator can do to a game. It works on the store
// alone, under the same revision fence as a server, so it is the same with no
// server running, with one, or with many: they learn of it from the store.
package admin

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/ranking"
)

// Config is what an operator takes from outside. Only Store has no default.
type Config struct {
	Store Store
	// Contents is that of a host in the same process, if there is one, so that no game is in memory twice.
	Contents *journal.Contents
	// Ranking is likewise that of a server in the same process.
	Ranking *ranking.Ranking
	Clock   func() time.Time
	Sleep   func(time.Duration)
	// Seeds gives a secret to a player whose game a grant begins. It must be safe for concurrent use.
	Seeds io.Reader
	// Changed is called after each change, with what it did to quantities, if anything.
	Changed func(journal.Totals)
}

// Operator is safe for concurrent use. A parameter named by says who is acting.
type Operator struct {
	*audit.Auditor
	config   Config
	store    Store
	accounts *account.Accounts
	occupied occupied
}

// New returns the operator of a store.
func New(config Config) *Operator {
	if config.Clock == nil {
		config.Clock = time.Now
	}
	if config.Sleep == nil {
		config.Sleep = time.Sleep
	}
	if config.Changed == nil {
		config.Changed = func(journal.Totals) {}
	}
	config.Seeds = cmp.Or(config.Seeds, rand.Reader)
	accounts := account.New(account.Config{Store: config.Store, Clock: config.Clock, Noticed: func() { config.Changed(nil) }})
	auditor := &audit.Auditor{Store: config.Store, Contents: cmp.Or(config.Contents, journal.NewContents(config.Store))}
	config.Ranking = cmp.Or(config.Ranking, ranking.New(ranking.Config{Store: config.Store, Contents: auditor.Contents, Now: config.Clock, Log: slog.Default()}))
	return &Operator{Auditor: auditor, config: config, store: config.Store, accounts: accounts}
}

// Now returns the present, unless the clock is in doubt or no game has been served.
func (o *Operator) Now(ctx context.Context) (journal.Moment, error) {
	eras, err := o.eras(ctx)
	if err != nil {
		return journal.Moment{}, err
	}
	now, err := o.checkedTime(ctx)
	return journal.Moment{At: now, Wall: now, Eras: journal.Begun(eras, now)}, err
}

func (o *Operator) eras(ctx context.Context) ([]record.Era, error) {
	eras, err := o.Contents.Refresh(ctx)
	if err == nil && len(eras) == 0 {
		err = refuse(Refused, "the database holds no game yet; start a server on it once")
	}
	return eras, err
}

func (o *Operator) checkedTime(ctx context.Context) (record.Millis, error) {
	news, err := o.store.News(ctx, record.NoNotices)
	if err != nil {
		return 0, err
	}
	now := o.config.Clock()
	return now.UnixMilli(), clock.Check(now, news.Seen)
}

// straight is the journal.Guide that keeps nobody else waiting.
type straight struct{ ctx context.Context }

func (s straight) Advance(p *journal.Player, to record.Millis) error {
	return journal.Advance(s.ctx, p, to)
}

// Stranded has nothing to do, since the event is in the player's history.
func (straight) Stranded(*journal.Player, error) {}

func catchUp(ctx context.Context, p *journal.Player, now journal.Moment) error {
	return p.CatchUp(ctx, now, straight{ctx})
}

// attempts is how often an amendment is tried while the player's own commands get in first.
const attempts = 200

// retry runs attempt again for as long as another writer is first.
func retry(ctx context.Context, attempt func() error) (err error) {
	defer audit.Contain(&err)
	for range attempts {
		err = attempt()
		if !errors.Is(err, record.ErrConflict) || ctx.Err() != nil {
			break
		}
	}
	return err
}

// amend commits what has been done to a player, if anything has.
func (o *Operator) amend(ctx context.Context, p *journal.Player, a record.Amendment, moved journal.Totals) error {
	change := p.TakeChange()
	if change == nil {
		return nil
	}
	a.Change = *change
	if err := o.store.Amend(ctx, a); err != nil {
		return fmt.Errorf("store the change to player %s: %w", p.ID, err)
	}
	o.config.Changed(moved)
	return nil
}

func timeOf(at record.Millis) time.Time { return time.UnixMilli(at).UTC() }

func stamp(at record.Millis) string { return timeOf(at).Format(time.RFC3339Nano) }
