package edge

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/realclientip/realclientip-go"
)

const forwardedFor = "X-Forwarded-For"

// proxies are the peers that may speak for a client.
type proxies struct {
	ranges   []net.IPNet
	strategy realclientip.RightmostTrustedRangeStrategy
	// warning is given once, for what looks like a proxy that nobody has named.
	warning sync.Once
	log     *slog.Logger
}

func (p *proxies) set(trusted []string, log *slog.Logger) (err error) {
	p.log = log
	for _, text := range trusted {
		ranges, err := realclientip.AddressesAndRangesToIPNets(strings.TrimSpace(text))
		if err != nil {
			return fmt.Errorf("the trusted proxy %q: write an address or a range, such as 127.0.0.1 or 10.0.0.0/8", text)
		}
		if bits, _ := ranges[0].Mask.Size(); bits == 0 {
			return fmt.Errorf("the trusted proxy %q: with that, anyone could claim any address; name only your proxies", text)
		}
		p.ranges = append(p.ranges, ranges...)
	}
	p.strategy, err = realclientip.NewRightmostTrustedRangeStrategy(forwardedFor, p.ranges)
	return err
}

// Trusts says that a peer is one of the proxies.
func (e *Edge) Trusts(peer netip.Addr) bool {
	return slices.ContainsFunc(e.proxies.ranges, func(r net.IPNet) bool { return r.Contains(peer.AsSlice()) })
}

// Client is the address from which a request came: the last one on its way that is not a trusted proxy.
func (e *Edge) Client(r *http.Request) netip.Addr {
	peer, p := Peer(r.RemoteAddr), &e.proxies
	if len(r.Header[forwardedFor]) == 0 {
		return peer
	}
	if !e.Trusts(peer) {
		if p.log != nil && (peer.IsLoopback() || peer.IsPrivate()) {
			p.warning.Do(func() {
				p.log.Warn("X-Forwarded-For is ignored, so all players behind this peer share one address's limits; "+
					"if it is your proxy, name it with --trust-proxy", "peer", peer.String())
			})
		}
		return peer
	}
	// The library reads only the header, whoever has sent it.
	if client, err := netip.ParseAddr(p.strategy.ClientIP(r.Header, "")); err == nil {
		return client.Unmap().WithZone("")
	}
	return peer
}

// Peer is the address in a connection's HOST:PORT. It is not valid for a connection that is not over IP.
func Peer(remote string) netip.Addr {
	peer, _ := netip.ParseAddrPort(remote)
	return peer.Addr().Unmap().WithZone("")
}
