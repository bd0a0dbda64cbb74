package server

import (
	"context"
	"net/http"

	"github.com/coder/websocket"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/host"
	"example.com/tickless/internal/net/wire"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", alive)
	mux.HandleFunc("GET /readyz", s.ready)
	// HAProxy asks with OPTIONS unless it is told otherwise.
	mux.HandleFunc("OPTIONS /healthz", alive)
	mux.HandleFunc("OPTIONS /readyz", s.ready)
	mux.HandleFunc("POST /v1/guests", s.limitGuests(s.addGuest))
	mux.HandleFunc("GET /v1/play", s.play)
	mux.HandleFunc("GET /v1/files/{name}", s.serveFile)
	s.accountRoutes(mux)
	s.cookieRoutes(mux)
	if s.config.Page != nil {
		mux.Handle("/", s.config.Page)
	}
	return s.guarded(paced(mux, s.config.Limits.Stall))
}

// isHealthCheck holds for requests whose answers tell nothing. Load balancers send those directly, with any Host or none.
func isHealthCheck(r *http.Request) bool {
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead || r.Method == http.MethodOptions
	return reads && r.URL.RawPath == "" && (r.URL.Path == "/healthz" || r.URL.Path == "/readyz")
}

func alive(w http.ResponseWriter, _ *http.Request) {
	respond(w, http.StatusOK, []byte(`{"alive":true}`))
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
	player, token, err := account.NewGuest(r.Context(), s.config.Store, now.UnixMilli())
	if err != nil {
		s.config.Log.Error("a guest could not be added", "error", err)
		refuse(w, http.StatusServiceUnavailable, host.Unavailable.Reply())
		return
	}
	respond(w, http.StatusCreated, wire.Guest(player, token))
}

func (s *Server) play(w http.ResponseWriter, r *http.Request) {
	address := s.config.Edge.Client(r)
	if !s.countSocket(w, address) {
		return
	}
	upgrade, meter := &upgrade{ResponseWriter: w, flusher: s.flusher}, s.guard.shares.Meter(address)
	var c *conn
	ws, err := websocket.Accept(upgrade, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true, // the origin has been checked, as on every route
		OnPingReceived:     func(context.Context, []byte) bool { meter.Spend(pingCost); return true },
		OnPongReceived:     func(context.Context, []byte) { meter.Spend(pingCost); c.missedPings.Store(0) },
	})
	if err != nil {
		s.guard.sockets.remove(address)
		return // Accept has answered
	}
	c = newConn(s, ws, upgrade.stream, address, meter)
	if !s.track(c) {
		c.close(websocket.StatusGoingAway)
		c.uncount()
		return
	}
	// With a goroutine of its own, the request, its buffers and its deep stack can be freed.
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
