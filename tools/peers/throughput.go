package main

import (
	"fmt"
	"time"

	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

// throughput is how fast a server, or a peer, answered.
type throughput struct {
	rate     float64
	p50, p99 time.Duration
	cpu      rig.Spent
}

func throughputOf(r crowd.Result, cpu rig.Spent) throughput {
	return throughput{r.Rate(), r.Percentile(50), r.Percentile(99), cpu}
}

func (p throughput) line(work string) line {
	return line{work: work, result: fmt.Sprintf("%s, p99 %s", perSecond(p.rate), durationText(p.p99)), cpu: p.cpu}
}

// against sets a throughput beside another, with the least ratio that is wanted, or 0.
func (l line) against(name string, ours, theirs throughput, target float64) line {
	l.beside, l.score = name+" "+perSecond(theirs.rate), atLeast(ours.rate/theirs.rate, target)
	return l
}

// runner keeps up a load for a time.
type runner func(length time.Duration) (throughput, error)

// loadSetup sets up a runner, hands it to measure, and clears up when that returns.
type loadSetup func(measure func(runner) error) error

func (b *bench) warmUp() time.Duration { return b.For / 5 }

func (b *bench) measureAlone(e loadSetup) (p throughput, err error) {
	err = e(func(run runner) (err error) {
		_, err = run(b.warmUp())
		if err == nil {
			p, err = run(b.For)
		}
		return err
	})
	return p, err
}

// measureInterleaved runs two loads in turns of about a second, so that a slow spell of
// the machine affects both. It returns the means of their turns.
func (b *bench) measureInterleaved(ours, theirs loadSetup) (our, their throughput, err error) {
	turns := max(1, b.For/time.Second)
	take := func(run runner, mean *throughput, warm bool) error {
		if !warm {
			_, err := run(b.warmUp())
			return err
		}
		p, err := run(b.For / turns)
		mean.rate, mean.p50, mean.p99 = mean.rate+p.rate/float64(turns), mean.p50+p.p50/turns, mean.p99+p.p99/turns
		mean.cpu = rig.Spent{Server: mean.cpu.Server + p.cpu.Server/turns, Client: mean.cpu.Client + p.cpu.Client/turns}
		return err
	}
	err = ours(func(runOurs runner) error {
		return theirs(func(runTheirs runner) (err error) {
			for turn := 0; turn <= int(turns) && err == nil; turn++ {
				err = take(runTheirs, &their, turn > 0)
				if err == nil {
					err = take(runOurs, &our, turn > 0)
				}
			}
			return err
		})
	})
	return our, their, err
}
