package stats

import (
	"context"
	"time"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/activity"
)

// Players says how many play, and how many come back.
type Players struct {
	Scope
	// Online is how many are connected now, to any server.
	Online int64        `json:"online"`
	Days   []PlayersDay `json:"days"`
}

// PlayersDay is one day's players.
type PlayersDay struct {
	Day    Date  `json:"day"`
	New    int64 `json:"new"`
	Active int64 `json:"active"`
	// MostOnline is the highest of the day's counts in Online.
	MostOnline int64 `json:"mostOnline"`
	// These count the day's newcomers who were active 1, 7 and 30 days later. Each is nil until that day has ended.
	Back1  *int64 `json:"back1,omitzero"`
	Back7  *int64 `json:"back7,omitzero"`
	Back30 *int64 `json:"back30,omitzero"`
}

// Online says how many players were connected at regular moments.
type Online struct {
	Scope
	// Counts has the number just before From, and then just before each moment that is Step seconds later.
	From   time.Time `json:"from"`
	Step   int64     `json:"step"`
	Counts []int64   `json:"counts"`
}

// lapse is how long after the last lease has ended nobody can be online, although no server has said so.
const lapse = 60_000

// attendance is the rows of the days of a period.
type attendance struct {
	days []dayRow
	// online has a count for the end of each step that is over.
	online    []int64
	onlineNow int64
}

func (r *reading) attendance() (a attendance, err error) {
	a.days = make([]dayRow, r.days())
	var online int64
	err = readRows(r.ctx, r.Statistics, record.SumKey{Section: sectionDays}, lastNumber, func(number int64, row *dayRow) {
		a.onlineNow += row.online.total()
		if day := activity.Day(number); day < r.first {
			online = a.onlineNow
		} else if day <= r.last {
			a.days[day-r.first] = *row
		}
	})
	if err != nil {
		return a, err
	}
	a.online = make([]int64, int64(len(a.days))*stepsPerDay)
	for i, day := range a.days {
		for _, change := range day.online {
			a.online[int64(i)*stepsPerDay+change.key] = change.players
		}
	}
	a.online = a.online[:max(0, min(int64(len(a.online)), (r.now-r.first.Start())/onlineStep))]
	servers, err := r.Store.Servers(r.ctx)
	var served record.Millis
	for _, server := range servers {
		served = max(served, server.Until)
	}
	for i, change := range a.online {
		online += change
		a.online[i] = online
		if r.first.Start()+int64(i+1)*onlineStep > served+lapse {
			a.online[i] = 0
		}
	}
	if r.now > served+lapse {
		a.onlineNow = 0
	}
	return a, err
}

// Players reads the players by day.
func (s *Statistics) Players(ctx context.Context, period Period) (*Players, error) {
	r, err := s.read(ctx, period)
	if err != nil {
		return nil, err
	}
	a, err := r.attendance()
	if err != nil {
		return nil, err
	}
	players := &Players{Scope: r.scope, Online: a.onlineNow, Days: make([]PlayersDay, len(a.days))}
	for i := range a.days {
		day, row := r.first+activity.Day(i), &a.days[i]
		var back [len(returnDays)]*int64
		for n, later := range returnDays {
			if day+later < r.today {
				back[n] = &row.back[n]
			}
		}
		players.Days[i] = PlayersDay{Day: Date(day), New: row.new, Active: row.active, Back1: back[0], Back7: back[1], Back30: back[2]}
	}
	for step, online := range a.online {
		day := &players.Days[int64(step)/stepsPerDay]
		day.MostOnline = max(day.MostOnline, online)
	}
	return players, nil
}

// Online reads the players online, every five minutes.
func (s *Statistics) Online(ctx context.Context, period Period) (*Online, error) {
	r, err := s.read(ctx, period)
	if err != nil {
		return nil, err
	}
	a, err := r.attendance()
	return &Online{Scope: r.scope, From: timeOf(r.first.Start() + onlineStep), Step: onlineStep / 1000, Counts: a.online}, err
}
