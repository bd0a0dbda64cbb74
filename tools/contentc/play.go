package main

import (
	"context"
	"os"

	"example.com/tickless/tools/contentc/internal/live"
	"example.com/tickless/tools/contentc/internal/play"
	"example.com/tickless/tools/contentc/internal/web"
)

type playCommand struct {
	Folder string `arg:"" name:"dir" help:"The game's folder."`
	Web    bool   `help:"Play in a browser, with time controls."`
	Listen string `default:"127.0.0.1:8081" help:"The loopback address for --web."`
}

func (c playCommand) Run(w *workbench) error {
	folder, version, err := w.live(c.Folder)
	if err != nil {
		return err
	}
	if c.Web {
		return web.Run(context.Background(), folder, c.Listen, w.out)
	}
	return play.Run(context.Background(), folder, version, os.Stdin, w.out)
}

// live compiles a game that is to be reloaded on each save, and shows its messages.
func (w *workbench) live(path string) (*live.Folder, live.Version, error) {
	if err := (folders{path}).exist(); err != nil {
		return nil, live.Version{}, err
	}
	watchdog, err := w.watchdog()
	if err != nil {
		return nil, live.Version{}, err
	}
	folder := &live.Folder{Path: path, Watchdog: watchdog}
	version, err := folder.Compile(context.Background())
	for _, message := range version.Messages {
		w.complain(message)
	}
	if err == nil && version.Broken {
		err = errContent
	}
	return folder, version, err
}
