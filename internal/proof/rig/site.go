package rig

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"example.com/tickless/internal/proof/client"
)

// Site is one game in one database.
type Site struct {
	rig  *Rig
	Game *Game
	// DB is a new SQLite file, unless it is set to another.
	DB string
}

// Site makes one, and starts nothing.
func (r *Rig) Site(game *Game) *Site { return &Site{r, game, r.Path("game.db")} }

// Serve starts a server with its rate limits lifted.
func (s *Site) Serve(ctx context.Context, flags ...string) (*client.Process, error) {
	return s.ServeLimited(ctx, append(flags, "--guest-rate", "0", "--command-rate", "0")...)
}

// ServeLimited starts a server under the default limits.
func (s *Site) ServeLimited(ctx context.Context, flags ...string) (*client.Process, error) {
	return client.Start(ctx, s.rig.binary, append(flags, "--registry", s.Game.Path, "--db", s.DB)...)
}

// Operate runs one of the operator's commands.
func (s *Site) Operate(ctx context.Context, args ...string) (Run, error) {
	return Time(exec.CommandContext(ctx, s.rig.binary, append(args, "--db", s.DB)...))
}

// Record is what an imported player starts with.
type Record struct {
	Amounts  map[string]string `json:"amounts"`
	LastSeen time.Time         `json:"lastSeen,omitzero"`
}

// Token is that of an imported player, counted from 0.
func Token(player int) string { return fmt.Sprintf("a token for the load: %d", player) }

// Import adds players to a site that has been served.
func (s *Site) Import(ctx context.Context, players int, recordOf func(player int) Record) (Run, error) {
	file, err := os.Create(s.rig.Path("players.jsonl"))
	if err != nil {
		return Run{}, err
	}
	out := bufio.NewWriter(file)
	lines := jsontext.NewEncoder(out)
	for player := 0; player < players && err == nil; player++ {
		err = json.MarshalEncode(lines, struct {
			ID    int    `json:"id"`
			Token string `json:"token"`
			Record
		}{player, Token(player), recordOf(player)})
	}
	if err := errors.Join(err, out.Flush(), file.Close()); err != nil {
		return Run{}, err
	}
	return s.Operate(ctx, "import", file.Name())
}

// Imported returns the hellos of some players, spread evenly over all those that were imported.
func Imported(some, of int) []string {
	hellos := make([]string, some)
	for i := range hellos {
		hellos[i] = client.Hello(Token(i * (of / some)))
	}
	return hellos
}

// Guests makes n new players over HTTP, and returns the hello that each would say.
func Guests(ctx context.Context, address string, n int, hello func(token string) string) ([]string, error) {
	hellos := make([]string, n)
	var group errgroup.Group
	group.SetLimit(32)
	for i := range hellos {
		group.Go(func() error {
			guest, err := client.NewGuest(ctx, address)
			hellos[i] = hello(guest.Token)
			return err
		})
	}
	return hellos, group.Wait()
}
