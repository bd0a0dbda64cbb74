package server

import (
	"cmp"
	"runtime"
	"time"

	"example.com/tickless/engine/host"
	"example.com/tickless/internal/net/limit"
)

// The default limits. Those per address leave room for a school.
const (
	DefaultGuestRate          = 300
	DefaultSignInRate         = 120
	DefaultConnections        = 50_000
	DefaultAddressConnections = 2000
	DefaultPlayerConnections  = 32
)

// DefaultPing is well within the 50 s for which common proxies let a connection be silent.
const DefaultPing = 25 * time.Second

// Limits bound what clients may ask. A field left at 0 takes its default, and host.Unlimited lifts a rate or a count.
type Limits struct {
	host.Limits
	// GuestRate is new guests per minute per address. Lifting it lifts every limit per address.
	GuestRate int
	// SignInRate is uses of a password, or of another secret, per minute per address.
	SignInRate int
	// Connections is WebSockets in all. It is kept within the limit on open files.
	Connections, AddressConnections, PlayerConnections int
	// Unsent is the bytes of answers, in all, past which no connection may stall.
	Unsent int
	// Stall is how long a connection may otherwise take nothing of what it is sent, over HTTP too.
	Stall time.Duration
	// Shed is how long a request may queue for the server's time.
	Shed time.Duration
	// Patience is how long a client may take to send a request or its hello.
	Patience time.Duration
	// Ping is how often a connection is tested. It has twice as long to answer.
	Ping time.Duration
	// Drain is how long a server that is stopping waits for work under way.
	Drain time.Duration
}

func (l Limits) withDefaults(hosting host.Limits) Limits {
	if l.GuestRate < 0 {
		l.SignInRate, l.AddressConnections = host.Unlimited, host.Unlimited
	}
	connections := usableFiles() / 10 * 9
	if l.Connections >= 0 {
		connections = min(connections, cmp.Or(l.Connections, DefaultConnections))
	}
	return Limits{
		Limits:             hosting,
		GuestRate:          cmp.Or(l.GuestRate, DefaultGuestRate),
		SignInRate:         cmp.Or(l.SignInRate, DefaultSignInRate),
		Connections:        connections,
		AddressConnections: cmp.Or(l.AddressConnections, DefaultAddressConnections),
		PlayerConnections:  cmp.Or(l.PlayerConnections, DefaultPlayerConnections),
		Unsent:             cmp.Or(l.Unsent, 128<<20),
		Stall:              cmp.Or(l.Stall, 30*time.Second),
		Shed:               cmp.Or(l.Shed, 5*time.Second),
		Patience:           cmp.Or(l.Patience, 10*time.Second),
		Ping:               cmp.Or(l.Ping, DefaultPing),
		Drain:              cmp.Or(l.Drain, 5*time.Second),
	}
}

// usableFiles leaves some to the database and the admin interface, whatever clients do.
func usableFiles() int {
	files := min(limit.OpenFiles(), 1<<28)
	return files - min(files/4, 256)
}

// Costs stand for work that is not measured, such as system calls, decoding and storing.
const (
	requestCost = 200 * time.Microsecond
	helloCost   = 500 * time.Microsecond
	messageCost = 80 * time.Microsecond
	readCost    = 10 * time.Microsecond
	pingCost    = time.Millisecond // far above its cost, since play needs few
	byteCost    = 50 * time.Nanosecond
	// perCommand is the allowance that goes with each command of the rate.
	perCommand = 200 * time.Microsecond
)

func (l Limits) shares() *limit.Shares {
	if l.CommandRate < 0 {
		return nil
	}
	cores := time.Duration(runtime.GOMAXPROCS(0)) * time.Second
	commands := max(l.CommandRate, host.DefaultCommandRate)
	own := min(time.Duration(commands)*perCommand, cores)
	shares := &limit.Shares{Player: limit.Allowance{PerSecond: own, Burst: own}, Requests: 2 * commands, Pool: cores / 16, MaxWait: l.Shed}
	if l.GuestRate > 0 {
		share := max(cores/4, own)
		shares.Address = limit.Allowance{PerSecond: share, Burst: 10 * share}
	}
	return shares
}
