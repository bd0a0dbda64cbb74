package main

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/history/activity"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

// The rows of the statistics: what they cost players, and how soon an operator sees them.

// countingRow runs for longer than the other loads, since the differences are small.
func (b *bench) countingRow() error {
	wide, err := b.wideGame()
	if err != nil {
		return err
	}
	with, without, err := b.countClicks(contest{b.minerLoop, b.connections, b.pairs}, 0)
	if err != nil {
		return err
	}
	b.add(line{work: "clicks, with statistics", result: perSecond(with.rate), beside: "without " + perSecond(without.rate), score: atLeast(with.rate/without.rate, 0.97)})
	b.add(cpuBeside("CPU for each", with, without, 1.03))
	// A tick of this game costs more than a click, so both servers must get as many clicks to a tick.
	with, without, err = b.countClicks(contest{wide, max(b.connections/50, 1), (b.pairs + 3) / 4}, b.countingTurn()/3)
	if err != nil {
		return err
	}
	b.add(cpuBeside("CPU for a click among "+count(wideResources)+" resources that all flow", with, without, 1.03))
	with, without, err = b.withAndWithout(contest{b.minerLoop, b.connections, (b.pairs + 3) / 4}, func(server *client.Process, hellos []string, use func(round) error) error {
		return use(func() (int, error) {
			c, err := crowd.Connect(b.ctx, hellos, server.Address)
			if err == nil {
				c.Close()
			}
			return len(hellos), err
		})
	})
	if err == nil {
		b.add(cpuBeside("CPU for a visit without a command", with, without, 0))
	}
	return err
}

// contest is a game with so many players, on so many pairs of servers.
type contest struct {
	game           *rig.Game
	players, pairs int
}

func (b *bench) countingTurn() time.Duration { return min(b.For, time.Second/4) }

func (b *bench) countClicks(c contest, think time.Duration) (with, without throughput, err error) {
	load := crowd.Act(c.game.Act)
	load.Think = think
	return b.withAndWithout(c, func(server *client.Process, hellos []string, use func(round) error) error {
		players, err := crowd.Connect(b.ctx, hellos, server.Address)
		if err != nil {
			return err
		}
		defer players.Close()
		return use(func() (int, error) {
			result, _, err := rig.Play(b.ctx, players, load, b.countingTurn())
			return len(result.Answers), err
		})
	})
}

func cpuBeside(work string, with, without throughput, target float64) line {
	ours, theirs := with.cpu.Server, without.cpu.Server
	return line{work: work, result: durationText(ours), beside: "without " + durationText(theirs), score: atMost(ours.Seconds()/theirs.Seconds(), target)}
}

// round does some work on a server, and says how many pieces.
type round func() (int, error)

// roundSetup prepares a round for some players, and clears up when use returns.
type roundSetup func(server *client.Process, hellos []string, use func(round) error) error

// withAndWithout takes turns on two servers, of which one keeps no statistics. Two processes of one
// program differ by as much as the statistics cost, so it returns the means over several new pairs.
func (b *bench) withAndWithout(c contest, setUp roundSetup) (with, without throughput, err error) {
	means, flags := [2]*throughput{&with, &without}, [2][]string{nil, {"--uncounted"}}
	for pair := 0; pair < c.pairs && err == nil; pair++ {
		first, second := pair%2, 1-pair%2
		err = b.meterRounds(c, setUp, flags[first], means[first], func(one func() error) error {
			return b.meterRounds(c, setUp, flags[second], means[second], func(other func() error) (err error) {
				for spent := time.Duration(0); spent < 2*b.For && err == nil; spent += 4 * b.countingTurn() {
					err = errors.Join(one(), other(), other(), one())
				}
				return err
			})
		})
	}
	return with, without, err
}

// meterRounds counts all the server's CPU, also that between its rounds and until no report waits.
func (b *bench) meterRounds(c contest, setUp roundSetup, flags []string, mean *throughput, take func(turn func() error) error) error {
	site := b.rig.Site(c.game)
	return b.serve(site, func(server *client.Process) error {
		call, err := b.connectAdmin(site, server)
		if err != nil {
			return err
		}
		hellos, err := rig.Guests(b.ctx, server.Address, c.players, client.Hello)
		if err != nil {
			return err
		}
		return setUp(server, hellos, func(run round) error {
			if _, err := run(); err != nil {
				return err
			}
			pieces, took, spent := 0, time.Duration(0), rig.Meter(server.Process)
			err := take(func() error {
				start := time.Now()
				n, err := run()
				pieces, took = pieces+n, took+time.Since(start)
				return err
			})
			for answer := []byte(nil); err == nil && !bytes.Contains(answer, []byte(`"waiting":0,`)); {
				answer, err = call(http.MethodGet, "/v1/stats/health", "")
			}
			mean.rate += float64(pieces) / took.Seconds() / float64(c.pairs)
			mean.cpu.Server += spent().Server / time.Duration(max(pieces, 1)*c.pairs)
			return err
		})
	}, flags...)
}

const (
	wideResources, wideMilestones = 2000, 500
	screenDays                    = 365
)

// wideGame produces each of its resources at every tick.
func (b *bench) wideGame() (*rig.Game, error) {
	return once(b, "wide", func() (*rig.Game, error) {
		var cue strings.Builder
		cue.WriteString("package game\nid: \"wide\", name: \"Wide\"\nactions: tap: gain: r0: 1\ngenerators: mill: start: 1\n")
		for i := range wideResources {
			fmt.Fprintf(&cue, "resources: r%[1]d: {}\ngenerators: mill: produces: r%[1]d: 1\n", i)
		}
		for i := range wideMilestones {
			fmt.Fprintf(&cue, "upgrades: m%d: cost: r0: 1\n", i)
		}
		compiled := compile.Text(cue.String())
		if err := compiled.Err(); err != nil {
			return nil, err
		}
		return b.rig.Game(compiled.Game.Encode(), "")
	})
}

func (b *bench) screensRow() error {
	game, err := b.wideGame()
	if err != nil {
		return err
	}
	site, players := b.rig.Site(game), 10*b.players
	if err := b.addNumbers(site, players); err != nil {
		return err
	}
	if err := b.addYearOfPlay(site, players); err != nil {
		return err
	}
	return b.serve(site, func(server *client.Process) error {
		call, err := b.connectAdmin(site, server)
		if err != nil {
			return err
		}
		for _, days := range []int{30, screenDays} {
			for _, screen := range [][]string{
				{"activity", fmt.Sprint("players?days=", days+31), "online?days=7", "health?days=2"},
				{"progress", "progress"},
				{"economy", fmt.Sprint("economy?days=", days), fmt.Sprint("flows?id=r7&days=", days)},
				{"health", fmt.Sprint("health?days=", days)},
			} {
				if err := b.timeScreen(call, fmt.Sprintf("%s, %s players, %d days", screen[0], count(players), days), screen[1:]); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// timeScreen makes a screen's calls one after another, after the status that the console asks for first. It keeps the slowest of three tries.
func (b *bench) timeScreen(call adminCall, work string, readings []string) error {
	var slowest time.Duration
	for range 3 {
		start := time.Now()
		_, err := call(http.MethodGet, "/v1/status", "")
		for i := 0; i < len(readings) && err == nil; i++ {
			_, err = call(http.MethodGet, "/v1/stats/"+readings[i], "")
		}
		if err != nil {
			return err
		}
		slowest = max(slowest, time.Since(start))
	}
	b.add(line{work: work, result: durationText(slowest), beside: "a second", score: atMost(slowest.Seconds(), 1)})
	return nil
}

// addNumbers adds players who have a number and no save. No screen reads a save, and an import of so many would take minutes.
func (b *bench) addNumbers(site *rig.Site, players int) error {
	if err := b.serve(site, func(*client.Process) error { return nil }); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", site.DB)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(b.ctx, `WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
		INSERT INTO players (created) SELECT 0 FROM numbers; INSERT INTO states (key, revision) SELECT player, 1 FROM players`, players)
	return errors.Join(err, db.Close())
}

// addYearOfPlay gives each player a report of a whole life, and has the statistics add those up.
func (b *bench) addYearOfPlay(site *rig.Site, players int) (err error) {
	store, err := sqlite.Open(b.ctx, site.DB)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	statistics := admin.New(admin.Config{Store: store}).Statistics(nil)
	random, now := rand.New(rand.NewPCG(1, 1)), time.Now().UnixMilli()
	var postings []record.Posting
	var lastDay activity.Day
	for i := 0; i < players && err == nil; i++ {
		began := now - int64(players-i)*screenDays*activity.DayLength/int64(players)
		facts := lifeOfAPlayer(random, began, now)
		if activity.DayOf(began) != lastDay {
			facts, lastDay = append(facts, allFlows(random, began)), activity.DayOf(began)
		}
		row := record.SideRow{Topic: record.Reports, Number: 1, Body: activity.Write(facts...)}
		postings = append(postings, record.Posting{Key: record.PlayerID(i + 1).Key(), Revision: 1, SideRow: row})
		if len(postings) == connectedAtOnce || i == players-1 {
			err = errors.Join(store.Post(b.ctx, postings), statistics.AddUp(b.ctx, func() bool { return b.ctx.Err() == nil }))
			postings = nil
		}
	}
	return err
}

func lifeOfAPlayer(random *rand.Rand, began, now record.Millis) []activity.Fact {
	facts := []activity.Fact{{Kind: activity.Began, At: began, Era: 1}}
	milestone, loyalty := 0, random.Float64()
	for at := began; at < now; at += (1 + random.Int64N(3)) * activity.DayLength {
		facts = append(facts, activity.Fact{Kind: activity.Acted, At: at}, activity.Fact{Kind: activity.Arrived, At: at})
		for end := min(milestone+random.IntN(12), wideMilestones); milestone < end; milestone++ {
			facts = append(facts, activity.Fact{Kind: activity.Reached, At: at + random.Int64N(600_000), Era: 1, ID: fmt.Sprint("m", milestone)})
		}
		facts = append(facts, activity.Fact{Kind: activity.Departed, At: at + 600_000})
		if random.Float64() > loyalty*0.98 {
			break
		}
	}
	return facts
}

// allFlows gives every resource two sources and two sinks, of 34 digits.
func allFlows(random *rand.Rand, at record.Millis) activity.Fact {
	fact := activity.Fact{Kind: activity.Moved, At: at, Era: 1}
	for i := range wideResources {
		for cause, sign := range map[string]int64{"production": 1, "action": 1, "purchase": -1, "reset": -1} {
			amount := decimal.New(sign*(1+random.Int64N(1e17)), int64(i)).Mul(decimal.FromInt(1 + random.Int64N(1e17)))
			fact.Flows = append(fact.Flows, activity.Flow{Quantity: fmt.Sprint("r", i), Cause: cause, Amount: amount})
		}
	}
	return fact
}
