package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

// floodOptions are for measuring well-behaved players beside others who flood, under the default limits.
type floodOptions struct {
	Flood      []string          `enum:"commands,sync,detail,hellos,strangers,stalls,junk,pings,requests,mixed" help:"Measure well-behaved players under these floods instead: ${enum}."`
	Flooders   int               `default:"100" help:"How many players flood."`
	Players    int               `default:"50" help:"How many play beside them, each with ten clicks and one detail a second."`
	FloodAct   string            `help:"The action of a flood of commands, if it is not that of --act."`
	Holding    map[string]string `placeholder:"ID=AMOUNT;…" help:"What each player of a flood starts with."`
	OneAddress bool              `help:"Put all players of a flood behind one address. Otherwise each has their own."`
}

const (
	clickEvery = 100 * time.Millisecond
	lookEvery  = time.Second
	// onset is the start of a flood, during which the flooders have not yet used up their rate limits.
	onset = time.Second
	// floodTarget is the most that a flood should multiply the others' p99 by, its onset included.
	floodTarget = 3

	floodRow = "%-10v %9v %9v %6v %9v %6v %10v %12v %10v %5v %8v  %v\n"
)

// floodRun is one flood of one server.
type floodRun struct {
	bench
	server *client.Process
	// screenful is the `detail` message for one screen of entries.
	screenful string
	// volleys holds what a flooder writes again and again, by the kind of flood.
	volleys                       map[string][]byte
	answered, limited, overloaded atomic.Int64
}

func (o *options) measureFloods(ctx context.Context, out io.Writer) error {
	_, err := fmt.Fprintf(out, floodRow, "flood", "calm p99", "flood p99", "x", "after 1 s", "x", "answers/s", "rate_limited", "overloaded", "cores", "peak MiB", "target")
	for i := 0; i < len(o.Flood) && err == nil; i++ {
		s := &floodRun{bench: bench{options: o, site: o.rig.Site(o.game), out: out}}
		err = s.run(ctx, o.Flood[i])
	}
	return err
}

func (s *floodRun) run(ctx context.Context, kind string) (err error) {
	// The generator stands in for a proxy, and so can give each player an address while all stays on loopback.
	s.server, err = s.site.ServeLimited(ctx, "--trust-proxy", "127.0.0.1")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.server.Stop()) }()
	if err := s.addPlayers(ctx); err != nil {
		return err
	}
	links, conns := make([]link, s.Flooders+s.Players), make([]client.Conn, s.Flooders+s.Players)
	defer disconnect(conns)
	for i := range links {
		links[i], err = s.connect(ctx, i)
		conns[i] = links[i].Conn
		if err != nil {
			return err
		}
	}
	calm, err := s.playNormally(ctx, conns[s.Flooders:])
	if err != nil {
		return err
	}
	spent := rig.Meter(s.server.Process)
	began, stop := time.Now(), s.flood(ctx, kind, links[:s.Flooders])
	flooded, err := s.playNormally(ctx, conns[s.Flooders:])
	cpu := spent().Server
	peak, floodErr := stop()
	if err := errors.Join(err, floodErr); err != nil {
		return err
	}
	usual, all, later := calm.Percentile(99), flooded.Percentile(99), p99Since(flooded, began.Add(min(onset, s.For/2)))
	times := func(p99 time.Duration) string { return fmt.Sprintf("%.2f", p99.Seconds()/usual.Seconds()) }
	_, err = fmt.Fprintf(s.out, floodRow, kind, usual, all, times(all), later, times(later), int(float64(s.answered.Load())/s.For.Seconds()),
		s.limited.Load(), s.overloaded.Load(), fmt.Sprintf("%.2f", cpu.Seconds()/s.For.Seconds()), peak>>20, verdict(all, usual, floodTarget))
	return err
}

func (s *floodRun) addPlayers(ctx context.Context) error {
	var ids []string
	for i := range s.game.Entries {
		if e := &s.game.Entries[i]; e.ForSale && len(ids) < wire.MaxTargets {
			ids = append(ids, e.ID)
		}
	}
	s.screenful = fmt.Sprintf(`{"type":"detail","id":"d","targets":%s}`, wire.Marshal(ids[:min(len(ids), 10)]))
	s.prepareVolleys(fmt.Sprintf(`{"type":"detail","id":"d","explain":true,"targets":%s}`, wire.Marshal(ids)))
	_, err := s.site.Import(ctx, s.Flooders+s.Players, func(int) rig.Record { return rig.Record{Amounts: s.Holding} })
	return err
}

// smallBufferClient connects with a send buffer like a real network's. On loopback the generator would write megabytes at once.
var smallBufferClient = &http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if tcp, ok := conn.(*net.TCPConn); ok {
		err = tcp.SetWriteBuffer(16 << 10)
	}
	return conn, err
}}}

func (s *floodRun) route(player int) client.Route {
	if s.OneAddress {
		player = 0
	}
	claimed := netip.AddrFrom4([4]byte{198, 18, byte(player >> 8), byte(player)})
	return client.Route{URL: "http://" + s.server.Address, HTTP: smallBufferClient, Header: http.Header{"X-Forwarded-For": {claimed.String()}}}
}

// link is a WebSocket, with the socket that carries it.
type link struct {
	client.Conn
	socket net.Conn
}

func (s *floodRun) dial(ctx context.Context, player int) (link, error) {
	var socket net.Conn
	trace := &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { socket = got.Conn }}
	c, err := s.route(player).Dial(httptrace.WithClientTrace(ctx, trace))
	if err != nil {
		return link{}, err
	}
	return link{c, socket}, nil
}

// connect connects a player as the page does.
func (s *floodRun) connect(ctx context.Context, player int) (link, error) {
	c, err := s.dial(ctx, player)
	if err != nil {
		return c, err
	}
	welcome, err := c.Ask(ctx, client.WatchingHello(rig.Token(player)))
	if err == nil && welcome.Type != "welcome" {
		err = fmt.Errorf("hello: %s", welcome.Message)
	}
	return c, err
}

// playNormally plays as people do, and fails on any error that is not the game's own.
func (s *floodRun) playNormally(ctx context.Context, conns []client.Conn) (all crowd.Result, err error) {
	results, end := make([]crowd.Result, len(conns)), time.Now().Add(s.For)
	group, ctx := errgroup.WithContext(ctx)
	for i, c := range conns {
		group.Go(func() error { return s.click(ctx, c, end, &results[i]) })
	}
	err = group.Wait()
	for _, r := range results {
		all.Answers = append(all.Answers, r.Answers...)
	}
	return all, err
}

// click merges the clicks that an answer has held up into one command, as the SDK does.
// Each of them counts from when it was due, so that a stall shows in full.
func (s *floodRun) click(ctx context.Context, c client.Conn, end time.Time, r *crowd.Result) error {
	var answer bytes.Buffer
	due, look := time.Now().Add(rand.N(clickEvery)), time.Now().Add(rand.N(lookEvery))
	for due.Before(end) {
		if early := time.Until(due); early > 0 {
			time.Sleep(early)
			due = time.Now()
		}
		sent := time.Now()
		id := client.NewID(sent.UnixMilli())
		err := c.Send(ctx, client.Command(id, "act", s.game.Act))
		for answered := false; err == nil && !answered; {
			err = receive(ctx, c, &answer)
			if err == nil {
				answered, err = r.Judge(answer.Bytes(), []byte(id.String()))
			}
		}
		if err != nil {
			return err
		}
		now := time.Now()
		for ; !due.After(sent); due = due.Add(clickEvery) {
			r.Add(due, now)
		}
		if now.After(look) {
			look = now.Add(lookEvery)
			if c.Send(ctx, s.screenful) != nil {
				return errors.New("a well-behaved player was thrown out")
			}
		}
	}
	return nil
}

func p99Since(r crowd.Result, since time.Time) time.Duration {
	return r.Only(func(a crowd.Answer) bool { return a.Sent >= since.UnixNano() }).Percentile(99)
}

// flood starts the flooders. Stopping them gives the most memory that the server has held meanwhile.
func (s *floodRun) flood(ctx context.Context, kind string, conns []link) (stop func() (peak int, err error)) {
	ctx, cancel := context.WithCancel(ctx)
	var group errgroup.Group
	for player, c := range conns {
		group.Go(func() error {
			if err := s.floodAs(ctx, kind, player, c); ctx.Err() == nil {
				return fmt.Errorf("the flood of %s ended early: %w", kind, err)
			}
			return nil
		})
	}
	var peak int
	group.Go(func() error {
		for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
			peak = max(peak, rig.UsageOf(s.server.Process.Pid).Resident)
		}
		return nil
	})
	return func() (int, error) {
		cancel()
		err := group.Wait()
		return peak, err
	}
}

func receive(ctx context.Context, c client.Conn, message *bytes.Buffer) error {
	_, reader, err := c.Reader(ctx)
	message.Reset()
	if err == nil {
		_, err = message.ReadFrom(reader)
	}
	return err
}

func disconnect(conns []client.Conn) {
	for _, c := range conns {
		if c.Conn != nil {
			_ = c.CloseNow() // the measurement is over
		}
	}
}
