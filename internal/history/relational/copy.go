package relational

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"strings"
)

// Table is one, as it is copied between databases.
type Table struct {
	Name    string
	Columns []string
	// Counted says that the first column's numbers come from a counter, and are never given out twice.
	Counted bool
	// kinds has a letter for each column: integer, text, flag, blob, or optional blob.
	kinds string
	// key is the number of columns that order the rows.
	key int
}

func table(name, columns, kinds string, key int, counted bool) Table {
	return Table{Name: name, Columns: strings.Fields(columns), Counted: counted, kinds: kinds, key: key}
}

// All is everything that a game has stored. States are as in Dialect.Heads, and side rows have no stamp.
var All = []Table{
	table("identity", "id generation moved_to", "tit", 1, false),
	table("players", "player created import", "iii", 1, true),
	table("states", "key revision last state server", "iiooi", 1, false),
	table("saves", "key save", "ib", 1, false),
	table("journal", "id key revision previous body", "biibb", 2, false),
	table("accounts", "player version name banned body", "iitfb", 1, false),
	table("handles", "handle player", "bi", 1, false),
	table("leases", "server renewed until admin", "iiit", 1, true),
	table("registries", "hash registry", "bb", 1, false),
	table("eras", "number hash since operator rewinds", "ibitf", 1, false),
	table("pruning", "mark", "i", 1, false),
	table("checkpoints", "key revision body", "iib", 1, false),
	table("notices", "number at key", "iii", 1, true),
	table("grants", "key player revision body content worth owed", "biiooof", 1, false),
	table("deeds", "number at operator action player detail", "iittit", 1, true),
	table("erasures", "player own version banned credentials", "ififo", 1, false),
	table("keys", "name scope hash created", "ttbi", 1, false),
	table("rulings", "kind subject player due body", "ttiib", 2, false),
	table("names", "player searchable", "it", 1, false),
	table("imports", "import open", "if", 1, true),
	table("origins", "key content player import", "bbii", 1, false),
	table("side_rows", "key topic number body", "iiio", 3, false),
	table("sums", "section part number body", "iiib", 3, false),
	table("profiles", "player body", "ib", 1, false),
}

// Snapshot is a database as of one moment.
type Snapshot interface {
	Reader
	Dialect() Dialect
	// Counter is the last number that a Counted table gave out.
	Counter(ctx context.Context, t Table) (int64, error)
}

// Target is a transaction that replaces a database, and reads what it has written.
type Target interface {
	Snapshot
	// Fill replaces a table's rows.
	Fill(ctx context.Context, t Table, rows iter.Seq2[[]any, error]) error
	SetCounter(ctx context.Context, t Table, last int64) error
}

// Copy fills every table, reads it back, and compares the two. Progress hears of each row.
func Copy(ctx context.Context, from Snapshot, to Target, progress func()) error {
	for _, t := range All {
		if err := t.copy(ctx, from, to, progress); err != nil {
			return fmt.Errorf("copy the table %s: %w", t.Name, err)
		}
	}
	return nil
}

func (t Table) copy(ctx context.Context, from Snapshot, to Target, progress func()) error {
	var read, written sum
	err := to.Fill(ctx, t, func(yield func([]any, error) bool) {
		stopped := false
		err := t.each(ctx, from, func(row []any) error {
			read.add(row)
			progress()
			if !yield(row, nil) {
				stopped = true
				return context.Canceled
			}
			return nil
		})
		if err != nil && !stopped {
			yield(nil, err)
		}
	})
	if err == nil {
		err = t.each(ctx, to, func(row []any) error { written.add(row); return nil })
	}
	if err == nil && (read.rows != written.rows || read.digest != written.digest) {
		err = fmt.Errorf("its %d rows read back as %d that differ", read.rows, written.rows)
	}
	if err != nil || !t.Counted {
		return err
	}
	last, err := from.Counter(ctx, t)
	if err != nil {
		return err
	}
	return to.SetCounter(ctx, t, last)
}

func (t Table) each(ctx context.Context, from Snapshot, visit func(row []any) error) error {
	source := t.Name
	if source == "states" {
		source = from.Dialect().Heads + " AS heads"
	}
	query := fmt.Sprintf(`SELECT %s FROM %s ORDER BY %s`, strings.Join(t.Columns, ", "), source, strings.Join(t.Columns[:t.key], ", "))
	cells, columns := make([]cell, len(t.kinds)), make([]any, len(t.kinds))
	for i := range cells {
		cells[i].kind, columns[i] = t.kinds[i], &cells[i]
	}
	return from.Each(ctx, query, nil, columns, func() error {
		row := make([]any, len(cells))
		for i := range cells {
			row[i] = cells[i].value
		}
		return visit(row)
	})
}

// cell reads a value into the one form that both databases take.
type cell struct {
	kind  byte
	value any
}

// Scan implements sql.Scanner.
func (c *cell) Scan(value any) error {
	blob, _ := value.([]byte)
	switch {
	case c.kind == 'f':
		c.value = value != false && value != int64(0)
	case c.kind == 't':
		c.value = Text(fmt.Sprint(value))
	case c.kind == 'b' || len(blob) > 0:
		c.value = append([]byte{}, blob...)
	case c.kind == 'o':
		c.value = nil
	default:
		c.value = value
	}
	return nil
}

// Text replaces what PostgreSQL cannot hold in a text column.
func Text(s string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", "\uFFFD"), "\uFFFD")
}

// sum is the digest of rows in their order.
type sum struct {
	rows   int64
	digest [sha256.Size]byte
	buffer []byte
}

func (s *sum) add(row []any) {
	s.buffer = append(s.buffer[:0], s.digest[:]...)
	for _, value := range row {
		if blob, ok := value.([]byte); ok {
			s.buffer = append(s.buffer, blob...)
		} else {
			s.buffer = fmt.Append(s.buffer, value)
		}
		s.buffer = binary.BigEndian.AppendUint32(s.buffer, uint32(len(s.buffer)))
	}
	s.rows, s.digest = s.rows+1, sha256.Sum256(s.buffer)
}
