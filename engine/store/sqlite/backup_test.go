package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/relational"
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

func TestBackupThatIsServedAsItIsGivesNoNumberTwice(t *testing.T) {
	path, backup := newPath(t), newPath(t)
	s := serve(t, path)
	addGuests(t, s, 1, 2)
	check(t, s.Backup(t.Context(), backup))
	addGuests(t, s, 3)
	if err := s.Backup(t.Context(), backup); !strings.Contains(fmt.Sprint(err), "exists") {
		t.Errorf("got %v", err)
	}
	// Looking at it leaves its checksums, and the first write takes them away.
	const seals = `SELECT count(*) FROM sqlite_schema WHERE name = 'seal'`
	for _, want := range []string{"1", "0"} {
		copied := serve(t, backup)
		if want == "0" {
			addGuests(t, copied, 3)
		}
		check(t, copied.Close())
		expect(t, backup, seals, want)
		if flaw, err := findFlaw(t.Context(), backup); flaw != "" || err != nil {
			t.Errorf("got %q and %v", flaw, err)
		}
	}
	expect(t, backup, `SELECT max(player) > 3 FROM players`, "1")
}

func TestEmptyFileIsRefusedAndKeepsItsLog(t *testing.T) {
	path := newPath(t)
	check(t, errors.Join(os.WriteFile(path, nil, 0o600), os.WriteFile(path+"-wal", []byte("last commits"), 0o600)))
	for _, open := range []func(context.Context, string) (*Store, error){Open, Attach} {
		if _, err := open(t.Context(), path); !errors.Is(err, ErrEmpty) || string(read(t, path+"-wal")) != "last commits" {
			t.Errorf("got %v", err)
		}
	}
}

func TestLogOfARemovedDatabaseDoesNotReachANewOne(t *testing.T) {
	path, other := newPath(t), newPath(t)
	addGuests(t, serve(t, other), 1, 2)
	check(t, os.WriteFile(path+"-wal", read(t, other+"-wal"), 0o600))
	check(t, serve(t, path).Close())
	expect(t, path, countPlayers, "0")
}

func TestNothingIsWrittenToAFileThatHasBeenReplaced(t *testing.T) {
	if runtime.GOOS == "windows" {
		return // It lets nobody replace an open file.
	}
	path := newPath(t)
	s := serve(t, path)
	check(t, os.Rename(path, path+".old"))
	for range 2 {
		if _, err := s.AddServer(t.Context(), 0, ""); !errors.Is(err, record.ErrSuperseded) || !errors.Is(s.Confirm(t.Context()), record.ErrSuperseded) {
			t.Errorf("got %v", err)
		}
		check(t, os.WriteFile(path, read(t, path+".old"), 0o600))
	}
}

func TestRestoreAndCommandsKeepEachOtherOut(t *testing.T) {
	defer func(usual time.Duration) { claimPatience = usual }(claimPatience)
	claimPatience = 50 * time.Millisecond
	path := newPath(t)
	refused := func(want error) {
		t.Helper()
		if _, err := Reserve(t.Context(), path); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	s := serve(t, path)
	refused(ErrInUse)
	check(t, s.Close())
	s, err := Attach(t.Context(), path)
	check(t, err)
	refused(ErrAttached)
	check(t, s.Close())
	place, err := Reserve(t.Context(), path)
	check(t, err)
	_, asCommand := Attach(t.Context(), path)
	_, asServer := Open(t.Context(), path)
	if !errors.Is(asCommand, errBeingReplaced) || !errors.Is(asServer, ErrInUse) {
		t.Errorf("got %v and %v", asCommand, asServer)
	}
	check(t, place.Close())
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
