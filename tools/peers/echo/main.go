// Command echo is a WebSocket server that only repeats each message, on the
// library that Tickless uses. It is the peer that shows what the sockets alone cost.
//
// It serves on a free loopback port, whatever its arguments, and logs that as tickless does.
package main

import (
	"bytes"
	"context"
	"log"
	"net"
	"net/http"

	"github.com/coder/websocket"
)

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	log.Print("address=http://", listener.Addr())
	log.Fatal(http.Serve(listener, http.HandlerFunc(echo)))
}

func echo(w http.ResponseWriter, r *http.Request) {
	ws, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = ws.CloseNow() }() // the client has gone
	// A context that can end would cost a registration for each read and write.
	ctx := context.Background()
	for message := new(bytes.Buffer); ; message.Reset() {
		kind, reader, err := ws.Reader(ctx)
		if err != nil {
			return
		}
		if _, err := message.ReadFrom(reader); err != nil || ws.Write(ctx, kind, message.Bytes()) != nil {
			return
		}
	}
}
