// Command tickless serves a game.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Serve serveCommand `cmd:"" default:"withargs" help:"Serve a game. This is the default."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills, which loses nothing either
	call := kong.Parse(&commands{},
		kong.Name("tickless"),
		kong.Description("A server for idle games."),
		kong.DefaultEnvars("TICKLESS"),
		kong.BindTo(ctx, (*context.Context)(nil)),
		serveDefaults,
	)
	call.FatalIfErrorf(call.Run())
}
