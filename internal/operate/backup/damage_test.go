package backup_test

import (
	"bytes"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/relational"
	"example.com/tickless/internal/operate/backup"
)

var flips = flag.Int("flips", 40, "how many bits of a backup to flip, one at a time")

const pageSize = 4096

// crowd has so many players, each with a grant of 1 and two taps, and returns their tokens.
func crowd(t *testing.T, players int) (*site, []string) {
	s := newSite(t, "", shop("gems"))
	var tokens []string
	for n := range players {
		player, token := s.member(fmt.Sprint("member", n))
		s.grant(player, fmt.Sprint("order ", n), "gems", "1")
		s.act(player, "tap", 2)
		tokens = append(tokens, token)
	}
	must(s.AddKey(s.ctx, "ann", "shop", admin.GrantsOnly))
	return s, tokens
}

// whole counts the players who get in, and have their grant and their play.
func (s *site) whole(tokens []string) (count int) {
	for i, token := range tokens {
		if player := record.PlayerID(i + 1); s.greets(token) == nil && s.holds(player, "gems") == "1" && s.holds(player, "taps") == "2" {
			count++
		}
	}
	return count
}

func edit(t testing.TB, path, statements string) {
	t.Helper()
	db := must(sql.Open("sqlite", path))
	_, err := db.ExecContext(t.Context(), statements)
	check(t, errors.Join(err, db.Close()))
}

// rows is all that a file holds.
func rows(t *testing.T, path string) (all []string) {
	t.Helper()
	workshop := must(sqlite.NewWorkshop(path))
	defer workshop.Close()
	file := must(sqlite.Examine(t.Context(), path, workshop))
	defer file.Close()
	check(t, file.Read(t.Context(), func(from relational.Snapshot) (err error) {
		for _, table := range relational.All {
			var row string
			quoted := "''"
			for _, column := range table.Columns {
				if column != "server" {
					quoted += " || quote(" + column + ")"
				}
			}
			err = errors.Join(err, from.Each(t.Context(), "SELECT "+quoted+" FROM "+table.Name, nil, []any{&row}, func() error {
				all = append(all, row)
				return nil
			}))
		}
		return err
	}))
	return all
}

func TestNoFlippedBitPassesAndSalvageSparesTheOtherPlayers(t *testing.T) {
	t.Parallel()
	s, tokens := crowd(t, 6)
	file := s.backUp()
	sound, want, random := must(os.ReadFile(file)), rows(t, file), rand.New(rand.NewPCG(1, 1))
	var harmless, salvaged, hopeless int
	for range *flips {
		// Most of a small file is empty.
		at := random.IntN(len(sound))
		for sound[at] == 0 {
			at = random.IntN(len(sound))
		}
		damaged, bit := bytes.Clone(sound), byte(1)<<random.IntN(8)
		damaged[at] ^= bit
		t.Run(fmt.Sprintf("%d^%d", at, bit), func(t *testing.T) {
			fresh := bareSite(t, "")
			file := fresh.newPath()
			check(t, os.WriteFile(file, damaged, 0o600))
			if _, err := fresh.try(backup.Restore{Backup: file, DryRun: true}); err == nil {
				harmless++
				equal(t, rows(t, file), want)
				return
			}
			report, err := fresh.try(backup.Restore{Backup: file, Salvage: true})
			if err != nil {
				// Without the schema, the content or its history there is no game.
				hopeless++
				t.Log(err)
				return
			}
			salvaged++
			fresh.open()
			if fresh.whole(tokens) < len(tokens)-1 {
				// The bit was in what holds a page together.
				mentions(t, report.Damage, " rows of ")
			}
			fresh.restore(fresh.backUp())
		})
	}
	t.Logf("%d were harmless, %d salvaged and %d past that", harmless, salvaged, hopeless)
	equal(t, salvaged > hopeless, true)
}

func TestDamageIsNamedAndCostsOnlyItself(t *testing.T) {
	t.Parallel()
	const spoil = `UPDATE %s SET %[2]s = CAST(X'ff' || substr(%[2]s, 2) AS BLOB) WHERE %s = 2`
	owner := map[string]string{"accounts": "player", "grants": "player", "saves": "key", "journal": "key"}
	set := func(table, column string) string { return fmt.Sprintf(spoil, table, column, owner[table]) }
	for name, c := range map[string]struct {
		statements, damage, note string
		// taps is what the second player is left with.
		taps string
	}{
		"an account":           {set("accounts", "body"), "the account of player 2 is damaged", "", "2"},
		"a handle":             {`DELETE FROM handles WHERE player = 2`, "the account of player 2 is damaged", "", "2"},
		"a receipt":            {set("grants", "body"), "player 2", "", "2"},
		"a save":               {set("saves", "save"), "player 2: damaged save", "the save of player 2 has been rebuilt", "2"},
		"a journal":            {set("journal", "body"), "player 2", "the history of player 2 is lost", "2"},
		"a save and a journal": {set("saves", "save") + ";" + set("journal", "body"), "player 2", "they start again", "0"},
		"a player's row":       {`DELETE FROM players WHERE player = 2`, "player 2", "", "2"},
		"a player's state":     {`DELETE FROM states WHERE key = 2`, "player 2", "they start again", "0"},
		"the registry":         {`UPDATE registries SET registry = substr(registry, 2)`, "the registry of version 1", "", "2"},
	} {
		for _, sealed := range []bool{true, false} {
			t.Run(fmt.Sprint(name, ", sealed ", sealed), func(t *testing.T) {
				s, tokens := crowd(t, 3)
				file := s.backUp()
				s.grant(2, "later", "gems", "10")
				edit(t, file, c.statements)
				if !sealed {
					edit(t, file, `DROP TABLE seal`)
				}
				report, err := s.try(backup.Restore{Backup: file})
				equal(t, errors.Is(err, backup.ErrDamaged), true)
				mentions(t, report.Damage, c.damage)
				notes := s.restoreAs(backup.Restore{Backup: file, Salvage: true}).Notes
				if c.note == "" {
					equal(t, notes, nil)
				}
				mentions(t, notes, c.note)
				equal(t, []any{s.whole(tokens), s.greets(tokens[1]), s.holds(2, "gems"), s.holds(2, "taps")}, []any{2, nil, "11", c.taps})
				equal(t, s.grant(2, "order 1", "gems", "1").Replayed, true)
				check(t, s.Export(s.ctx, "ann", 2, io.Discard))
				s.restore(s.backUp())
			})
		}
	}
}

// middleLeaf returns where a file has a page of a table that is neither its first nor its last.
func middleLeaf(t *testing.T, path, table string) (offset int) {
	t.Helper()
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	check(t, db.QueryRowContext(t.Context(), `SELECT pgoffset FROM dbstat WHERE name = $1 AND pagetype = 'leaf' ORDER BY path LIMIT 1 OFFSET 1`, table).Scan(&offset))
	return offset
}

func zeroPage(t *testing.T, path, table string) {
	t.Helper()
	offset := middleLeaf(t, path, table)
	data := must(os.ReadFile(path))
	clear(data[offset:][:pageSize])
	check(t, os.WriteFile(path, data, 0o600))
}

func TestALostPageCostsOnlyItsRows(t *testing.T) {
	t.Parallel()
	const players = 120
	s, tokens := crowd(t, players)
	sound := s.backUp()
	for _, table := range []string{"accounts", "journal", "grants"} {
		file := s.newPath()
		check(t, os.WriteFile(file, must(os.ReadFile(sound)), 0o600))
		zeroPage(t, file, table)
		mentions(t, s.restoreAs(backup.Restore{Backup: file, Salvage: true}).Damage, `the rows of "`+table+`" between `)
		equal(t, s.whole(tokens), players)
	}

	cut := s.newPath()
	data := must(os.ReadFile(sound))
	check(t, os.WriteFile(cut, data[:len(data)-pageSize-100], 0o600))
	_, err := s.try(backup.Restore{Backup: cut})
	equal(t, errors.Is(err, backup.ErrDamaged), true)
	s.restoreAs(backup.Restore{Backup: cut, Salvage: true})
	equal(t, s.whole(tokens), players)

	// Now it is the database that is damaged, and even the bans on its lost page are kept.
	for player := range record.PlayerID(players) {
		check(t, s.Ban(s.ctx, "ann", player+1, "spam"))
	}
	s.close()
	zeroPage(t, s.db, "accounts")
	mentions(t, s.restore(sound).Notes, `is damaged: the rows of "accounts" between player `)
	free := slices.DeleteFunc(slices.Clone(tokens), func(token string) bool { return errors.Is(s.greets(token), account.ErrBanned) })
	equal(t, len(free), 0)
}

func TestADamagedRowOfTheReplacedDatabaseCostsOnlyItself(t *testing.T) {
	s, tokens := crowd(t, 3)
	file := s.backUp()
	for player := range record.PlayerID(3) {
		s.grant(player+1, "later "+player.String(), "gems", "10")
		check(t, s.Ban(s.ctx, "ann", player+1, "spam"))
	}
	s.close()
	edit(t, s.db, `UPDATE accounts SET body = X'ff' WHERE player = 1; UPDATE grants SET body = X'ff' WHERE player = 2 AND revision > 4`)
	notes := s.restore(file).Notes
	mentions(t, notes, "the account of player 1 is damaged in ")
	mentions(t, notes, "the receipt of player 2's grant at revision 6 is damaged in ")
	equal(t, []error{s.greets(tokens[0]), s.greets(tokens[2])}, []error{account.ErrBanned, account.ErrBanned})
	equal(t, []any{s.holds(1, "gems"), s.holds(3, "gems"), s.grant(2, "later 1", "gems", "10").Replayed}, []any{"11", "11", false})

	for _, ruin := range [][]byte{nil, bytes.Repeat([]byte("ruin"), 2000)} {
		s.close()
		check(t, os.WriteFile(s.db, ruin, 0o600))
		mentions(t, s.restore(file).Notes, "is empty or cannot be read")
	}
}
