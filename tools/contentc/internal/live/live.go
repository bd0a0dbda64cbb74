// Package live keeps a game compiled while a designer edits it. Each save is
// compiled in a child process, and a broken one leaves the last good game in place.
package live

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/source"
)

// Version is how a game stands after a compilation.
type Version struct {
	// Messages are those of the latest compilation, and Broken says that one of them is an error.
	Messages []source.Message
	Broken   bool
	// Compiled and Game are the last good game, and nil while there has been none.
	// Game stays the same pointer for as long as the registry stays the same.
	Compiled *compile.Result
	Game     *core.Game
}

// Carry returns the player under this version's game, migrated as by a server.
// Where a server would refuse, it says why, and carries the player without migrations.
func (v Version) Carry(player *core.Player) (*core.Player, error) {
	if player.Game() == v.Game {
		return player, nil
	}
	migrated, err := player.Migrate(v.Game)
	if err != nil {
		return player.Switch(v.Game), err
	}
	return migrated, nil
}

// Folder is a game's source. Its methods may be called from any goroutine.
type Folder struct {
	Path     string
	Watchdog source.Watchdog

	compiling sync.Mutex
	latest    Version
}

// Compile compiles the game as it is on disk now. A mistake in the game is no error.
func (f *Folder) Compile(ctx context.Context) (Version, error) {
	f.compiling.Lock()
	defer f.compiling.Unlock()
	tree, err := f.Watchdog.Load(ctx, f.Path, compile.Sections())
	if err != nil {
		return f.latest, err
	}
	result := compile.Tree(tree, f.Path)
	f.latest.Messages, f.latest.Broken = slices.Concat(result.Messages, result.Advice()), result.Game == nil
	if !f.latest.Broken {
		if f.latest.Game == nil || f.latest.Game.Registry().Hash != result.Game.Hash {
			f.latest.Game = core.NewGame(result.Game)
		}
		f.latest.Compiled = result
	}
	return f.latest, nil
}

// Latest is the outcome of the last compilation.
func (f *Folder) Latest() Version {
	f.compiling.Lock()
	defer f.compiling.Unlock()
	return f.latest
}

// debounce is how long the folder must be left alone, since an editor saves in several steps.
const debounce = 100 * time.Millisecond

// Watch compiles after each save from now on, and calls saved with the outcome.
// It does so on a goroutine of its own, which stop ends and waits for.
func (f *Folder) Watch(ctx context.Context, saved func(Version, error)) (stop func(), err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watch %s: %w", f.Path, err)
	}
	if err := watchTree(watcher, f.Path); err != nil {
		_ = watcher.Close()
		return nil, fmt.Errorf("watch %s: %w", f.Path, err)
	}
	ctx, cancel := context.WithCancel(ctx)
	var following sync.WaitGroup
	following.Go(func() { f.follow(ctx, watcher, saved) })
	return func() {
		cancel()
		following.Wait()
		_ = watcher.Close()
	}, nil
}

func (f *Folder) follow(ctx context.Context, watcher *fsnotify.Watcher, saved func(Version, error)) {
	var due <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-watcher.Events:
			if event.Has(fsnotify.Create) {
				_ = watchTree(watcher, event.Name) // it may be gone already
			}
			if event.Op != fsnotify.Chmod && isSource(event.Name) {
				due = time.After(debounce)
			}
		case err := <-watcher.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				saved(f.Latest(), fmt.Errorf("watch %s: %w", f.Path, err))
			}
			due = time.After(debounce) // events were lost, perhaps a save
		case <-due:
			if version, err := f.Compile(ctx); ctx.Err() == nil {
				saved(version, err)
			}
		}
	}
}

func watchTree(watcher *fsnotify.Watcher, root string) error {
	// The separator makes the walk follow a root that is a link.
	root += string(filepath.Separator)
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return nil //nolint:nilerr // compiling reports what cannot be read
		case name != root && source.IsForeign(entry.Name()):
			return fs.SkipDir
		default:
			return watcher.Add(name)
		}
	})
}

func isSource(name string) bool {
	extensions := []string{".cue", ".csv", ".tsv", ".txt", ".json", ".yaml", ".yml", ".toml", ".po"}
	known := slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) || registry.FormatOf(name).Medium != ""
	return known && !strings.HasPrefix(filepath.Base(name), ".")
}
