package memory

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"example.com/tickless/engine/record"
)

type rulingKey struct {
	kind    record.RulingKind
	subject string
}

// Ruling implements admin.Store.
func (s *Store) Ruling(_ context.Context, kind record.RulingKind, subject string) (record.Ruling, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return find(s.rulings, rulingKey{kind, subject})
}

// Rulings implements account.Store.
func (s *Store) Rulings(_ context.Context, kind record.RulingKind) ([]record.Ruling, error) {
	return s.rulingsWhere(func(r record.Ruling) bool { return r.Kind == kind }), nil
}

// DueRulings implements admin.Store.
func (s *Store) DueRulings(_ context.Context, now record.Millis) ([]record.Ruling, error) {
	due := s.rulingsWhere(func(r record.Ruling) bool {
		return r.Due > 0 && r.Due <= now && (r.Player == 0 || s.things[r.Player.Key()] != nil)
	})
	slices.SortStableFunc(due, func(a, b record.Ruling) int { return cmp.Compare(a.Due, b.Due) })
	return due, nil
}

func (s *Store) rulingsWhere(fits func(record.Ruling) bool) []record.Ruling {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := slices.SortedFunc(maps.Values(s.rulings), func(a, b record.Ruling) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Subject, b.Subject))
	})
	return slices.DeleteFunc(all, func(r record.Ruling) bool { return !fits(r) })
}

// ChangeRuling implements admin.Store.
func (s *Store) ChangeRuling(_ context.Context, c record.RulingChange) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changeRuling(c)
}

func (s *Store) changeRuling(c record.RulingChange) error {
	if !bytes.Equal(s.rulings[rulingKey{c.Kind, c.Subject}].Body, c.Was) {
		return record.ErrConflict
	}
	s.putRuling(c.Ruling)
	if c.Audit != nil {
		s.addAuditLine(*c.Audit)
	}
	return nil
}

func (s *Store) putRuling(r record.Ruling) {
	delete(s.rulings, rulingKey{r.Kind, r.Subject})
	if len(r.Body) > 0 {
		s.rulings[rulingKey{r.Kind, r.Subject}] = r
	}
}

// AddPlannedEra implements admin.Store.
func (s *Store) AddPlannedEra(_ context.Context, era record.Era, registry []byte, plan record.RulingChange) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if era.Number <= len(s.eras) {
		return record.ErrConflict
	}
	if err := s.changeRuling(plan); err != nil {
		return err
	}
	return s.addEra(era, registry, 0)
}
