package main

import (
	"database/sql"
	"errors"
	"time"

	modernc "modernc.org/sqlite" // the server's own driver

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

const (
	durable    = "?_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=fullfsync(on)"
	bareTables = `
CREATE TABLE states (player INTEGER PRIMARY KEY, revision INTEGER NOT NULL);
CREATE TABLE receipts (id BLOB PRIMARY KEY, answer TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO states VALUES (1, 0)`
)

func (b *bench) commitRow() error {
	bare, err := b.commit()
	if err == nil {
		b.add(bare.line("a SQLite transaction each, no network"))
	}
	return err
}

func (b *bench) commit() (throughput, error) {
	return once(b, "commit", func() (throughput, error) { return b.measureAlone(b.setUpCommits) })
}

// setUpCommits is the least that a durable command can cost alone: a receipt and a state in one transaction, in this process.
func (b *bench) setUpCommits(measure func(runner) error) error {
	_, _ = modernc.Fdatasync(true) // The server syncs so too, where the system can.
	db, err := sql.Open("sqlite", b.rig.Path("bare.db")+durable)
	if err != nil {
		return err
	}
	defer db.Close()
	command, err := b.prepareBare(db)
	if err != nil {
		return err
	}
	return measure(func(length time.Duration) (throughput, error) {
		spent := rig.Meter()
		result, err := repeat(length, command)
		return throughputOf(result, rig.Spent{Server: spent().Per(len(result.Answers)).Client}), err
	})
}

func (b *bench) prepareBare(db *sql.DB) (command func() error, err error) {
	db.SetMaxOpenConns(1) // so that all statements are in the one transaction
	if _, err := db.ExecContext(b.ctx, bareTables); err != nil {
		return nil, err
	}
	prepare := func(query string) *sql.Stmt {
		statement, failure := db.PrepareContext(b.ctx, query) // it ends with the database
		err = errors.Join(err, failure)
		return statement
	}
	begin, commit := prepare(`BEGIN IMMEDIATE`), prepare(`COMMIT`)
	receipt, state := prepare(`INSERT INTO receipts VALUES (?, 'accepted')`), prepare(`UPDATE states SET revision = revision + 1 WHERE player = 1`)
	run := func(statement *sql.Stmt, args ...any) error {
		_, err := statement.Exec(args...)
		return err
	}
	return func() error {
		id := client.NewID(time.Now().UnixMilli())
		return errors.Join(run(begin), run(receipt, id[:]), run(state), run(commit), b.ctx.Err())
	}, err
}

// repeat does work at least once, and then until the time is up.
func repeat(length time.Duration, work func() error) (result crowd.Result, err error) {
	for start := time.Now(); err == nil && result.Elapsed <= length; result.Elapsed = time.Since(start) {
		began := time.Now()
		err = work()
		result.Add(began, time.Now())
	}
	return result, err
}
