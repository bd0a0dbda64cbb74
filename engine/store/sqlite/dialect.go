package sqlite

import (
	"context"
	"database/sql/driver"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/relational"
)

var dialect = relational.Dialect{
	Heads: `(SELECT key, coalesce(server, 0) AS server, coalesce(playing.revision, states.revision) AS revision,
		coalesce(playing.last, states.last) AS last, coalesce(playing.state, states.state) AS state
		FROM states LEFT JOIN playing USING (key))`,
	// A lock keeps all but the newest server out.
	Running:  `(SELECT * FROM leases WHERE server = (SELECT max(server) FROM leases))`,
	Served:   `playing`,
	Size:     `SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()`,
	Numbers:  `SELECT value FROM json_each($1)`,
	MarkID:   `SELECT unhex(format('%012x', mark)) FROM pruning`,
	Restamp:  `INSERT OR REPLACE INTO side_rows (key, topic, number, body) SELECT key, topic, number, body FROM side_rows WHERE key = $1`,
	Position: `instr`,
	// No two rows have the same stamp.
	Feed:   `stamp > $1 ORDER BY stamp`,
	Remove: []string{`DELETE FROM playing WHERE key = $1`},
}

// database implements relational.Database.
type database struct {
	*reader
	writer *writer
}

func (d database) Transact(ctx context.Context, work func(relational.Tx) error) error {
	return d.writer.transact(ctx, func(ctx context.Context) error { return work(tx{ctx, d.writer}) })
}

// tx implements relational.Tx.
type tx struct {
	ctx    context.Context
	writer *writer
}

func (t tx) run(query string, args []any) (result driver.Result, rows int64, err error) {
	values := make([]any, len(args))
	for i := range args {
		values[i], err = driver.DefaultParameterConverter.ConvertValue(args[i])
		if err != nil {
			return nil, 0, err
		}
	}
	result, err = t.writer.run(t.ctx, query, values...)
	if err == nil {
		rows, err = result.RowsAffected()
	}
	return result, rows, err
}

func (t tx) Exec(query string, args ...any) (int64, error) {
	_, rows, err := t.run(query, args)
	return rows, err
}

func (t tx) Insert(_, query string, args ...any) (int64, error) {
	result, rows, err := t.run(query, args)
	if err != nil || rows == 0 {
		return 0, err
	}
	return result.LastInsertId()
}

func (t tx) Write(commit record.Commit) error {
	return t.writer.writeAll(t.ctx, []record.Commit{commit})
}

// The one writer holds everything already.

func (tx) Hold(record.Key) error { return nil }
func (tx) HoldLeases() error     { return nil }
