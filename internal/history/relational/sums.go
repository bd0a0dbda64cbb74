package relational

import (
	"context"
	"fmt"
	"strings"

	"example.com/tickless/engine/record"
)

// Reports implements stats.Store.
func (s *Store) Reports(ctx context.Context, limit int) ([]record.Report, error) {
	return list(ctx, s.db, `SELECT key, number, side_rows.body, (SELECT body FROM profiles WHERE player = key) FROM side_rows
		WHERE key IN (SELECT key FROM side_rows WHERE topic = $1 ORDER BY stamp LIMIT $2) AND topic + 0 = $1 ORDER BY key, number`,
		[]any{record.Reports, limit}, func(r *record.Report) []any { return []any{&r.Player, &r.Number, &r.Body, &r.Profile} })
}

// CountReports implements stats.Store.
func (s *Store) CountReports(ctx context.Context) (n int64, err error) {
	err = s.db.One(ctx, `SELECT count(*) FROM side_rows WHERE topic = $1`, []any{record.Reports}, &n)
	return n, err
}

// Profile implements stats.Store.
func (s *Store) Profile(ctx context.Context, player record.PlayerID) (body []byte, err error) {
	err = s.db.One(ctx, `SELECT body FROM profiles WHERE player = $1`, []any{player}, &body)
	return body, err
}

// Profiles implements stats.Store.
func (s *Store) Profiles(ctx context.Context, after record.PlayerID, limit int) ([]record.Profile, error) {
	return list(ctx, s.db, `SELECT player, body FROM profiles WHERE player > $1 ORDER BY player LIMIT $2`,
		[]any{after, limit}, func(p *record.Profile) []any { return []any{&p.Player, &p.Body} })
}

// Sums implements stats.Store.
func (s *Store) Sums(ctx context.Context, from record.SumKey, through int64) ([]record.Sum, error) {
	return list(ctx, s.db, `SELECT section, part, number, body FROM sums WHERE section = $1 AND part = $2 AND number BETWEEN $3 AND $4 ORDER BY number`,
		[]any{from.Section, from.Part, from.Number, through}, func(r *record.Sum) []any { return []any{&r.Section, &r.Part, &r.Number, &r.Body} })
}

// AddUp implements stats.Store.
func (s *Store) AddUp(ctx context.Context, u record.Summing) error {
	return s.transact(ctx, func(w *script) {
		w.must(record.ErrConflict, `INSERT INTO sums VALUES ($1, $2, $3, $4) `+replaceSum+` WHERE sums.body = $5`,
			u.Fence.Section, u.Fence.Part, u.Fence.Number, u.Fence.Body, u.Was)
		for _, r := range u.Reports {
			w.exec(`DELETE FROM side_rows WHERE key = $1 AND topic + 0 = $2 AND number = $3`, r.Player, record.Reports, r.Number)
		}
		w.putSums(u.Sums)
		var profiles []any
		for _, p := range u.Profiles {
			if len(p.Body) == 0 {
				w.exec(`DELETE FROM profiles WHERE player = $1`, p.Player)
			} else {
				profiles = append(profiles, p.Player, p.Body)
			}
		}
		w.insertMany(`profiles`, 2, profiles, `ON CONFLICT (player) DO UPDATE SET body = excluded.body`)
	})
}

const replaceSum = `ON CONFLICT (section, part, number) DO UPDATE SET body = excluded.body`

// PutSums implements stats.Store.
func (s *Store) PutSums(ctx context.Context, sums []record.Sum) error {
	return s.transact(ctx, func(w *script) { w.putSums(sums) })
}

func (w *script) putSums(sums []record.Sum) {
	var values []any
	for _, sum := range sums {
		if len(sum.Body) == 0 {
			w.exec(`DELETE FROM sums WHERE section = $1 AND part = $2 AND number = $3`, sum.Section, sum.Part, sum.Number)
		} else {
			values = append(values, sum.Section, sum.Part, sum.Number, sum.Body)
		}
	}
	w.insertMany(`sums`, 4, values, replaceSum)
}

// rowsAtOnce share a statement, which on PostgreSQL is a round trip.
const rowsAtOnce = 16

// insertMany takes the values of one row after another. It uses statements of two sizes only, since each is prepared and kept.
func (w *script) insertMany(table string, columns int, values []any, onConflict string) {
	for _, rows := range []int{rowsAtOnce, 1} {
		tuples := make([]string, rows)
		for row := range tuples {
			places := make([]string, columns)
			for column := range places {
				places[column] = fmt.Sprint("$", 1+row*columns+column)
			}
			tuples[row] = "(" + strings.Join(places, ", ") + ")"
		}
		query := `INSERT INTO ` + table + ` VALUES ` + strings.Join(tuples, ", ") + ` ` + onConflict
		for ; len(values) >= rows*columns; values = values[rows*columns:] {
			w.exec(query, values[:rows*columns]...)
		}
	}
}

// putLastReport leaves that of a player who is being removed, if they have one.
func (w *script) putLastReport(player record.PlayerID, report []byte) {
	if report != nil {
		w.exec(`INSERT INTO side_rows (key, topic, number, body) VALUES ($1, $2, $3, $4) ON CONFLICT (key, topic, number) DO NOTHING`,
			player.Key(), record.Reports, record.LastReport, report)
	}
}

// Size implements stats.Store.
func (s *Store) Size(ctx context.Context) (bytes int64, err error) {
	err = s.db.One(ctx, s.dialect.Size, nil, &bytes)
	return bytes, err
}

// CutOff implements admin.Store. Only once a lease has ended does it look for players, which on PostgreSQL reads them all.
func (s *Store) CutOff(ctx context.Context, since, before record.Millis) ([]record.PlayerID, error) {
	var ended bool
	err := s.db.One(ctx, `SELECT EXISTS (SELECT 1 FROM leases WHERE until >= $1 AND until < $2)`, []any{since, before}, &ended)
	if err != nil || !ended {
		return nil, err
	}
	return list(ctx, s.db, `SELECT key FROM `+s.dialect.Served+` JOIN leases USING (server) WHERE server <> 0 AND key + 0 <= $1 AND until < $2 ORDER BY 1`,
		[]any{record.Players.Last(), before}, alone[record.PlayerID])
}
