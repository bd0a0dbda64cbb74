package server_test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"example.com/tickless/engine/server"
)

// rawRequest sends a request's head as it is given, and takes the answer through a small buffer.
func (s *site) rawRequest(head string) (status int, body io.Reader) {
	s.Helper()
	conn, err := new(net.Dialer).DialContext(s.ctx, "tcp", s.address)
	s.check(err)
	s.check(conn.(*net.TCPConn).SetReadBuffer(256 << 10))
	_, err = io.WriteString(conn, head+"\r\n\r\n")
	s.check(err)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	s.check(err)
	s.Cleanup(func() { _, _ = conn.Close(), response.Body.Close() })
	return response.StatusCode, response.Body
}

func TestHealthChecksPassWithAnyHostOrNone(t *testing.T) {
	s := newSite(t, server.Limits{})
	for head, want := range map[string]int{
		"GET /readyz HTTP/1.0":                         http.StatusOK,
		"OPTIONS /readyz HTTP/1.0":                     http.StatusOK,
		"GET /healthz HTTP/1.1\r\nHost: tickless:8080": http.StatusOK,
		"GET /readyz/ HTTP/1.1\r\nHost: tickless:8080": http.StatusForbidden,
		"POST /v1/guests HTTP/1.0":                     http.StatusForbidden,
	} {
		got, _ := s.rawRequest(head)
		s.equal([]any{head, got}, []any{head, want})
	}
}

func TestALargeFileReachesASlowReaderButNotOneWhoStops(t *testing.T) {
	const size, patience, stall = 24 << 20, 300 * time.Millisecond, 1500 * time.Millisecond
	sent := make(chan error, 1)
	s := newSite(t, server.Limits{Patience: patience, Stall: stall}, func(c *server.Config) {
		c.Page = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, err := w.Write(make([]byte, size))
			sent <- err
		})
	})
	const request = "GET /art.bin HTTP/1.1\r\nHost: localhost"
	_, slow := s.rawRequest(request)
	for range size >> 20 {
		_, err := io.CopyN(io.Discard, slow, 1<<20)
		s.check(err)
		time.Sleep(stall / 12)
	}
	s.check(<-sent)
	s.rawRequest(request)
	s.equal(<-sent != nil, true)
}

func TestAnEmbeddersRoutesCanFlushAndHijack(t *testing.T) {
	s := newSite(t, server.Limits{}, func(c *server.Config) {
		c.Page = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusAccepted)
			w.(http.Flusher).Flush()
			if conn, _, err := w.(http.Hijacker).Hijack(); err != nil || conn.Close() != nil {
				t.Errorf("hijack: %v", err)
			}
		})
	})
	status, body := s.rawRequest("GET /events HTTP/1.0\r\nHost: localhost")
	_, err := io.ReadAll(body)
	s.equal([]any{status, err}, []any{http.StatusAccepted, nil})
}
