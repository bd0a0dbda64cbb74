package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/server/client"
)

// result is what players saw in one measurement.
type result struct {
	latencies []time.Duration
	refused   int
	elapsed   time.Duration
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
	defer context.AfterFunc(ctx, func() { disconnect(conns) })()
	results := make([]result, players)
	before, _ := usageOf(server)
	start := time.Now()
	var group errgroup.Group
	for i, c := range conns {
		// A context that can end would cost a registration for each read and write.
		group.Go(func() error { return o.play(context.WithoutCancel(ctx), c, start.Add(o.For), &results[i]) })
	}
	err = group.Wait()
	total.elapsed = time.Since(start)
	after, _ := usageOf(server)
	total.cpu = after.cpu - before.cpu
	for _, r := range results {
		total.latencies, total.refused = append(total.latencies, r.latencies...), total.refused+r.refused
	}
	slices.Sort(total.latencies)
	return total, err
}

// play keeps commands in flight until the end, and then waits for their answers.
func (o *options) play(ctx context.Context, c client.Conn, end time.Time, r *result) error {
	var answer bytes.Buffer
	sentAt := make([]time.Time, o.InFlight)
	now := time.Now()
	for sent := 0; ; {
		for ; sent-len(r.latencies) < o.InFlight && (sent == 0 || now.Before(end)); sent++ {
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
	}
}

// read waits for an answer that was stored for the first time, and fails on any other error.
// It searches instead of parsing, since it shares its cores with the server.
func (r *result) read(ctx context.Context, c client.Conn, answer *bytes.Buffer) error {
	has := func(text string) bool { return bytes.Contains(answer.Bytes(), []byte(text)) }
	for {
		_, reader, err := c.Reader(ctx)
		if err != nil {
			return err
		}
		answer.Reset()
		if _, err := answer.ReadFrom(reader); err != nil {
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
