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
	"example.com/tickless/internal/operate/stats"
)

// Store is what an operator needs of a store.
type Store interface {
	audit.Store
	account.Store
	ranking.Store
	stats.Store
	// CutOff lists the players who are in play on a server whose lease ended before a moment. It lists none unless some lease ended from since to then.
	CutOff(ctx context.Context, since, before record.Millis) ([]record.PlayerID, error)
	// AddEra is described at host.Store.
	AddEra(ctx context.Context, era record.Era, registry []byte, caller record.ServerID) error
	// Listings is described at host.Store.
	Listings(ctx context.Context, topic record.Topic, from, through record.Key) ([]record.Listing, error)
	// Identity never changes while the store is open.
	Identity(ctx context.Context) (record.Identity, error)
	// Servers lists those that may be running.
	Servers(ctx context.Context) ([]record.ServerInfo, error)

	// Amend stores it all with a notice about the thing, or nothing. It returns
	// record.ErrConflict where Commit would find one, or if the grant's key is taken.
	Amend(ctx context.Context, amendment record.Amendment) error
	// Grant finds a receipt, or returns record.ErrNotFound.
	Grant(ctx context.Context, key record.Digest) (record.Grant, error)
	// Grants lists a player's, oldest first.
	Grants(ctx context.Context, player record.PlayerID) ([]record.Grant, error)
	// OwedGrants lists those that a restore has yet to give again, by player and then oldest first.
	OwedGrants(ctx context.Context) ([]record.Grant, error)
	// Origin finds an imported record, or returns record.ErrNotFound.
	Origin(ctx context.Context, key record.Digest) (record.Origin, error)

	// Erase removes a player but for their entries, blanks their grants and audit lines,
	// and leaves a notice. It returns record.ErrConflict if they or their account have changed.
	Erase(ctx context.Context, erasing record.Erasing) error
	// EraseEntries removes entries, if their player does not exist.
	EraseEntries(ctx context.Context, player record.PlayerID, entries []record.Entry) error

	AddAuditLine(ctx context.Context, line record.AuditLine) error
	// AuditLog lists the lines numbered below before, newest first: about one player, or for 0 all.
	AuditLog(ctx context.Context, player record.PlayerID, before int64, limit int) ([]record.AuditLine, error)

	// DueRulings lists those that are due by a moment, the earliest first. It leaves out those of erased players.
	DueRulings(ctx context.Context, now record.Millis) ([]record.Ruling, error)
	// ChangeRuling stores it all or nothing. It returns record.ErrConflict if the ruling is not as it Was.
	ChangeRuling(ctx context.Context, change record.RulingChange) error
	// AddPlannedEra is AddEra and ChangeRuling, both or neither.
	AddPlannedEra(ctx context.Context, era record.Era, registry []byte, plan record.RulingChange) error

	// AddKey returns record.ErrConflict if the name is taken.
	AddKey(ctx context.Context, key record.AdminKey) error
	// RemoveKey returns record.ErrNotFound if it is not.
	RemoveKey(ctx context.Context, name string) error
	// Keys are in order of their names.
	Keys(ctx context.Context) ([]record.AdminKey, error)
}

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

// Code says why a request was refused.
type Code string

// The codes.
const (
	BadRequest Code = "bad_request"
	NotFound   Code = "not_found"
	// KeyConflict is an idempotency key that was used for another grant.
	KeyConflict Code = "key_conflict"
	// Perishable is a grant that a reset could wipe.
	Perishable Code = "perishable"
	// Lossy is content under which players would lose something.
	Lossy Code = "losses"
	// Refused is a request that the game, or the player's state, does not allow.
	Refused Code = "refused"
)

// Refusal is an error that changed nothing, and that trying again will not mend.
type Refusal struct {
	Code    Code
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// IsRefusal reports whether an error is a Refusal, or wraps one.
func IsRefusal(err error) bool {
	_, refused := errors.AsType[*Refusal](err)
	return refused
}

func refuse(code Code, format string, args ...any) error {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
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
