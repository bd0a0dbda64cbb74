// Command echo is a WebSocket server that only repeats each message, on the
// library that Tickless uses. It is the peer that shows what the sockets alone cost.
//
// It is started as tickless is, and logs its address in the same way. That is always a free loopback port.
package main

import (
	"bytes"
	"context"
	"flag"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/coder/websocket"
)

func main() {
	flags := flag.NewFlagSet("serve", flag.ExitOnError)
	flags.String("listen", "", "ignored")
	cert, key := flags.String("tls-cert", "", "a certificate, in PEM"), flags.String("tls-key", "", "its key")
	_ = flags.Parse(os.Args[min(2, len(os.Args)):]) // it exits on an error
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	if *cert != "" {
		log.Print("address=https://", listener.Addr())
		log.Fatal(http.ServeTLS(listener, http.HandlerFunc(echo), *cert, *key))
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
