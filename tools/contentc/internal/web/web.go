// Package web lets a designer play a game in a browser while editing it. It
// runs the real server on the memory store, with a clock that can be put forward.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/tools/contentc/internal/live"
)

// Run serves the folder's game, which must have compiled, until ctx ends. It writes its address to out.
func Run(ctx context.Context, folder *live.Folder, address string, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &devServer{address: address, store: memory.New(), controls: newControls(), game: folder.Latest().Game.Registry()}
	s.controls.showVersion(folder.Latest(), nil)
	saves := make(chan save)
	stopWatching, err := folder.Watch(ctx, func(version live.Version, err error) {
		select {
		case saves <- save{version, err}:
		case <-ctx.Done():
		}
	})
	if err != nil {
		return err
	}
	defer func() { cancel(); stopWatching() }()
	if err := s.start(ctx); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(out, "Play at http://%s\nEach save is loaded at once. Ctrl-C ends.\n", s.address)
	for err == nil && ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-s.stopped:
			return s.failure
		case saved := <-saves:
			s.reload(ctx, saved)
		case <-s.controls.freshStarts:
			err = s.startAfresh(ctx)
		case length := <-s.controls.absences:
			err = s.restart(ctx, func() { s.controls.skip(length) })
		}
	}
	if ctx.Err() != nil {
		err = nil // it was cut short
	}
	return errors.Join(err, s.stop())
}

type save struct {
	version live.Version
	err     error
}

// devServer runs one server after another on the same address. Only Run's goroutine uses it.
type devServer struct {
	address  string
	store    *memory.Store
	controls *controls
	game     *registry.Game
	// heldBack is the latest save, if it is valid but the players cannot be carried over to it.
	heldBack *live.Version

	server *server.Server
	cancel context.CancelFunc
	// failure may be read once stopped is closed.
	stopped chan struct{}
	failure error
}

func (s *devServer) start(ctx context.Context) error {
	listener, err := server.Listen(ctx, s.address)
	if err != nil {
		return err
	}
	s.address = listener.Addr().String()
	s.server, err = server.New(ctx, s.game, server.Config{
		Store: s.store, Clock: s.controls.now, Page: s.controls.routes(),
		Log: slog.New(problemLog{s.controls}),
	})
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	s.serve(ctx, listener)
	return nil
}

func (s *devServer) serve(ctx context.Context, listener net.Listener) {
	ctx, s.cancel = context.WithCancel(ctx)
	s.stopped = make(chan struct{})
	go func() {
		defer close(s.stopped)
		s.failure = s.server.Serve(ctx, listener)
	}()
}

func (s *devServer) stop() error {
	s.cancel()
	<-s.stopped
	return s.failure
}

// restart makes a change while every player is away. Their pages come back by themselves.
func (s *devServer) restart(ctx context.Context, change func()) error {
	if err := s.stop(); err != nil {
		return err
	}
	change()
	return s.start(ctx)
}

func (s *devServer) reload(ctx context.Context, saved save) {
	s.heldBack = nil
	if saved.err != nil || saved.version.Broken {
		s.controls.showVersion(saved.version, saved.err)
		return
	}
	// The version is shown first, since that clears the problems, and the change itself may add some.
	before := s.controls.source()
	s.controls.showVersion(saved.version, nil)
	game := saved.version.Game.Registry()
	if err := s.carryOver(ctx, game); err != nil {
		s.heldBack = &saved.version
		s.controls.holdBack(before, err)
		return
	}
	s.game = game
	s.controls.reloads.Add(1)
}

func (s *devServer) carryOver(ctx context.Context, game *registry.Game) error {
	if game.ID != s.game.ID {
		return fmt.Errorf("the game's id has changed from %q to %q, which makes it another game", s.game.ID, game.ID)
	}
	return s.server.Host().ChangeContent(ctx, game, journal.AnyLoss) // The only player is the designer.
}

// startAfresh serves the save that was held back, and forgets all players.
func (s *devServer) startAfresh(ctx context.Context) error {
	version := s.heldBack
	if version == nil {
		return nil
	}
	return s.restart(ctx, func() {
		s.store, s.game, s.heldBack = memory.New(), version.Game.Registry(), nil
		s.controls.showVersion(*version, nil)
		s.controls.reloads.Add(1)
	})
}
