package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/server/client"
)

// result is what players saw in one measurement.
type result struct {
	latencies []time.Duration
	// answered holds when each of the latencies ended, in Unix nanoseconds.
	answered []int64
	refused  int
	elapsed  time.Duration
	// cpu is the server's, or 0 where it cannot be read.
	cpu time.Duration
}

func (r result) rate() float64 { return float64(len(r.latencies)) / r.elapsed.Seconds() }

func (r result) percentile(p int) time.Duration {
	return r.latencies[(len(r.latencies)-1)*p/100].Round(time.Microsecond)
}

func (r result) cpuPerCommand() time.Duration {
	return (r.cpu / time.Duration(len(r.latencies))).Round(100 * time.Nanosecond)
}

func (o *options) measure(ctx context.Context, players int, flags ...string) (total result, err error) {
	server, err := o.start(ctx, flags...)
	if err != nil {
		return total, err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	conns, err := connect(ctx, server.Address, players)
	defer disconnect(conns)
	if err != nil {
		return total, err
	}
	before, _ := usageOf(server)
	playing, stop := context.WithTimeout(ctx, o.For)
	defer stop()
	total, err = o.load(playing, conns)
	after, _ := usageOf(server)
	total.cpu = after.cpu - before.cpu
	slices.Sort(total.latencies)
	return total, errors.Join(err, ctx.Err())
}

// load plays on every connection until ctx ends.
func (o *options) load(ctx context.Context, conns []client.Conn) (total result, err error) {
	var over atomic.Bool
	defer context.AfterFunc(ctx, func() { over.Store(true) })()
	results := make([]result, len(conns))
	start := time.Now()
	var group errgroup.Group
	for i, c := range conns {
		// A context that can end would cost a registration for each read and write.
		group.Go(func() error { return o.play(context.WithoutCancel(ctx), c, &over, &results[i]) })
	}
	err = group.Wait()
	total.elapsed = time.Since(start)
	for _, r := range results {
		total.latencies, total.answered = append(total.latencies, r.latencies...), append(total.answered, r.answered...)
		total.refused += r.refused
	}
	return total, err
}

// play keeps commands in flight until the end, and then waits for their answers.
func (o *options) play(ctx context.Context, c client.Conn, over *atomic.Bool, r *result) error {
	var answer bytes.Buffer
	sentAt := make([]time.Time, o.InFlight)
	now := time.Now()
	for sent := 0; ; {
		for ; sent-len(r.latencies) < o.InFlight && (sent == 0 || !over.Load()); sent++ {
			sentAt[sent%o.InFlight] = now
			if err := c.Send(ctx, client.Command(client.NewID(now.UnixMilli()), "act", o.Act)); err != nil {
				return err
			}
		}
		if sent == len(r.latencies) {
			return nil
		}
		if err := r.read(ctx, c, &answer); err != nil {
			return err
		}
		now = time.Now()
		r.latencies = append(r.latencies, now.Sub(sentAt[len(r.latencies)%o.InFlight]))
		if r.answered = append(r.answered, now.UnixNano()); o.Think > 0 {
			time.Sleep(rand.N(2 * o.Think))
			now = time.Now()
		}
	}
}

// read waits for an answer that was stored for the first time, and fails on any other error.
// It searches instead of parsing, since it shares its cores with the server.
func (r *result) read(ctx context.Context, c client.Conn, answer *bytes.Buffer) error {
	has := func(text string) bool { return bytes.Contains(answer.Bytes(), []byte(text)) }
	for {
		if err := receive(ctx, c, answer); err != nil {
			return err
		}
		stored := has(`"replayed":false`)
		switch {
		case stored && has(`"type":"ack"`):
			return nil
		case stored:
			r.refused++
			return nil
		case has(`"type":"error"`), has(`"type":"ack"`):
			return fmt.Errorf("the server answered %q", answer)
		}
	}
}

func receive(ctx context.Context, c client.Conn, message *bytes.Buffer) error {
	_, reader, err := c.Reader(ctx)
	if message.Reset(); err == nil {
		_, err = message.ReadFrom(reader)
	}
	return err
}
