package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	modernc "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"example.com/tickless/engine/record"
)

// lenientOptions also read a file that has been cut short.
const lenientOptions = readOptions + "&_pragma=writable_schema(on)"

var errCorrupt = errors.New("damaged")

// isDamage tells what is wrong with a file from a failure of the machine.
func isDamage(err error) bool {
	const primary = 0xff
	failure, ok := errors.AsType[*modernc.Error](err)
	damage := []int{codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB, codes.SQLITE_ERROR, codes.SQLITE_TOOBIG, codes.SQLITE_CONSTRAINT, codes.SQLITE_MISMATCH}
	return errors.Is(err, errCorrupt) || ok && slices.Contains(damage, failure.Code()&primary)
}

// findFlaw returns the first thing that is wrong with a file's pages or, if it has a seal, with its rows.
func findFlaw(ctx context.Context, path string) (flaw string, err error) {
	err = withDatabase(path, readOptions, func(db *sql.DB) error {
		if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&flaw); err != nil || flaw != "ok" {
			return err
		}
		flaw = ""
		sealed, err := readSeal(ctx, db)
		if err != nil || sealed == nil {
			return err
		}
		tables, err := gameTables(ctx, db)
		for _, table := range append(tables, schema) {
			var found tally
			if err == nil {
				found, err = tallyOf(ctx, db, table)
			}
			if err == nil && found != sealed[table] {
				flaw = "it does not match its checksums"
			}
		}
		return err
	})
	if isDamage(err) {
		return err.Error(), nil
	}
	return strings.Join(strings.Fields(flaw), " "), err
}

// rescue is one copy of what can be read of a damaged file.
type rescue struct {
	from *sql.DB
	to   *sql.Tx
	// sealed is nil if the file has no seal that can be trusted.
	sealed map[string]tally
	lost   []string
}

// rescueInto fills an empty file, in the format of the damaged one, and says what is lost.
func rescueInto(ctx context.Context, from, to string, format int64) (lost []string, err error) {
	if err := convert(ctx, to, scratchOptions, migrationFiles(), format); err != nil {
		return nil, err
	}
	var r rescue
	err = withDatabase(from, lenientOptions, func(db *sql.DB) error {
		return withTransaction(ctx, to, func(tx *sql.Tx) error {
			r.from, r.to = db, tx
			return r.run(ctx)
		})
	})
	return r.lost, err
}

func (r *rescue) lose(format string, args ...any) {
	r.lost = append(r.lost, fmt.Sprintf(format, args...))
}

func (r *rescue) run(ctx context.Context) (err error) {
	r.sealed, err = readSeal(ctx, r.from)
	if isDamage(err) {
		r.lose("its checksums are damaged, so they vouch for nothing")
	} else if err != nil {
		return err
	}
	tables, err := gameTables(ctx, r.to)
	for _, table := range tables {
		if err == nil {
			err = r.table(ctx, table)
		}
	}
	return err
}

// selfChecked are the tables whose rows have checksums of their own. One that fails the seal is kept, since it may be sound or can be mended.
var selfChecked = []string{`"players"`, `"states"`, `"playing"`, `"saves"`}

func (r *rescue) table(ctx context.Context, table string) (err error) {
	var columns []string
	var key keyRange
	err = eachRow(ctx, r.to, `SELECT name, type FROM pragma_table_info($1)`, []any{strings.Trim(table, `"`)}, func(row []any) error {
		columns = append(columns, fmt.Sprint(row[0]))
		key.kind = cmp.Or(key.kind, fmt.Sprint(row[1]))
		return nil
	})
	var sums []uint32
	if err == nil && r.sealed != nil {
		sums, err = sumsOf(ctx, r.from, table)
	}
	if err != nil {
		return err
	}
	into := ` INTO ` + table + ` VALUES (?` + strings.Repeat(", ?", len(columns)-1) + `)`
	insert, err := r.to.PrepareContext(ctx, `INSERT OR REPLACE`+into) //nolint:sqlclosecheck // it is closed below
	if err != nil {
		return err
	}
	defer insert.Close()
	var summer rowSummer
	found := 0
	key.from, key.table, key.column = r.from, table, columns[0]
	gaps, err := key.walk(ctx, func(row []any) (err error) {
		_, vouched := slices.BinarySearch(sums, summer.sum(row...))
		sound := len(row) == len(columns) && (vouched || r.sealed == nil)
		found++
		if found == 1 && sound {
			_, err = r.to.ExecContext(ctx, `DELETE FROM `+table) // Some start with a row.
		}
		if err == nil && sound {
			_, err = insert.ExecContext(ctx, row...)
		} else if err == nil && len(row) == len(columns) && slices.Contains(selfChecked, table) {
			_, err = r.to.ExecContext(ctx, `INSERT OR IGNORE`+into, row...)
		}
		if err != nil && !isDamage(err) {
			return err
		}
		if !sound || err != nil {
			r.lose("the row of %s with %s is damaged", table, describeRow(columns, row))
		}
		return nil
	})
	for _, gap := range gaps {
		r.lose("the rows of %s %s cannot be read", table, gap)
	}
	if len(gaps) == 0 && found < len(sums) {
		r.lose("%d rows of %s are missing", len(sums)-found, table)
	}
	return err
}

// describeRow names the player or the table that a row is about, or else its first column. None of those is a secret.
func describeRow(columns []string, row []any) string {
	i := max(0, slices.Index(columns, "player"))
	if i == 0 {
		i = max(0, slices.Index(columns, "key"))
	}
	if i >= len(row) {
		i = 0
	}
	if key, stored := row[i].(int64); stored && columns[i] == "key" {
		return record.Key(key).Describe()
	}
	return columns[i] + " " + describeKey(row[i])
}

func describeKey(value any) string {
	if blob, ok := value.([]byte); ok {
		return fmt.Sprintf("%.8x", blob)
	}
	return fmt.Sprintf("%.40s", fmt.Sprint(value))
}

// keyRange reads a table in the order of its first column, and finds its way past pages that cannot be read.
// It places a key by its first 64 bits.
type keyRange struct {
	from                *sql.DB
	table, column, kind string
}

const signBit = 1 << 63

func (k keyRange) place(key any) uint64 {
	var head [8]byte
	switch v := key.(type) {
	case int64:
		return uint64(v) ^ signBit
	case []byte:
		copy(head[:], v)
	case string:
		copy(head[:], v)
	}
	return binary.BigEndian.Uint64(head[:])
}

func (k keyRange) keyAt(place uint64) any {
	head := binary.BigEndian.AppendUint64(nil, place)
	switch k.kind {
	case "INTEGER":
		return int64(place ^ signBit)
	case "TEXT":
		return string(head)
	}
	return head
}

func (k keyRange) readFrom(ctx context.Context, place uint64, limit int, visit func([]any) error) error {
	return eachRow(ctx, k.from, fmt.Sprintf(`SELECT * FROM %s WHERE %s >= $1 ORDER BY 1 LIMIT $2`, k.table, k.column), []any{k.keyAt(place), limit}, visit)
}

// walk visits each row that can be reached, and describes the gaps. Visit must not fail with damage.
func (k keyRange) walk(ctx context.Context, visit func([]any) error) (gaps []string, err error) {
	var reached uint64
	last := "the start"
	follow := func(row []any) error {
		reached, last = max(reached, k.place(row[0])), k.column+" "+describeKey(row[0])
		return visit(row)
	}
	for err = eachRow(ctx, k.from, `SELECT * FROM `+k.table, nil, follow); isDamage(err); err = k.readFrom(ctx, reached, -1, follow) {
		next := "the end"
		reached, err = k.nextReadable(ctx, reached, func(row []any) { next = k.column + " " + describeKey(row[0]) })
		gaps = append(gaps, fmt.Sprintf("between %s and %s", last, next))
		if err != nil || reached == 0 {
			break
		}
	}
	return gaps, err
}

// nextReadable finds the first place above one from which reading works, by steps that double and then halve. It is 0 if there is none.
func (k keyRange) nextReadable(ctx context.Context, bad uint64, first func([]any)) (good uint64, err error) {
	for step := uint64(1); bad < math.MaxUint64 && good != bad+1; {
		try := bad + min(step, math.MaxUint64-bad)
		if good != 0 {
			try = bad + (good-bad)/2
		}
		err := k.readFrom(ctx, try, 1, func(row []any) error {
			first(row)
			return nil
		})
		switch {
		case err == nil:
			good = try
		case isDamage(err):
			bad, step = try, max(step, step<<1)
		default:
			return 0, err
		}
	}
	return good, nil
}
