// Package edge is where a server meets the network. It decides where it is
// safe to listen, serves TLS, finds a client's address behind proxies, and
// keeps other sites' pages out.
package edge

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

// Config says how players reach a server. With none of it, only this machine can.
type Config struct {
	// CertFile and KeyFile are in PEM, and are read again when they change.
	CertFile, KeyFile string
	// PublicOrigins are the server's own, as a browser's address bar shows them.
	PublicOrigins []string
	// TrustedProxies are the addresses and ranges whose X-Forwarded-For counts.
	TrustedProxies []string
	// AllowedOrigins are other sites whose pages may play, such as https://*.example.com, or * for all.
	AllowedOrigins []string
	Log            *slog.Logger
}

// Edge is safe for concurrent use. Its zero value serves only this machine.
type Edge struct {
	certificate *certificate
	origins     origins
	proxies     proxies
}

// ErrUnsafe refuses an address that others can reach, where tokens would travel in the clear.
var ErrUnsafe = errors.New("only loopback addresses, such as 127.0.0.1:8080, are served without TLS or a proxy")

// New checks a configuration, and reads the certificate.
func New(config Config) (e *Edge, err error) {
	log := cmp.Or(config.Log, slog.Default())
	e = &Edge{}
	if err := errors.Join(e.origins.set(config.PublicOrigins, config.AllowedOrigins, log), e.proxies.set(config.TrustedProxies, log)); err != nil {
		return nil, err
	}
	if config.CertFile != "" || config.KeyFile != "" {
		e.certificate, err = openCertificate(config.CertFile, config.KeyFile, log)
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

// Listen opens a TCP address, if that is safe.
func (e *Edge) Listen(ctx context.Context, address string) (net.Listener, error) {
	if err := e.Permits(address); err != nil {
		return nil, err
	}
	// Pings find dead peers, so the kernel need not.
	return (&net.ListenConfig{KeepAlive: -1}).Listen(ctx, "tcp", address)
}

// Permits says why it is not safe to listen on HOST:PORT, if it is not.
func (e *Edge) Permits(address string) error {
	name, _, err := net.SplitHostPort(address)
	switch {
	case err != nil:
		return fmt.Errorf("listen on %q: write it as HOST:PORT, such as 127.0.0.1:8080", address)
	case isLoopback(name) || e.public():
		return nil
	}
	return fmt.Errorf("listen on %q: %w", address, ErrUnsafe)
}

func (e *Edge) public() bool {
	return e.certificate != nil || len(e.origins.own) > 0 && len(e.proxies.ranges) > 0
}

// Scheme is that of the listener itself.
func (e *Edge) Scheme() string {
	if e.certificate != nil {
		return "https"
	}
	return "http"
}

// Secure adds TLS to a listener, if there is a certificate.
func (e *Edge) Secure(listener net.Listener) net.Listener {
	if e.certificate == nil {
		return listener
	}
	// A WebSocket needs HTTP/1.1, and so every limit on connections is also one on requests under way.
	return tls.NewListener(listener, &tls.Config{GetCertificate: e.certificate.get, NextProtos: []string{"http/1.1"}})
}

// Check says why a request must be refused, if it must. The error is written for the client.
func (e *Edge) Check(r *http.Request) error {
	if !e.answersTo(r) {
		return errors.New("the Host header is not one of this server's; its operator names those with --public-origin")
	}
	if !e.origins.allow(r) {
		return errors.New("pages from this Origin may not call the server; its operator names those with --allow-origin")
	}
	return nil
}

// Bypasses says that a request came over the network in the clear, and not from a proxy.
func (e *Edge) Bypasses(r *http.Request) bool {
	peer := Peer(r.RemoteAddr)
	return r.TLS == nil && peer.IsValid() && !peer.IsLoopback() && !e.Trusts(peer)
}

// answersTo stops DNS rebinding, in which another site points its name at this server.
func (e *Edge) answersTo(r *http.Request) bool {
	name := hostname(r.Host)
	if isLoopback(name) || e.origins.names[name] {
		return true
	}
	// An address cannot be pointed elsewhere. Under TLS, the browser has checked the name.
	_, err := netip.ParseAddr(name)
	return err == nil && e.public() || r.TLS != nil && len(e.origins.own) == 0
}

// Headers adds those for CORS and TLS, and answers preflight requests.
func (e *Edge) Headers(next http.Handler) http.Handler {
	if e.origins.others != nil {
		next = e.origins.others.Handler(next)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		// On localhost this would also bind a developer's other programs.
		if r.TLS != nil && !isLoopback(hostname(r.Host)) {
			w.Header().Set("Strict-Transport-Security", "max-age=31536000")
		}
		next.ServeHTTP(w, r)
	})
}

// ErrorLog is for an http.Server. Anyone can fail a TLS handshake, so those are logged once a minute.
func ErrorLog(to *slog.Logger) *log.Logger {
	return log.New(&errorLog{to: to, handshakes: rate.Sometimes{Interval: time.Minute}}, "", 0)
}

type errorLog struct {
	to         *slog.Logger
	handshakes rate.Sometimes
}

func (l *errorLog) Write(line []byte) (int, error) {
	warn := func() { l.to.Warn("the HTTP server met an error", "error", strings.TrimSpace(string(line))) }
	if strings.HasPrefix(string(line), "http: TLS handshake error") {
		l.handshakes.Do(warn)
	} else {
		warn()
	}
	return len(line), nil
}

func isLoopback(name string) bool {
	address, err := netip.ParseAddr(name)
	return err == nil && address.IsLoopback() || strings.EqualFold(name, "localhost")
}
