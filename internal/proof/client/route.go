package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
)

// Route is a way to a server, such as through TLS or a proxy.
type Route struct {
	// URL is the server's origin.
	URL string
	// HTTP may be nil.
	HTTP   *http.Client
	Header http.Header
}

// Status is an answer that was not the one asked for.
type Status int

func (s Status) Error() string { return fmt.Sprintf("%d %s", int(s), http.StatusText(int(s))) }

// NewGuest makes a player.
func (r Route) NewGuest(ctx context.Context) (guest Guest, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.URL+"/v1/guests", http.NoBody)
	if err != nil {
		return guest, err
	}
	request.Close = true
	maps.Copy(request.Header, r.Header)
	response, err := cmp.Or(r.HTTP, http.DefaultClient).Do(request)
	if err != nil {
		return guest, err
	}
	defer func() { err = errors.Join(err, response.Body.Close()) }()
	if response.StatusCode != http.StatusCreated {
		return guest, fmt.Errorf("make a guest: %w", Status(response.StatusCode))
	}
	err = json.UnmarshalRead(response.Body, &guest)
	return guest, err
}

// Dial connects, and says nothing yet.
func (r Route) Dial(ctx context.Context) (Conn, error) {
	options := &websocket.DialOptions{HTTPClient: r.HTTP, HTTPHeader: r.Header}
	ws, response, err := websocket.Dial(ctx, r.URL+"/v1/play", options) //nolint:bodyclose // the library owns the body
	switch {
	case err == nil:
		ws.SetReadLimit(-1)
	case response != nil:
		err = fmt.Errorf("connect: %w", Status(response.StatusCode))
	}
	return Conn{ws}, err
}

// WatchingHello is the first message of a client that wants updates.
func WatchingHello(token string) string {
	return `{"type":"hello","watch":true,"token":"` + token + `"}`
}
