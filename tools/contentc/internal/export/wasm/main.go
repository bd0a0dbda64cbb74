//go:build js && wasm

// Command wasm is the engine of an exported game. It runs in a worker, and takes
// its orders and its storage from client/page/export/worker.ts.
package main

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"syscall/js"
	"time"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/net/standalone"
)

// worker is the Bridge of worker.ts.
var worker = js.Global().Get("bridge")

func main() {
	// The heap is small, and the collector has no thread of its own here.
	debug.SetGCPercent(400)
	game, err := registry.Decode([]byte(worker.Get("registry").String()))
	if err != nil {
		slog.Error("the game cannot be read", "error", err)
		return
	}
	started := time.Now()
	config := standalone.Config{
		Game: game, Storage: new(standalone.Memory), Go: new(scheduler).start, Stopwatch: func() time.Duration { return time.Since(started) },
	}
	if database := worker.Get("database"); database.Truthy() {
		config.Storage = storage{database}
	}
	if former := worker.Get("former"); former.Truthy() {
		config.Former = storage{former}
	}
	t := &tab{engine: standalone.New(config), conns: map[int]*standalone.Conn{}}
	orders := make(chan js.Value)
	go func() {
		for {
			order, _ := await(worker.Call("next")) // It never rejects.
			orders <- order
		}
	}()
	for ticks := time.Tick(host.TickEvery); ; {
		select {
		case order := <-orders:
			t.obey(context.Background(), order)
		case <-ticks:
			t.engine.Tick()
		}
	}
}

// tab is an engine, with its connections by the numbers that the page has given them.
type tab struct {
	engine *standalone.Engine
	conns  map[int]*standalone.Conn
}

// obey carries out an Order of messages.ts.
func (t *tab) obey(ctx context.Context, order js.Value) {
	id, text := order.Get("id").Int(), order.Get("text").String()
	switch conn := t.conns[id]; order.Get("type").String() {
	case "open":
		t.conns[id] = t.engine.Connect(socket{t, id})
	case "send":
		if conn != nil {
			conn.Receive(ctx, []byte(text))
		}
	case "close":
		if conn != nil {
			conn.Close()
		}
	case "download":
		file, err := t.engine.Download()
		answer(id, file, err)
	case "load":
		answer(id, "", t.engine.Load(ctx, text))
	case "erase":
		answer(id, "", t.engine.Erase())
	}
}

// report sends a Report of messages.ts.
func report(kind string, id int, text string) { worker.Call("report", kind, id, text) }

func answer(id int, text string, err error) {
	switch refusal, refused := errors.AsType[standalone.Refusal](err); {
	case refused:
		report("refused", id, string(refusal))
	case err != nil:
		slog.Error("the save cannot be reached", "error", err)
		report("refused", id, "storage")
	default:
		report("done", id, text)
	}
}

// socket is a standalone.Client.
type socket struct {
	tab *tab
	id  int
}

func (s socket) Write(message []byte) { report("message", s.id, string(message)) }

func (s socket) Closed() {
	delete(s.tab.conns, s.id)
	report("closed", s.id, "")
}

// scheduler starts the host's tasks. The worker hears of storage and of the page only while
// no goroutine can run, so the slices of a long catch-up must leave a gap now and then.
type scheduler struct{ lastGap time.Time }

const gapEvery = 100 * time.Millisecond

func (s *scheduler) start(task func()) {
	go func() {
		if time.Since(s.lastGap) > gapEvery {
			_, _ = await(worker.Call("pause")) // It never rejects.
			s.lastGap = time.Now()
		}
		task()
	}()
}
