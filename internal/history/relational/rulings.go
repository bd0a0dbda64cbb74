package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

func rulingColumns(r *record.Ruling) []any {
	return []any{&r.Kind, &r.Subject, &r.Player, &r.Due, &r.Body}
}

// Ruling implements admin.Store.
func (s *Store) Ruling(ctx context.Context, kind record.RulingKind, subject string) (r record.Ruling, err error) {
	err = s.db.One(ctx, `SELECT * FROM rulings WHERE kind = $1 AND subject = $2`, []any{kind, subject}, rulingColumns(&r)...)
	return r, err
}

// Rulings implements account.Store.
func (s *Store) Rulings(ctx context.Context, kind record.RulingKind) ([]record.Ruling, error) {
	return list(ctx, s.db, `SELECT * FROM rulings WHERE kind = $1 ORDER BY subject`, []any{kind}, rulingColumns)
}

// DueRulings implements admin.Store.
func (s *Store) DueRulings(ctx context.Context, now record.Millis) ([]record.Ruling, error) {
	return list(ctx, s.db, `SELECT * FROM rulings WHERE due > 0 AND due <= $1
		AND (player = 0 OR (SELECT count(*) FROM accounts WHERE accounts.player = rulings.player) > 0) ORDER BY due, kind, subject`, []any{now}, rulingColumns)
}

// ChangeRuling implements admin.Store.
func (s *Store) ChangeRuling(ctx context.Context, c record.RulingChange) error {
	return s.transact(ctx, func(w *script) { w.changeRuling(c) })
}

func (w *script) changeRuling(c record.RulingChange) {
	if len(c.Was) > 0 {
		w.must(record.ErrConflict, `DELETE FROM rulings WHERE kind = $1 AND subject = $2 AND body = $3`, c.Kind, c.Subject, c.Was)
	}
	w.addRuling(c.Ruling)
	w.addAuditLine(c.Audit)
}

func (w *script) putRuling(r *record.Ruling) {
	if r != nil {
		w.exec(`DELETE FROM rulings WHERE kind = $1 AND subject = $2`, r.Kind, r.Subject)
		w.addRuling(*r)
	}
}

func (w *script) addRuling(r record.Ruling) {
	if len(r.Body) > 0 {
		w.exec(`INSERT INTO rulings VALUES ($1, $2, $3, $4, $5)`, r.Kind, r.Subject, r.Player, r.Due, r.Body)
	}
}

// AddPlannedEra implements admin.Store.
func (s *Store) AddPlannedEra(ctx context.Context, era record.Era, registry []byte, plan record.RulingChange) error {
	return s.transact(ctx, func(w *script) {
		s.addEra(w, era, registry, 0)
		w.changeRuling(plan)
	})
}

// EachRuling visits them all.
func (s *Store) EachRuling(ctx context.Context, visit func(record.Ruling) error) error {
	return each(ctx, s.db, `SELECT * FROM rulings ORDER BY kind, subject`, rulingColumns, visit)
}

// PutRuling stores one as it is, or removes it.
func (s *Store) PutRuling(ctx context.Context, r record.Ruling) error {
	return s.transact(ctx, func(w *script) { w.putRuling(&r) })
}
