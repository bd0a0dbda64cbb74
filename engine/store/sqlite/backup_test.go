package sqlite

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/relational"
)

func addGuests(t *testing.T, s *Store, tokens ...byte) {
	t.Helper()
	for range tokens {
		_, err := s.AddPlayer(t.Context(), account.Imported{}.Record(0), 0)
		check(t, err)
	}
}

func expect(t *testing.T, path, query, want string) {
	t.Helper()
	db, err := sql.Open("sqlite", address(path, ""))
	check(t, err)
	var got string
	check(t, errors.Join(db.QueryRowContext(t.Context(), query).Scan(&got), db.Close()))
	if got != want {
		t.Errorf("%s: got %s, want %s", query, got, want)
	}
}

const countPlayers = `SELECT count(*) FROM players`

func TestRestoreKeepsWhatItReplacesAndReusesNoPlayerID(t *testing.T) {
	path, backup := newPath(t), newPath(t)
	s := serve(t, path)
	addGuests(t, s, 1, 2)
	check(t, s.Backup(t.Context(), backup))
	addGuests(t, s, 3)
	if err := s.Backup(t.Context(), backup); !strings.Contains(fmt.Sprint(err), "exists") {
		t.Errorf("got %v", err)
	}
	if _, err := Restore(t.Context(), backup, path); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v", err)
	}
	// This is what a crash leaves: the last commits are only in the log.
	crashed := newPath(t)
	for _, suffix := range []string{"", "-wal"} {
		check(t, os.WriteFile(crashed+suffix, read(t, path+suffix), 0o600))
	}
	before := read(t, backup)
	kept, err := Restore(t.Context(), backup, crashed)
	check(t, err)
	expect(t, crashed, countPlayers, "2")
	expect(t, kept, countPlayers, "3")
	addGuests(t, serve(t, crashed), 3)
	expect(t, crashed, `SELECT max(player) > 3 FROM players`, "1")
	if !bytes.Equal(before, read(t, backup)) {
		t.Error("the backup was changed")
	}
}

func TestBadBackupIsRefusedAndChangesNothing(t *testing.T) {
	path, backup := newPath(t), newPath(t)
	s := serve(t, path)
	addGuests(t, s, 1)
	check(t, errors.Join(s.Backup(t.Context(), backup), s.Close()))
	sound, before := read(t, backup), read(t, path)
	holed := bytes.Clone(sound)
	clear(holed[5*4096 : 6*4096])
	for _, bad := range [][]byte{nil, sound[:len(sound)/2], holed, []byte("some notes")} {
		check(t, os.WriteFile(backup, bad, 0o600))
		if _, err := Restore(t.Context(), backup, path); err == nil || !bytes.Equal(before, read(t, path)) {
			t.Errorf("%d bytes: got %v", len(bad), err)
		}
	}
}

// withNext returns the real migrations, and one more.
func withNext(t *testing.T, statements string) fs.FS {
	t.Helper()
	names, err := fs.Glob(migrationFiles(), "*.sql")
	check(t, err)
	files := fstest.MapFS{fmt.Sprintf("%04d_next.sql", len(names)+1): {Data: []byte("-- +goose Up\n" + statements)}}
	for _, name := range names {
		data, err := fs.ReadFile(migrationFiles(), name)
		check(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestMigrationBacksUpFirstAndIsAllOrNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.db")
	s := serve(t, path)
	addGuests(t, s, 1, 2)
	const step = "DELETE FROM players WHERE player = 2;\nALTER TABLE players ADD COLUMN name TEXT;\n"
	if err := migrate(t.Context(), path, withNext(t, step), false); !errors.Is(err, ErrInUse) {
		t.Errorf("beside a server: got %v", err)
	}
	check(t, s.Close())
	if err := migrate(t.Context(), path, withNext(t, step+"DROP TABLE missing;\n"), false); err == nil {
		t.Error("a broken migration passed")
	}
	expect(t, path, countPlayers, "2")
	check(t, serve(t, path).Close())

	for range 2 {
		check(t, migrate(t.Context(), path, withNext(t, step), false))
	}
	expect(t, path, countPlayers+` WHERE name IS NULL`, "1")
	backups, err := filepath.Glob(path + ".format-*")
	if err != nil || len(backups) != 2 {
		t.Fatalf("got %v and %v, want a backup for each of two tries", backups, err)
	}
	expect(t, backups[1], countPlayers, "2")
	if _, err := Open(t.Context(), path); !errors.Is(err, relational.ErrTooNew) {
		t.Errorf("got %v", err)
	}
}

func TestErasureLeavesNothingInFreePages(t *testing.T) {
	path := newPath(t)
	s := serve(t, path)
	_, err := s.AddPlayer(t.Context(), record.Account{Body: bytes.Repeat([]byte("<erased>"), 5000)}, 0)
	check(t, errors.Join(err, s.Erase(t.Context(), record.Erasing{Erasure: record.Erasure{Player: 1}}), s.Close()))
	if bytes.Contains(read(t, path), []byte("<erased>")) {
		t.Error("the file still holds them")
	}
}

func TestBackupHoldsNothingOfAnErasedPlayer(t *testing.T) {
	s, backup := serve(t, newPath(t)), newPath(t)
	for _, name := range []string{"stays", "erased"} {
		// It is long enough for pages of its own, which an erasure only frees.
		_, err := s.AddPlayer(t.Context(), record.Account{Body: bytes.Repeat([]byte("<"+name+">"), 5000)}, 0)
		check(t, err)
	}
	check(t, errors.Join(s.Erase(t.Context(), record.Erasing{Erasure: record.Erasure{Player: 2}}), s.Backup(t.Context(), backup)))
	if file := read(t, backup); bytes.Contains(file, []byte("<erased>")) || !bytes.Contains(file, []byte("<stays>")) {
		t.Error("the backup holds the wrong players")
	}
}
