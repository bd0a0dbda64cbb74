package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/source"
)

// limits bound the evaluation of one game's CUE.
type limits struct {
	TimeLimit   time.Duration `default:"15s"  help:"Refuse a game whose CUE takes longer to evaluate."`
	MemoryLimit uint32        `default:"1024" help:"Refuse a game whose CUE needs more memory, in MiB."`
}

// evaluateCommand is the child process in which a game's CUE is evaluated.
type evaluateCommand struct{}

func (evaluateCommand) Run(w *workbench) error { return source.Serve(os.Stdin, w.out) }

func (w *workbench) watchdog() (source.Watchdog, error) {
	self, err := os.Executable()
	if err != nil {
		return source.Watchdog{}, fmt.Errorf("find this program: %w", err)
	}
	return source.Watchdog{Command: []string{self, "evaluate"}, Time: w.TimeLimit, Memory: uint64(w.MemoryLimit) << 20}, nil
}

// load compiles a game in a child process, within the limits.
func (w *workbench) load(folder string) (*compile.Result, error) {
	watchdog, err := w.watchdog()
	if err != nil {
		return nil, err
	}
	tree, err := watchdog.Load(context.Background(), folder, compile.Sections())
	if err != nil {
		return nil, err
	}
	return compile.Tree(tree, folder), nil
}

// compile shows a game's messages, and returns the game if none is an error.
func (w *workbench) compile(folder string) (*compile.Result, error) {
	result, err := w.load(folder)
	if err != nil {
		return nil, err
	}
	for _, message := range result.Messages {
		w.complain(message)
	}
	if result.Game == nil {
		return nil, errContent
	}
	return result, nil
}
