// Command embed serves a game from a program of your own. docs/embedding.md explains it.
package main

import (
	"context"
	"errors"
	"log"
	"net"
	"os"
	"os/signal"
	"syscall"

	"example.com/tickless/client/page"
	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server"
	"example.com/tickless/engine/store/sqlite"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	listener, err := server.Listen(ctx, "127.0.0.1:8080")
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("play at http://%s", listener.Addr())
	if err := serve(ctx, "game.db", listener); err != nil {
		log.Fatal(err)
	}
}

func serve(ctx context.Context, db string, listener net.Listener) (err error) {
	game, err := registry.Decode(minerloop.Registry) // or the bytes that contentc build wrote
	if err != nil {
		return err
	}
	store, err := sqlite.Open(ctx, db)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	s, err := server.New(ctx, game, server.Config{Store: store, Page: page.Handler()})
	if err != nil {
		return err
	}
	return s.Serve(ctx, listener) // until ctx ends
}
