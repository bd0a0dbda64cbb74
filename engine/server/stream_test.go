package server

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"path/filepath"
	"testing"

	"example.com/tickless/internal/proof/edgetest"
)

// securePair returns both ends of a TLS connection, after its handshake.
func securePair(t *testing.T, wrap func(net.Listener) net.Listener) (near *stream, far *tls.Conn) {
	t.Helper()
	cert, key := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	trusted := edgetest.Issue(t, cert, key)
	pair, err := tls.LoadX509KeyPair(cert, key)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	dialed := make(chan error)
	go func() {
		var err error
		far, err = tls.Dial("tcp", listener.Addr().String(), &tls.Config{RootCAs: trusted})
		dialed <- err
	}()
	conn, err := wrap(listener).Accept()
	if err != nil {
		t.Fatal(err)
	}
	secure := tls.Server(conn, &tls.Config{Certificates: []tls.Certificate{pair}})
	if err := errors.Join(secure.Handshake(), <-dialed); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = far.Close() })
	return newStream(secure, newFlusher(func(task func()) { go task() })), far
}

func TestUnderTLSWritesNeverWaitAndAllArriveOrTheClientIsDropped(t *testing.T) {
	for name, wrap := range map[string]func(net.Listener) net.Listener{
		"the server's own TLS":       func(l net.Listener) net.Listener { return replaceableListener{l} },
		"an embedding program's TLS": func(l net.Listener) net.Listener { return l },
	} {
		t.Run(name, func(t *testing.T) {
			near, far := securePair(t, wrap)
			message := make([]byte, maxUnsent/2)
			if _, err := near.Write(message); err != nil {
				t.Fatal(err)
			}
			if _, err := io.ReadFull(far, message); err != nil {
				t.Fatal(err)
			}
			var err error
			for sent := 0; err == nil && sent < 20*maxUnsent; sent += len(message) {
				_, err = near.Write(message)
			}
			if !errors.Is(err, errSlowReader) {
				t.Errorf("a client that does not read got %v", err)
			}
		})
	}
}
