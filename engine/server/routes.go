package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/coder/websocket"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/server/wire"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { respond(w, http.StatusOK, []byte(`{"alive":true}`)) })
	mux.HandleFunc("GET /readyz", s.ready)
	mux.HandleFunc("POST /v1/guests", s.addGuest)
	mux.HandleFunc("GET /v1/play", s.play)
	s.accountRoutes(mux)
	if s.config.Page != nil {
		mux.Handle("/", s.config.Page)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if why := foreign(r); why != "" {
			refuse(w, http.StatusForbidden, host.Malformed(why))
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// foreign says why a request may come from another site's page in a browser
// on this machine: by a name that was pointed here, or across origins.
func foreign(r *http.Request) string {
	if !isLoopback((&url.URL{Host: r.Host}).Hostname()) {
		return "Host: only localhost and loopback addresses are served"
	}
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return "Origin: only this server's own pages may call it"
	}
	return ""
}

func isLoopback(name string) bool {
	address, err := netip.ParseAddr(name)
	return err == nil && address.IsLoopback() || strings.EqualFold(name, "localhost")
}

func (s *Server) ready(w http.ResponseWriter, _ *http.Request) {
	if s.host.Ready() {
		respond(w, http.StatusOK, []byte(`{"ready":true}`))
	} else {
		respond(w, http.StatusServiceUnavailable, []byte(`{"ready":false}`))
	}
}

func (s *Server) addGuest(w http.ResponseWriter, r *http.Request) {
	now := s.host.Now()
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	if !s.guests.allow(address, now) {
		w.Header().Set("Retry-After", s.guests.retryAfter())
		refuse(w, http.StatusTooManyRequests, host.RateLimited.Reply())
		return
	}
	player, token, err := account.NewGuest(r.Context(), s.config.Store, now.UnixMilli())
	if err != nil {
		s.config.Log.Error("a guest could not be added", "error", err)
		refuse(w, http.StatusServiceUnavailable, host.Unavailable.Reply())
		return
	}
	respond(w, http.StatusCreated, wire.Guest(player, token))
}

func (s *Server) play(w http.ResponseWriter, r *http.Request) {
	upgrade := &upgrade{ResponseWriter: w}
	ws, err := websocket.Accept(upgrade, r, nil)
	if err != nil {
		return // Accept has answered
	}
	c := newConn(s, ws, upgrade.socket)
	if !s.track(c) {
		c.close(websocket.StatusGoingAway)
		return
	}
	// A goroutine of its own lets the request, its buffers and its deep stack go.
	go c.run()
}

func refuse(w http.ResponseWriter, status int, reply host.Reply) {
	respond(w, status, wire.AppendReply(nil, 0, &reply))
}

func respond(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // a client that is gone needs no answer
}
