package stats

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// StoppedAfter is how many whole days without activity make a player count as stopped.
const StoppedAfter = 7

// Progress says where players get to, and where they stop.
type Progress struct {
	Scope
	// Version is that under which these players began, or 0 for any.
	Version int `json:"version"`
	// Players counts them, and Stopped those who stopped before any milestone.
	Players int64 `json:"players"`
	Stopped int64 `json:"stopped"`
	// Milestones come in falling order of Reached, and then by their median time.
	Milestones []Milestone `json:"milestones"`
	// Bots names the runs of a simulation that has been laid beside it.
	Bots []Bot `json:"bots"`
	game string
}

// Milestone is an achievement, an upgrade or a reset.
type Milestone struct {
	Entry
	Reached int64 `json:"reached"`
	// Stopped counts the players who stopped with this as the last that they had reached.
	Stopped int64 `json:"stopped"`
	// Seconds is how long those who reached it took. It is nil if nobody has.
	Seconds *Spread `json:"seconds,omitzero"`
	// Bots has the seconds that each of Progress.Bots took, or nil where it did not get there.
	Bots []*float64 `json:"bots,omitempty"`
}

// Spread holds the times within which 10%, 25%, half, 75% and 90% of some players got somewhere.
type Spread struct {
	P10    int64 `json:"p10"`
	P25    int64 `json:"p25"`
	Median int64 `json:"median"`
	P75    int64 `json:"p75"`
	P90    int64 `json:"p90"`
}

func spreadOf(times counts) *Spread {
	if len(times) == 0 {
		return nil
	}
	total := times.total()
	within := func(percent int64) int64 {
		var players int64
		for _, n := range times {
			players += n.players
			if players*100 >= total*percent {
				return n.key
			}
		}
		return 0
	}
	return &Spread{within(10), within(25), within(50), within(75), within(90)}
}

// Progress reads that of the players who began under a version of the content, or of all for 0.
func (s *Statistics) Progress(ctx context.Context, version int) (*Progress, error) {
	r, err := s.read(ctx, Period{})
	if err != nil {
		return nil, err
	}
	if newest := len(r.scope.Versions); version < 0 || version > newest {
		return nil, BadRequest{fmt.Errorf("version: the content has had the versions 1 to %d", newest)}
	}
	game, entries, err := r.entries((*registry.Entry).IsMilestone)
	if err != nil {
		return nil, err
	}
	byNumber, known, err := r.milestones(int64(version))
	if err != nil {
		return nil, err
	}
	progress := &Progress{Scope: r.scope, Version: version, Players: byNumber[start].Reached, Stopped: byNumber[start].Stopped, game: game.ID}
	for _, entry := range entries {
		if number := known.find(entry.origin); number != 0 {
			byNumber[number].Entry = entry
		} else {
			progress.Milestones = append(progress.Milestones, Milestone{Entry: entry})
		}
	}
	for _, m := range byNumber[start+1:] {
		if m.Kind != removedKind || m.Reached > 0 {
			progress.Milestones = append(progress.Milestones, m)
		}
	}
	slices.SortStableFunc(progress.Milestones, func(a, b Milestone) int {
		never := &Spread{Median: math.MaxInt64}
		return cmp.Or(cmp.Compare(b.Reached, a.Reached), cmp.Compare(cmp.Or(a.Seconds, never).Median, cmp.Or(b.Seconds, never).Median))
	})
	return progress, nil
}

// milestones returns a group's figures for the start and all that anybody has reached, as if the content had none of them.
func (r *reading) milestones(group int64) (byNumber []Milestone, known *milestones, err error) {
	known, err = readRow[milestones](r.ctx, r.Statistics, record.SumKey{Section: sectionMilestones})
	if err != nil {
		return nil, nil, err
	}
	byNumber = make([]Milestone, 1+len(known.origins))
	for i, origin := range known.origins {
		byNumber[1+i].Entry = removed(origin)
	}
	last := int64(len(known.origins))
	err = readRows(r.ctx, r.Statistics, record.SumKey{Section: sectionTimes, Part: group}, last, func(number int64, times *counts) {
		byNumber[number].Reached, byNumber[number].Seconds = times.total(), spreadOf(*times)
	})
	if err != nil {
		return nil, nil, err
	}
	err = readRows(r.ctx, r.Statistics, record.SumKey{Section: sectionStops, Part: group}, int64(r.today-StoppedAfter-1), func(_ int64, stops *counts) {
		for _, stop := range *stops {
			if stop.key <= last {
				byNumber[stop.key].Stopped += stop.players
			}
		}
	})
	return byNumber, known, err
}
