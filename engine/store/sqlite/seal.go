package sqlite

import (
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
)

// A backup has one table more than a database, its seal, with a CRC-32C of each row of the others.
// So damage is found wherever it strikes, and costs only the rows that it has struck.

const (
	// breakSeal comes before the first write to a backup that is served as it is.
	breakSeal = `DROP TABLE IF EXISTS seal`
	// schema stands among the sealed tables for their definitions.
	schema = `(SELECT name, sql FROM sqlite_schema WHERE name != 'seal')`

	sumSize     = 4
	sumsPerPart = 16 << 10
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// eachRow reads rows of any shape. Visit must not keep one.
func eachRow(ctx context.Context, from querier, query string, args []any, visit func(row []any) error) error {
	// Watching the context would take a goroutine, and stop the whole connection.
	rows, err := from.QueryContext(context.WithoutCancel(ctx), query, args...) //nolint:rowserrcheck // scan does
	if err != nil {
		return err
	}
	names, _ := rows.Columns() // fails only once they are closed
	row, columns := make([]any, len(names)), make([]any, len(names))
	for i := range row {
		columns[i] = &row[i]
	}
	return scan(columns, func() error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return visit(row)
	})(rows, nil)
}

// gameTables lists those that hold the game, without the counters, which a restore sets anew.
func gameTables(ctx context.Context, from querier) (names []string, err error) {
	err = eachRow(ctx, from, `SELECT '"' || replace(name, '"', '""') || '"' FROM sqlite_schema
		WHERE type = 'table' AND name NOT IN ('seal', 'goose_db_version') AND name NOT LIKE 'sqlite%' ORDER BY name`, nil, func(row []any) error {
		names = append(names, fmt.Sprint(row[0]))
		return nil
	})
	return names, err
}

// rowSummer keeps its buffer from row to row.
type rowSummer []byte

func (s *rowSummer) sum(row ...any) uint32 {
	b := (*s)[:0]
	for _, value := range row {
		switch v := value.(type) {
		case int64:
			b = binary.AppendVarint(append(b, 'i'), v)
		case []byte:
			b = append(binary.AppendUvarint(append(b, 'b'), uint64(len(v))), v...)
		case string:
			b = append(binary.AppendUvarint(append(b, 't'), uint64(len(v))), v...)
		default:
			b = fmt.Append(append(b, '?'), v)
		}
	}
	*s = b
	return crc32.Checksum(b, castagnoli)
}

// seal adds the checksums to a backup that is being made.
func seal(ctx context.Context, path string) error {
	return withTransaction(ctx, path, func(tx *sql.Tx) error {
		tables, err := gameTables(ctx, tx)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, breakSeal+`; CREATE TABLE seal (name TEXT NOT NULL, sums BLOB NOT NULL, own_sum INTEGER NOT NULL) STRICT`)
		for _, table := range append(tables, schema) {
			if err == nil {
				err = sealTable(ctx, tx, table)
			}
		}
		return err
	})
}

func sealTable(ctx context.Context, tx *sql.Tx, table string) error {
	var summer rowSummer
	sums := make([]byte, 0, sumsPerPart*sumSize)
	flush := func() error {
		_, err := tx.ExecContext(ctx, `INSERT INTO seal VALUES ($1, $2, $3)`, table, sums, summer.sum(table, sums))
		sums = sums[:0]
		return err
	}
	err := eachRow(ctx, tx, `SELECT * FROM `+table, nil, func(row []any) error {
		sums = binary.LittleEndian.AppendUint32(sums, summer.sum(row...))
		if len(sums) == cap(sums) {
			return flush()
		}
		return nil
	})
	if err != nil || len(sums) == 0 {
		return err
	}
	return flush()
}

// tally stands for a table's rows, in any order.
type tally struct{ rows, total uint64 }

func (t *tally) add(sum uint32) { t.rows, t.total = t.rows+1, t.total+uint64(sum) }

// eachSum visits the seal's checksums, and fails with errCorrupt if they are damaged themselves.
func eachSum(ctx context.Context, from querier, visit func(table string, sum uint32)) error {
	var summer rowSummer
	return eachRow(ctx, from, `SELECT name, sums, own_sum FROM seal`, nil, func(row []any) error {
		table, _ := row[0].(string)
		sums, _ := row[1].([]byte)
		if row[2] != int64(summer.sum(table, sums)) {
			return errCorrupt
		}
		for sum := range slices.Chunk(sums, sumSize) {
			visit(table, binary.LittleEndian.Uint32(sum))
		}
		return nil
	})
}

// readSeal returns what each table should hold, or nil for a file that has no seal.
func readSeal(ctx context.Context, from *sql.DB) (map[string]tally, error) {
	var sealed bool
	// A seal is known by either of two names, so that damage to one does not hide it.
	err := from.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'seal' OR sql LIKE '%own_sum%')`).Scan(&sealed)
	if err != nil || !sealed {
		return nil, err
	}
	tallies := map[string]tally{}
	err = eachSum(ctx, from, func(table string, sum uint32) {
		t := tallies[table]
		t.add(sum)
		tallies[table] = t
	})
	if err != nil {
		return nil, err
	}
	return tallies, nil
}

// tallyOf reads a table as it is.
func tallyOf(ctx context.Context, from querier, table string) (t tally, err error) {
	var summer rowSummer
	err = eachRow(ctx, from, `SELECT * FROM `+table, nil, func(row []any) error {
		t.add(summer.sum(row...))
		return nil
	})
	return t, err
}

// sumsOf returns the sorted checksums of the rows that a table should hold.
func sumsOf(ctx context.Context, from querier, table string) (sums []uint32, err error) {
	err = eachSum(ctx, from, func(of string, sum uint32) {
		if of == table {
			sums = append(sums, sum)
		}
	})
	slices.Sort(sums)
	return sums, err
}
