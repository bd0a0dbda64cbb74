// Package relational is all of a store that reads the same in SQLite and in
// PostgreSQL. Each of those adds its connections, its schema and its group commit.
package relational

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/record"
)

// Reader runs queries, whose parameters are $1, $2 and so on.
type Reader interface {
	// Each reads one row after another into columns, and calls row for each.
	Each(ctx context.Context, query string, args, columns []any, row func() error) error
}

// Database is the connections to one.
type Database interface {
	Reader
	// One reads a row by its key into columns, or returns record.ErrNotFound.
	One(ctx context.Context, query string, args []any, columns ...any) error
	// Transact stores all that work writes, or nothing. It may call work again, and cannot be cancelled.
	Transact(ctx context.Context, work func(Tx) error) error
}

// Tx is a transaction. After an error, it is of no more use.
type Tx interface {
	// Exec returns the number of rows changed. A taken key is record.ErrConflict.
	Exec(query string, args ...any) (int64, error)
	// Insert returns the number that the new row was given in the column key, or 0 if there is no new row.
	Insert(key, query string, args ...any) (int64, error)
	// Write stores a commit, or returns record.ErrConflict.
	Write(commit record.Commit) error
	// Hold makes a thing's commits wait for this transaction, and HoldLeases makes all renewals wait.
	Hold(key record.Key) error
	HoldLeases() error
}

// Dialect is the pieces of SQL in which the databases differ.
type Dialect struct {
	// Heads has the key, revision, last, state and server of each thing, as of its last commit.
	Heads string
	// Running has the leases of the servers that may be running.
	Running string
	// Served has the key and the server of at least each thing that a server runs.
	Served string
	// Size selects the bytes that the database takes.
	Size string
	// Numbers selects the numbers of the JSON array $1.
	Numbers string
	// Position is the function that finds its second argument in its first.
	Position string
	// MarkID selects a prefix that sorts below the ids from the mark on.
	MarkID string
	// Restamp moves the side rows of the key $1 to the end of their feeds.
	Restamp string
	// Feed selects and orders the side rows after the stamp $1, the key $2 and the number $3.
	Feed string
	// Remove deletes the key $1 from tables that only this database has.
	Remove []string
	// GuardNumbers, if set, is a statement that runs before a player is given a number.
	GuardNumbers string
}

// Store implements store.Store, but for Commit and Post.
type Store struct {
	db      Database
	dialect Dialect
}

// New reads nothing yet.
func New(db Database, dialect Dialect) *Store { return &Store{db: db, dialect: dialect} }

// list reads all rows. Columns says where in an item they go.
func list[T any](ctx context.Context, r Reader, query string, args []any, columns func(*T) []any) (items []T, err error) {
	var item T
	err = r.Each(ctx, query, args, columns(&item), func() error {
		items = append(items, item)
		return nil
	})
	return items, err
}

func alone[T any](column *T) []any { return []any{column} }

// numbers is the argument of Dialect.Numbers.
func numbers[N ~int64](list []N) []any {
	encoded, _ := json.Marshal(list) // numbers cannot fail
	return []any{string(encoded)}
}

// array scans a blob into an array's bytes. Checksums catch one of the wrong length.
type array []byte

// Scan implements sql.Scanner.
func (a array) Scan(value any) error {
	blob, _ := value.([]byte)
	clear(a)
	copy(a, blob)
	return nil
}

func into(bytes []byte) *array { return new(array(bytes)) }

// script is a transaction that does nothing more after its first error.
type script struct {
	tx  Tx
	err error
}

func (s *Store) transact(ctx context.Context, work func(*script)) error {
	return s.db.Transact(ctx, func(tx Tx) error {
		w := script{tx: tx}
		work(&w)
		return w.err
	})
}

// write runs one statement as a transaction of its own.
func (s *Store) write(ctx context.Context, query string, args ...any) error {
	return s.transact(ctx, func(w *script) { w.exec(query, args...) })
}

func (w *script) exec(query string, args ...any) (rows int64) {
	if w.err == nil {
		rows, w.err = w.tx.Exec(query, args...)
	}
	return rows
}

func (w *script) hold(key record.Key) {
	if w.err == nil {
		w.err = w.tx.Hold(key)
	}
}

// execAll runs statements that take the same one argument.
func (w *script) execAll(arg any, queries ...string) {
	for _, query := range queries {
		w.exec(query, arg)
	}
}

func (w *script) insert(key, query string, args ...any) (number int64) {
	if w.err == nil {
		number, w.err = w.tx.Insert(key, query, args...)
	}
	return number
}

// must runs a statement that has to find its row, and fails with otherwise if it does not.
func (w *script) must(otherwise error, query string, args ...any) {
	if w.exec(query, args...) == 0 && w.err == nil {
		w.err = otherwise
	}
}

// WriteEach stores a batch, undoing only the commits that conflict. Any other
// error abandons it, because the database may have ended the transaction by itself.
func WriteEach(tx Tx, batch []record.Commit) (conflicts []int, err error) {
	w := script{tx: tx}
	for i, commit := range batch {
		w.exec(`SAVEPOINT one`)
		if w.err == nil {
			w.err = tx.Write(commit)
		}
		if errors.Is(w.err, record.ErrConflict) {
			conflicts, w.err = append(conflicts, i), nil
			w.exec(`ROLLBACK TO one`)
		}
		w.exec(`RELEASE one`)
	}
	return conflicts, w.err
}

// ErrTooNew is why a database is left alone whose format is not known yet.
var ErrTooNew = errors.New("this database was written by a newer version of Tickless")

// TooNew is ErrTooNew with the numbers.
func TooNew(format, known int64) error {
	return fmt.Errorf("%w (its format is %d, and this one knows up to %d)", ErrTooNew, format, known)
}
