package relational

import (
	"context"
	"time"

	"example.com/tickless/engine/record"
)

// visible leaves out the players of an import that has not finished.
const visible = ` import NOT IN (SELECT import FROM imports) `

const playerColumns = `SELECT heads.revision, last, state, save, scores.body, server, coalesce(renewed, 0), coalesce(until, 0)`

func (s *Store) fromPlayers() string {
	return ` FROM ` + s.dialect.Heads + ` AS heads LEFT JOIN saves USING (player) LEFT JOIN scores USING (player) LEFT JOIN leases USING (server) `
}

func intoPlayer(p *record.Player) []any {
	return []any{&p.Revision, into(p.Last[:]), &p.State, &p.Save, &p.Scores, &p.Lease.Server, &p.Lease.Renewed, &p.Lease.Until}
}

// Load implements journal.Store.
func (s *Store) Load(ctx context.Context, player record.PlayerID) (p record.Player, err error) {
	err = s.db.One(ctx, playerColumns+s.fromPlayers()+`WHERE player = $1 AND`+visible, []any{player}, intoPlayer(&p)...)
	return p, err
}

// Kept implements audit.Store.
func (s *Store) Kept(ctx context.Context, from, through record.PlayerID) ([]record.Kept, error) {
	return list(ctx, s.db, playerColumns+`, player, coalesce(checkpoints.revision, 0), checkpoints.body`+s.fromPlayers()+
		`LEFT JOIN checkpoints USING (player) WHERE player BETWEEN $1 AND $2 AND`+visible+`ORDER BY player`, []any{from, through},
		func(k *record.Kept) []any {
			return append(intoPlayer(&k.Player), &k.Checkpoint.Player, &k.Checkpoint.Revision, &k.Checkpoint.Body)
		})
}

// Revisions implements host.Store.
func (s *Store) Revisions(ctx context.Context, players []record.PlayerID) (map[record.PlayerID]int64, error) {
	var player record.PlayerID
	var revision int64
	revisions := make(map[record.PlayerID]int64, len(players))
	among, args := s.dialect.Numbers, numbers(players)
	if len(players) == 1 {
		among, args = `$1`, []any{players[0]} // Each sync asks this, and a list would be planned anew every time.
	}
	err := s.db.Each(ctx, `SELECT player, revision FROM `+s.dialect.Heads+` AS heads WHERE player IN (`+among+`)`,
		args, []any{&player, &revision}, func() error {
			revisions[player] = revision
			return nil
		})
	return revisions, err
}

// Receipt implements host.Store.
func (s *Store) Receipt(ctx context.Context, player record.PlayerID, id record.ID) (record.Entry, error) {
	e, mark := record.Entry{ID: id}, record.Millis(0)
	err := s.db.One(ctx, `SELECT mark, coalesce(revision, 0), previous, body
		FROM pruning LEFT JOIN journal ON id = $1 AND player = $2`, []any{id[:], player},
		&mark, &e.Revision, into(e.Previous[:]), &e.Body)
	switch {
	case err != nil:
		return record.Entry{}, err
	case id.Time() < mark:
		return record.Entry{}, record.ErrExpired
	case e.Revision == 0:
		return record.Entry{}, record.ErrNotFound
	}
	return e, nil
}

// Players implements audit.Store.
func (s *Store) Players(ctx context.Context, after record.PlayerID, limit int) ([]record.PlayerID, error) {
	return list(ctx, s.db, `SELECT player FROM players WHERE player > $1 AND`+visible+`ORDER BY player LIMIT $2`,
		[]any{after, limit}, alone[record.PlayerID])
}

// CountPlayers implements audit.Store.
func (s *Store) CountPlayers(ctx context.Context) (n int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute) // Unlike any other read, it visits a whole table.
	defer cancel()
	err = s.db.One(ctx, `SELECT count(*) FROM players WHERE player > 0 AND`+visible, nil, &n)
	return n, err
}

// Scores implements ranking.Store.
func (s *Store) Scores(ctx context.Context, after record.ScoresCursor, limit int) ([]record.Scores, error) {
	return list(ctx, s.db, `SELECT stamp, player, coalesce(name, ''), CASE WHEN banned THEN NULL ELSE scores.body END
		FROM scores LEFT JOIN accounts USING (player) WHERE `+s.dialect.Feed+` LIMIT $3`, []any{after.Stamp, after.Player, limit},
		func(r *record.Scores) []any { return []any{&r.Stamp, &r.Player, &r.Name, &r.Body} })
}
