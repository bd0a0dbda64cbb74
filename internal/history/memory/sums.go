package memory

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"example.com/tickless/engine/record"
)

// statistics is the part of the store that holds them.
type statistics struct {
	sums     map[record.SumKey][]byte
	profiles map[record.PlayerID][]byte
}

// Reports implements stats.Store.
func (s *Store) Reports(_ context.Context, limit int) (reports []record.Report, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range slices.Sorted(maps.Keys(s.sideRows)) {
		if len(reports) >= limit {
			break
		}
		for _, row := range s.sideRows[key] {
			if row.Topic == record.Reports {
				reports = append(reports, record.Report{Player: key.Player(), Number: row.Number, Body: row.Body, Profile: s.profiles[key.Player()]})
			}
		}
	}
	slices.SortFunc(reports, func(a, b record.Report) int {
		return cmp.Or(cmp.Compare(a.Player, b.Player), cmp.Compare(a.Number, b.Number))
	})
	return reports, nil
}

// CountReports implements stats.Store.
func (s *Store) CountReports(ctx context.Context) (int64, error) {
	reports, err := s.Reports(ctx, math.MaxInt)
	return int64(len(reports)), err
}

// Profile implements stats.Store.
func (s *Store) Profile(_ context.Context, player record.PlayerID) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return find(s.profiles, player)
}

// Profiles implements stats.Store.
func (s *Store) Profiles(_ context.Context, after record.PlayerID, limit int) (page []record.Profile, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, player := range slices.Sorted(maps.Keys(s.profiles)) {
		if player > after && len(page) < limit {
			page = append(page, record.Profile{Player: player, Body: s.profiles[player]})
		}
	}
	return page, nil
}

// Sums implements stats.Store.
func (s *Store) Sums(_ context.Context, from record.SumKey, through int64) (sums []record.Sum, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, body := range s.sums {
		if key.Section == from.Section && key.Part == from.Part && from.Number <= key.Number && key.Number <= through {
			sums = append(sums, record.Sum{SumKey: key, Body: body})
		}
	}
	slices.SortFunc(sums, func(a, b record.Sum) int { return cmp.Compare(a.Number, b.Number) })
	return sums, nil
}

// AddUp implements stats.Store.
func (s *Store) AddUp(_ context.Context, u record.Summing) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if fence, stored := s.sums[u.Fence.SumKey]; stored && !bytes.Equal(fence, u.Was) {
		return record.ErrConflict
	}
	for _, r := range u.Reports {
		s.put(r.Player.Key(), record.SideRow{Topic: record.Reports, Number: r.Number})
	}
	for _, sum := range append([]record.Sum{u.Fence}, u.Sums...) {
		putOrRemove(s.sums, sum.SumKey, sum.Body)
	}
	for _, p := range u.Profiles {
		putOrRemove(s.profiles, p.Player, p.Body)
	}
	return nil
}

// PutSums implements stats.Store.
func (s *Store) PutSums(_ context.Context, sums []record.Sum) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sum := range sums {
		putOrRemove(s.sums, sum.SumKey, sum.Body)
	}
	return nil
}

func putOrRemove[K comparable](rows map[K][]byte, key K, body []byte) {
	if len(body) == 0 {
		delete(rows, key)
	} else {
		rows[key] = bytes.Clone(body)
	}
}

// Size implements stats.Store. Nothing is on a disk.
func (*Store) Size(context.Context) (int64, error) { return 0, nil }

// CutOff implements admin.Store.
func (s *Store) CutOff(_ context.Context, since, before record.Millis) (players []record.PlayerID, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.ContainsFunc(s.leases, func(l record.ServerInfo) bool { return since <= l.Until && l.Until < before }) {
		return nil, nil
	}
	for key, t := range s.things {
		if key.Kind() == record.Players && t.Lease.Server != 0 && s.lease(t).Until < before {
			players = append(players, key.Player())
		}
	}
	slices.Sort(players)
	return players, nil
}
