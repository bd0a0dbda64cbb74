// Package client is a plain Go client of the protocol, for tests and the load
// generator. It shares no code with the server, so that it can check it.
package client

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
)

// Guest is a new player.
type Guest struct {
	Player string `json:"player"`
	Token  string `json:"token"`
}

// Message is anything that the server sends.
type Message struct {
	Type      string `json:"type"`
	ID        string `json:"id"`
	Player    string `json:"player"`
	Now       int64  `json:"now"`
	Revision  int64  `json:"revision"`
	Replayed  bool   `json:"replayed"`
	Count     string `json:"count"`
	Code      string `json:"code"`
	Message   string `json:"message"`
	Retryable bool   `json:"retryable"`
	Done      int64  `json:"done"`
	Total     int64  `json:"total"`
	View      struct {
		Amounts map[string]string `json:"amounts"`
	} `json:"view"`
	Away *Away `json:"away"`
}

// Away is what a welcome says of an absence.
type Away struct {
	For       int64             `json:"for"`
	Credited  int64             `json:"credited"`
	Gained    map[string]string `json:"gained"`
	Bought    map[string]string `json:"bought"`
	Completed map[string]string `json:"completed"`
	Won       []string          `json:"won"`
}

// NewGuest makes a player on the server at address, which is HOST:PORT.
func NewGuest(ctx context.Context, address string) (Guest, error) {
	return Route{URL: "http://" + address}.NewGuest(ctx)
}

// Conn is a WebSocket to a server.
type Conn struct{ *websocket.Conn }

// Dial connects, and says nothing yet.
func Dial(ctx context.Context, address string) (Conn, error) {
	return Route{URL: "http://" + address}.Dial(ctx)
}

// Connect says hello, and returns the welcome.
func Connect(ctx context.Context, address, token string) (Conn, Message, error) {
	c, err := Dial(ctx, address)
	if err != nil {
		return c, Message{}, err
	}
	welcome, err := c.Ask(ctx, Hello(token))
	if err == nil && welcome.Type != "welcome" {
		err = fmt.Errorf("hello: %s: %s", welcome.Code, welcome.Message)
	}
	if err != nil {
		_ = c.CloseNow() // err says more
	}
	return c, welcome, err
}

// Send writes one message.
func (c Conn) Send(ctx context.Context, text string) error {
	return c.Write(ctx, websocket.MessageText, []byte(text))
}

// Next reads one message.
func (c Conn) Next(ctx context.Context) (m Message, err error) {
	_, data, err := c.Read(ctx)
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	return m, err
}

// Ask sends a message, and returns the next one that is not progress.
func (c Conn) Ask(ctx context.Context, text string) (Message, error) {
	if err := c.Send(ctx, text); err != nil {
		return Message{}, err
	}
	for {
		if m, err := c.Next(ctx); err != nil || m.Type != "progress" {
			return m, err
		}
	}
}

// Hello is the first message.
func Hello(token string) string { return `{"type":"hello","token":"` + token + `"}` }

// Command is the message for one operation on a target.
func Command(id uuid.UUID, op, target string) string {
	return `{"type":"command","id":"` + id.String() + `","op":"` + op + `","target":"` + target + `"}`
}

// NewID makes a UUID of version 7 for a Unix time in milliseconds.
func NewID(now int64) (id uuid.UUID) {
	high, low := uint64(now)<<16|0x7000|rand.Uint64N(1<<12), 1<<63|rand.Uint64N(1<<62)
	binary.BigEndian.PutUint64(id[:], high)
	binary.BigEndian.PutUint64(id[8:], low)
	return id
}
