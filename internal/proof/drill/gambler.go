package drill

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/proof/cardroom"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/rules/table"
)

const (
	// whimEvery is how often a gambler thinks of something other than its turn.
	whimEvery = 50 * time.Millisecond
	// greeting is how long after a welcome a connection may still be shown a seat that was taken on another server.
	greeting = 1500 * time.Millisecond
)

// gambler is a stubborn client in the card room.
type gambler struct {
	cardroom.Gambler
	room    *room
	token   string
	pending []wager

	// These are of the connection.
	server  int
	line    cardroom.Line
	greeted time.Time
}

// wager is an order that waits for its answer.
type wager struct {
	*cardroom.Order
	id, text string
}

type tableMessage struct {
	Type      string `json:"type"`
	ID        string `json:"id"`
	Revision  int64  `json:"revision"`
	Replayed  bool   `json:"replayed"`
	Code      string `json:"code"`
	Retryable bool   `json:"retryable"`
	// Table is a code in an ack, and otherwise a view.
	Table jsontext.Value `json:"table"`
	Own   jsontext.Value `json:"own"`
	Lobby jsontext.Value `json:"lobby"`
}

// play goes on until the drill ends, and then until the tables have sent the gambler home.
func (g *gambler) play(ctx context.Context) error {
	for ctx.Err() == nil {
		err := g.visit(ctx)
		if err == nil || errors.Is(err, errWrong) {
			return err
		}
		_ = pause(ctx, rand.N(40*time.Millisecond)) // The loop ends with ctx.
	}
	return fmt.Errorf("player %s has %d orders unanswered and %d seats: %w", g.Player, len(g.pending), len(g.Seats()), context.Cause(ctx))
}

// visit is one connection. Any error ends it, and the next resends what is pending.
func (g *gambler) visit(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g.server = rand.IntN(len(g.room.servers))
	conn, _, err := client.Connect(ctx, g.room.servers[g.server].Load().Address, g.token)
	if err != nil {
		return err
	}
	defer func() { _ = conn.CloseNow() }() // It may be broken already.
	g.Forget()
	g.line, g.greeted = cardroom.Line{}, time.Now()
	inbox, whims := listen(ctx, conn), time.Tick(whimEvery)
	for _, w := range g.pending {
		err = errors.Join(err, conn.Send(ctx, w.text))
	}
	for err == nil && !g.done() {
		select {
		case data, open := <-inbox:
			if !open {
				return errors.New("the connection broke")
			}
			err = g.receive(data)
			if err == nil {
				err = g.move(ctx, conn)
			}
		case <-whims:
			err = g.whim(ctx, conn)
		}
	}
	return err
}

func listen(ctx context.Context, conn client.Conn) <-chan []byte {
	inbox := make(chan []byte)
	go func() {
		defer close(inbox)
		for _, data, err := conn.Read(ctx); err == nil; _, data, err = conn.Read(ctx) {
			select {
			case inbox <- data:
			case <-ctx.Done():
			}
		}
	}()
	return inbox
}

func (g *gambler) done() bool {
	return g.room.ending.Load() && len(g.pending) == 0 && len(g.Seats()) == 0 && time.Since(g.greeted) > greeting
}

func (g *gambler) move(ctx context.Context, conn client.Conn) error {
	o, err := g.Move()
	if err != nil {
		return errors.Join(errWrong, err)
	}
	return g.send(ctx, conn, o)
}

func (g *gambler) whim(ctx context.Context, conn client.Conn) error {
	switch n := rand.IntN(200); {
	case n == 0 && !g.room.ending.Load():
		return errors.New("it hangs up")
	case n < 20:
		return conn.Send(ctx, `{"type":"lobby"}`)
	case len(g.pending) > 0:
		return nil
	}
	return g.send(ctx, conn, g.Whim())
}

func (g *gambler) send(ctx context.Context, conn client.Conn, o *cardroom.Order) error {
	if o == nil || g.room.ending.Load() {
		return nil
	}
	w := wager{Order: o, id: client.NewID(time.Now().UnixMilli()).String()}
	w.text = string(cardroom.Encode(w.message()))
	g.pending = append(g.pending, w)
	g.room.note(func(r *cardroom.Referee) { r.Issue(o) })
	return conn.Send(ctx, w.text)
}

func (w wager) message() map[string]any {
	m := map[string]any{"type": "command", "id": w.id, "op": w.Op.String()}
	switch {
	case w.Earns:
		m["op"], m["target"] = "act", cardroom.Earn
		return m
	case w.Op == table.Open:
		m["target"], m["private"] = w.Target, w.Private
	case w.Op == table.Move:
		m["table"], m["target"], m["turn"] = w.Table.String(), w.Target, w.Turn
	default:
		m["table"] = w.Table.String()
	}
	if w.Amount != table.NoAmount {
		m["value"] = strconv.FormatInt(w.Amount, 10)
	}
	return m
}

func (g *gambler) receive(data []byte) error {
	var m tableMessage
	if err := json.Unmarshal(data, &m); err != nil {
		return errors.Join(errWrong, err)
	}
	if m.Type == "table" {
		return g.see(&m)
	}
	g.room.note(func(r *cardroom.Referee) { r.Overhear(g.Player, data) })
	i := slices.IndexFunc(g.pending, func(w wager) bool { return w.id == m.ID })
	switch {
	case m.Type == "progress":
	case m.Type == "tables":
		listed, err := g.Browse(m.Lobby)
		g.room.note(func(r *cardroom.Referee) { r.Browse(listed) })
		return err
	case m.Retryable:
		g.room.unavailable.Add(1)
		return errors.New("the server is unavailable")
	case i < 0 || m.Revision == 0:
		return fmt.Errorf("%w: %s", errWrong, data)
	default:
		g.hear(g.pending[i].Order, &m)
		g.pending = slices.Delete(g.pending, i, i+1)
	}
	return nil
}

func (g *gambler) hear(o *cardroom.Order, m *tableMessage) {
	code, _ := jsontext.AppendUnquote(nil, m.Table) // A refusal has none.
	answer := cardroom.Answer{Revision: m.Revision, Refusal: m.Code, Table: record.ParseTableID(string(code)), Replayed: m.Replayed}
	g.room.note(func(r *cardroom.Referee) { r.Hear(o, answer) })
	g.Hear(o, answer)
	if o.Op == table.Open && answer.Table != 0 {
		g.room.opened.Store(int64(answer.Table))
	}
	g.room.answers.Add(1)
}

func (g *gambler) see(m *tableMessage) error {
	var view struct {
		Code string `json:"code"`
	}
	if err := json.Unmarshal(m.Table, &view); err != nil {
		return errors.Join(errWrong, err)
	}
	sight := cardroom.Sight{Player: g.Player, Table: record.ParseTableID(view.Code), Revision: m.Revision, View: m.Table, Own: m.Own}
	line, server := g.line, g.server
	g.room.note(func(r *cardroom.Referee) {
		r.See(line, sight)
		g.room.noteServer(sight, server)
	})
	g.See(sight)
	return nil
}
