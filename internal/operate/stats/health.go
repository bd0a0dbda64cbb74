package stats

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/unpack"
)

const (
	// NoteEvery is how often a server should call NoteServer.
	NoteEvery = 30 * time.Second
	// A server is silent once it has missed two notes, and forgotten after a day.
	silentAfter, forgottenAfter = 3 * NoteEvery, 24 * time.Hour
)

// Health is what an operator should look at before players complain.
type Health struct {
	Scope
	// Faults are those of the period, the most frequent first.
	Faults []Fault `json:"faults"`
	// Stranded counts the players who have met a migration that faulted for them, and are still on older content.
	Stranded int64 `json:"stranded"`
	// LastBackup is the zero time if none is known.
	LastBackup    time.Time `json:"lastBackup,omitzero"`
	DatabaseBytes int64     `json:"databaseBytes"`
	// Servers are those that have run within a day and have not shut down, oldest first.
	Servers []Server `json:"servers"`
}

// Fault is a part of a formula that has faulted.
type Fault struct {
	Path    string `json:"path"`
	Formula string `json:"formula"`
	Part    string `json:"part"`
	Count   int64  `json:"count"`
	First   Date   `json:"first"`
	Last    Date   `json:"last"`
}

// Server is a run of a server, as it last described itself.
type Server struct {
	Number record.ServerID `json:"number"`
	Seen   time.Time       `json:"seen"`
	// Silent says that it has crashed, hangs, or cannot write.
	Silent bool `json:"silent"`
	Gauges
}

// Gauges are what a server measures of itself.
type Gauges struct {
	Connections int64 `json:"connections"`
	// FreeBytes is the room on the database's disk, or -1 if the server cannot see that.
	FreeBytes int64 `json:"freeBytes"`
	// CommitMicros is the mean time of the transactions that stored players' commits since the last note.
	CommitMicros         int64 `json:"commitMicros"`
	LeaderboardLagMillis int64 `json:"leaderboardLagMillis"`
	ClockDoubtMillis     int64 `json:"clockDoubtMillis"`
	// These count from the server's start, as its metrics do.
	StoreFailures int64 `json:"storeFailures"`
	Panics        int64 `json:"panics"`
	Lockouts      int64 `json:"lockouts"`
	Overruns      int64 `json:"overruns"`
	Unpruned      int64 `json:"unpruned"`
}

type serverRow struct {
	seen record.Millis
	Gauges
}

func (s *serverRow) fields(c *unpack.Codec) {
	c.Ints(&s.seen, &s.Connections, &s.FreeBytes, &s.CommitMicros, &s.LeaderboardLagMillis, &s.ClockDoubtMillis,
		&s.StoreFailures, &s.Panics, &s.Lockouts, &s.Overruns, &s.Unpruned)
}

type backupRow struct{ at record.Millis }

func (b *backupRow) fields(c *unpack.Codec) { c.Ints(&b.at) }

func serverKey(server record.ServerID) record.SumKey {
	return record.SumKey{Section: sectionServers, Number: int64(server)}
}

// NoteServer stores a server's gauges, and removes those of servers that are gone.
func (s *Statistics) NoteServer(ctx context.Context, server record.ServerID, gauges Gauges) error {
	own := serverRow{s.Clock().UnixMilli(), gauges}
	sums := []record.Sum{{SumKey: serverKey(server), Body: unpack.Seal(nil, own.fields)}}
	err := readRows(ctx, s, serverKey(0), lastNumber, func(number int64, other *serverRow) {
		if number != int64(server) && own.seen-other.seen > forgottenAfter.Milliseconds() {
			sums = append(sums, record.Sum{SumKey: serverKey(record.ServerID(number))})
		}
	})
	if err != nil {
		return err
	}
	return s.Store.PutSums(ctx, sums)
}

// NoteShutdown removes a server's gauges, so that it is not taken for one that has crashed.
func (s *Statistics) NoteShutdown(ctx context.Context, server record.ServerID) error {
	return s.Store.PutSums(ctx, []record.Sum{{SumKey: serverKey(server)}})
}

// ForgetServers removes the gauges of all servers. Those that ran as a backup was made would otherwise seem to have crashed once it is restored.
func ForgetServers(ctx context.Context, of Store) error {
	servers, err := of.Sums(ctx, serverKey(0), lastNumber)
	if err != nil {
		return err
	}
	for i := range servers {
		servers[i].Body = nil
	}
	return of.PutSums(ctx, servers)
}

// NoteBackup stores when a backup of a store was made.
func NoteBackup(ctx context.Context, of Store, at time.Time) error {
	row := backupRow{at.UnixMilli()}
	return of.PutSums(ctx, []record.Sum{{SumKey: record.SumKey{Section: sectionBackup}, Body: unpack.Seal(nil, row.fields)}})
}

// CarryLastBackup gives a restored store the latest of a time, its own last backup and those of other stores.
func CarryLastBackup(ctx context.Context, to Store, latest record.Millis, others []Store) error {
	for _, of := range append(others, to) {
		sums, err := of.Sums(ctx, record.SumKey{Section: sectionBackup}, 0)
		if err != nil {
			return err
		}
		if row := new(backupRow); len(sums) > 0 && unpack.Open(sums[0].Body, row.fields) {
			latest = max(latest, row.at)
		}
	}
	if latest == 0 {
		return nil
	}
	return NoteBackup(ctx, to, timeOf(latest))
}

// profilesAtOnce bounds the memory of a search through all profiles.
const profilesAtOnce = 2000

// Stranded lists the players whom Health counts as stranded. It reads no profile if there are none.
func (s *Statistics) Stranded(ctx context.Context) (players []record.PlayerID, err error) {
	r, err := s.read(ctx, Period{})
	if err != nil {
		return nil, err
	}
	for after := record.PlayerID(0); int64(len(players)) < r.head.stranded; {
		page, err := s.Store.Profiles(ctx, after, profilesAtOnce)
		if err != nil || len(page) == 0 {
			return players, err
		}
		for _, stored := range page {
			if p := new(profile); unpack.Open(stored.Body, p.fields) && p.stranded {
				players = append(players, stored.Player)
			}
			after = stored.Player
		}
	}
	return players, nil
}

// Health reads it as of now, with the faults of a period.
func (s *Statistics) Health(ctx context.Context, period Period) (*Health, error) {
	r, err := s.read(ctx, period)
	if err != nil {
		return nil, err
	}
	h := &Health{Scope: r.scope, Stranded: r.head.stranded}
	h.Faults, err = r.faults()
	if err != nil {
		return nil, err
	}
	err = readRows(ctx, s, record.SumKey{Section: sectionBackup}, 0, func(_ int64, backup *backupRow) { h.LastBackup = timeOf(backup.at) })
	if err != nil {
		return nil, err
	}
	err = readRows(ctx, s, serverKey(0), lastNumber, func(number int64, server *serverRow) {
		if ago := r.scope.Now.Sub(timeOf(server.seen)); ago <= forgottenAfter {
			h.Servers = append(h.Servers, Server{record.ServerID(number), timeOf(server.seen), ago > silentAfter, server.Gauges})
		}
	})
	if err != nil {
		return nil, err
	}
	h.DatabaseBytes, err = s.Store.Size(ctx)
	return h, err
}

func (r *reading) faults() (all []Fault, err error) {
	places := map[[3]string]int{}
	err = readRows(r.ctx, r.Statistics, r.firstRow(sectionFaults, 0), int64(r.last), func(day int64, faults *faultCounts) {
		for _, f := range *faults {
			key := [3]string{f.Path, f.Formula, f.Part}
			if _, known := places[key]; !known {
				places[key] = len(all)
				all = append(all, Fault{Path: f.Path, Formula: f.Formula, Part: f.Part, First: Date(day)})
			}
			all[places[key]].Count += f.Count
			all[places[key]].Last = Date(day)
		}
	})
	slices.SortStableFunc(all, func(a, b Fault) int { return cmp.Compare(b.Count, a.Count) })
	return all, err
}
