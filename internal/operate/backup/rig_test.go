package backup_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/live/password"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/proof/pgtest"
)

// shop has one currency, and taps that only play gives.
func shop(currency string) string {
	return fmt.Sprintf(`id: "shop", name: "Shop"
resources: {%s: granted: true, taps: {}}
actions: tap: {gain: taps: 1, perSecond: 1e6}
`, currency)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func mentions(t testing.TB, lines []string, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(lines, "\n"), want) {
		t.Fatalf("got %q, want %q", lines, want)
	}
}

func game(cue string) *registry.Game {
	result := compile.Text("package game\n" + cue)
	return must(result.Game, result.Err())
}

// site is a database with an operator, on a clock that the test moves.
type site struct {
	testing.TB
	*admin.Operator
	ctx context.Context
	// db is a path or a URL.
	db, dir string
	store   interface {
		store.Store
		backup.Database
		Close() error
	}
	now    time.Time
	serial int
}

func bareSite(t testing.TB, url string) *site {
	s := &site{TB: t, ctx: t.Context(), db: url, dir: t.TempDir(), now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	if url == "" {
		s.db = filepath.Join(s.dir, "game.db")
	}
	t.Cleanup(s.close)
	return s
}

func newSite(t testing.TB, url, cue string) *site {
	s := bareSite(t, url)
	s.open()
	s.push(cue)
	return s
}

func onEachStore(t *testing.T, test func(t *testing.T, url string)) {
	t.Helper()
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) { test(t, "") })
	t.Run("PostgreSQL", func(t *testing.T) {
		effort.Slow(t)
		test(t, pgtest.Start(t).Database(t))
	})
}

func (s *site) clock() time.Time { return s.now }

func (s *site) open() {
	if postgres.IsURL(s.db) {
		s.store = must(postgres.Prepare(s.ctx, s.db))
	} else {
		s.store = must(sqlite.Open(s.ctx, s.db))
	}
	s.Operator = admin.New(admin.Config{Store: s.store, Clock: s.clock, Sleep: func(d time.Duration) { s.now = s.now.Add(d) }})
}

func (s *site) close() {
	if s.store != nil {
		check(s, s.store.Close())
		s.store = nil
	}
}

func (s *site) newPath() string {
	s.serial++
	return filepath.Join(s.dir, fmt.Sprint("file-", s.serial))
}

func (s *site) push(cue string) {
	s.Helper()
	s.now = s.now.Add(time.Second)
	_, err := s.Change(s.ctx, "ann", game(cue), journal.AnyLoss)
	check(s, err)
}

func (s *site) backUp() string {
	s.Helper()
	path := s.newPath()
	check(s, backup.Make(s.ctx, s.store, path))
	return path
}

// try leaves the database closed.
func (s *site) try(order backup.Restore) (backup.Report, error) {
	s.close()
	order.Clock, order.By = s.clock, "ann"
	if !postgres.IsURL(s.db) {
		return order.ToFile(s.ctx, s.db)
	}
	to := must(postgres.Prepare(s.ctx, s.db))
	defer to.Close()
	return order.ToPostgres(s.ctx, to)
}

func (s *site) restoreAs(order backup.Restore) backup.Report {
	s.Helper()
	report, err := s.try(order)
	if err != nil {
		s.Fatalf("%v: %q", err, report.Damage)
	}
	s.open()
	must(s.VerifyAll(s.ctx, func(_ record.Key, finding error) { check(s, finding) }))
	return report
}

func (s *site) restore(file string) backup.Report {
	s.Helper()
	return s.restoreAs(backup.Restore{Backup: file})
}

// lose is the failure of a disk.
func (s *site) lose() {
	s.close()
	check(s, os.Remove(s.db))
}

var cheapHasher = password.NewHasher(password.Cost{KiB: 8, Passes: 1}, 1)

func (s *site) accounts() *account.Accounts {
	return account.New(account.Config{Store: s.store, Clock: s.clock, Policy: account.Policy{Hasher: cheapHasher, Pause: 1}})
}

func (s *site) guest() (record.PlayerID, string) {
	s.Helper()
	player, token, err := account.NewGuest(s.ctx, s.store, s.now.UnixMilli())
	check(s, err)
	return player, token
}

const oldPassword, newPassword = "old password 1", "new password 2"

func (s *site) member(name string) (record.PlayerID, string) {
	player, token := s.guest()
	must(s.accounts().Register(s.ctx, must(s.accounts().Identify(s.ctx, token)), account.Credentials{Name: name, Password: oldPassword}, ""))
	return player, token
}

func (s *site) changePassword(token string) (next string) {
	change := account.PasswordChange{Password: oldPassword, NewPassword: newPassword}
	return must(s.accounts().ChangePassword(s.ctx, must(s.accounts().Identify(s.ctx, token)), change, "")).Token
}

// signsIn returns the player's number, or none.
func (s *site) signsIn(name, password string) string {
	in, _ := s.accounts().SignIn(s.ctx, account.Credentials{Name: name, Password: password}, "")
	return in.Player
}

func (s *site) greets(token string) error {
	_, err := s.accounts().Identify(s.ctx, token)
	return err
}

func (s *site) grant(player record.PlayerID, key, id, amount string) admin.Granted {
	s.Helper()
	granted, err := s.Grant(s.ctx, "shop", player, admin.Grant{Key: key, Amounts: map[string]admin.Amount{id: must(admin.ParseAmount(amount))}, Perishable: true})
	check(s, err)
	return granted
}

// act stores commands as a server would, for a player who has begun.
func (s *site) act(player record.PlayerID, action string, times int) {
	s.Helper()
	p := must(s.Contents.Load(s.ctx, player))
	for range times {
		s.now = s.now.Add(time.Millisecond)
		event := p.Event(journal.Commanded)
		event.ID, event.Command = record.FirstID(s.now.UnixMilli()), core.Command{Op: core.Act, Target: action}
		event.Result = p.Apply(event.Command)
		p.Write(&event)
	}
	check(s, s.store.Amend(s.ctx, record.Amendment{Change: *p.TakeChange()}))
}

// holds is "gone" for a player who does not exist.
func (s *site) holds(player record.PlayerID, id string) string {
	s.Helper()
	standing, err := s.Show(s.ctx, player)
	if errors.Is(err, record.ErrNotFound) {
		return "gone"
	}
	check(s, err)
	for _, holding := range standing.Holdings {
		if holding.ID == id {
			return holding.Amount.String()
		}
	}
	return "0"
}

func (s *site) keyNames() (names []string) {
	for _, key := range must(s.Keys(s.ctx)) {
		names = append(names, key.Name)
	}
	return names
}
