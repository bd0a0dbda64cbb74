package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func newPath(t *testing.T) string {
	t.Helper()
	return filepath.Join(t.TempDir(), "a game #1 100%.db")
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func edit(t *testing.T, path, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", address(path, ""))
	check(t, err)
	_, err = db.ExecContext(t.Context(), statement)
	check(t, errors.Join(err, db.Close()))
}

func TestSQLiteKeepsTheContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store {
		t.Helper()
		return serve(t, newPath(t))
	})
}

func TestSecondOpenIsRefused(t *testing.T) {
	path := newPath(t)
	first := serve(t, path)
	names := []string{path}
	if link := filepath.Join(t.TempDir(), "link.db"); os.Symlink(path, link) == nil {
		names = append(names, link)
	}
	for _, name := range names {
		if _, err := Open(t.Context(), name); !errors.Is(err, ErrInUse) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	check(t, first.Close())
	serve(t, path)
}

func TestUnknownFilesAreRefusedUntouched(t *testing.T) {
	newer, foreign, text := newPath(t), newPath(t), newPath(t)
	check(t, serve(t, newer).Close())
	edit(t, newer, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	edit(t, foreign, `CREATE TABLE recipes (name TEXT)`)
	check(t, os.WriteFile(text, bytes.Repeat([]byte("some notes\n"), 100), 0o600))
	for path, want := range map[string]string{newer: "newer version", foreign: "another program", text: "not a database"} {
		before := read(t, path)
		if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !bytes.Equal(before, read(t, path)) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func TestWeakSettingsAreRefused(t *testing.T) {
	db, err := sql.Open("sqlite", address(newPath(t), strings.Replace(writeOptions, "(full)", "(ful)", 1)))
	check(t, err)
	if checkDurable(t.Context(), db) == nil {
		t.Error("a misspelt synchronous passed")
	}
	check(t, db.Close())
}

func TestFileIsPrivateAndHoldsNoToken(t *testing.T) {
	path := newPath(t)
	s := serve(t, path)
	player, token, err := account.NewGuest(t.Context(), s, 0)
	check(t, err)
	check(t, s.Close())
	if bytes.Contains(read(t, path), []byte(token)) {
		t.Error("the token is in the file")
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
	if got, err := account.New(account.Config{Store: serve(t, path)}).Identify(t.Context(), token); err != nil || got.Player != player {
		t.Errorf("got player %v and %v, want %v", got, err, player)
	}
}

func TestFullDiskAbandonsTheWholeBatch(t *testing.T) {
	s := serve(t, newPath(t))
	limit := func(pages string) {
		check(t, s.writer.transact(t.Context(), func(ctx context.Context) error {
			return s.writer.exec(ctx, `PRAGMA max_page_count = `+pages)
		}))
	}
	// Only the middle commit needs new pages.
	var batch []record.Commit
	for _, size := range []int{10, 100_000, 10} {
		player, err := s.AddPlayer(t.Context(), account.Imported{}.Record(0), 0)
		check(t, err)
		batch = append(batch, record.Commit{{
			Key: player.Key(), Save: make([]byte, size), State: []byte{1}, Entries: []record.Entry{{Revision: 1, Body: []byte{1}}},
		}})
	}
	expect := func(revision int64) {
		t.Helper()
		for _, commit := range batch {
			if p, err := s.Load(t.Context(), commit[0].Key); err != nil || p.Revision != revision {
				t.Errorf("player %v is at revision %d (%v), want %d", commit[0].Key, p.Revision, err, revision)
			}
		}
	}
	limit("1") // which SQLite raises to the present size
	for _, try := range [][]record.Commit{batch, append([]record.Commit{batch[0]}, batch...)} {
		if _, err := s.Commit(t.Context(), try); err == nil || !strings.Contains(err.Error(), "full") {
			t.Fatalf("got %v", err)
		}
		expect(0)
	}
	limit("1000000")
	_, err := s.Commit(t.Context(), batch)
	check(t, err)
	expect(1)
}
