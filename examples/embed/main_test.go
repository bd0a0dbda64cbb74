package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/proof/client"
)

func Example_rulesAlone() {
	game, err := registry.Decode(minerloop.Registry)
	if err != nil {
		panic(err)
	}
	player := core.NewGame(game).NewPlayer(core.Seed{}, 0)
	player.Apply(core.Command{Op: core.Act, Target: "mine", Count: decimal.FromInt(10)})
	player.Apply(core.Command{Op: core.Buy, Target: "miner"})
	for arrived := false; !arrived; {
		arrived = player.Advance(3_600_000, 1000) // to an hour, 1,000 steps at a time
	}
	ore, _ := game.Find("ore")
	fmt.Println(player.Own(ore))
	// Output: 3600
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start runs the example until stop, which waits for its end.
func start(t *testing.T, db string) (address string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	listener, err := server.Listen(ctx, "127.0.0.1:0")
	must(t, err)
	ended := make(chan error, 1)
	go func() {
		defer listener.Close()
		ended <- serve(ctx, db, listener)
	}()
	return listener.Addr().String(), func() {
		cancel()
		must(t, <-ended)
	}
}

func TestClickAndGrantOutliveTheProgram(t *testing.T) {
	ctx, db := t.Context(), filepath.Join(t.TempDir(), "game.db")
	address, stop := start(t, db)
	guest, err := client.NewGuest(ctx, address)
	must(t, err)
	conn, welcome, err := client.Connect(ctx, address, guest.Token)
	must(t, err)
	_, err = conn.Ask(ctx, client.Command(client.NewID(welcome.Now), "act", "mine"))
	must(t, err)
	must(t, conn.CloseNow())

	store, err := sqlite.Attach(ctx, db)
	must(t, err)
	for range 2 {
		must(t, deliver(ctx, admin.New(admin.Config{Store: store}), guest.Player, "order-1"))
	}
	must(t, store.Close())
	stop()

	address, stop = start(t, db)
	defer stop()
	conn, welcome, err = client.Connect(ctx, address, guest.Token)
	must(t, err)
	must(t, conn.CloseNow())
	if ore := welcome.View.Amounts["ore"]; ore != "101" {
		t.Errorf("got %s ore from one click and one order of 100", ore)
	}
}

func deliver(ctx context.Context, operator *admin.Operator, buyer, order string) error {
	player, err := operator.Find(ctx, buyer)
	if err != nil {
		return err
	}
	chest := map[string]admin.Amount{"ore": admin.Amount(decimal.FromInt(100))}
	_, err = operator.Grant(ctx, "shop", player, admin.Grant{Key: order, Amounts: chest})
	return err
}

func TestTheManualQuotesThisCode(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		must(t, err)
		return strings.Join(strings.Fields(string(text)), " ")
	}
	code := read("main.go") + read("main_test.go")
	quotes := regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(read("../../docs/embedding.md"), -1)
	if len(quotes) == 0 {
		t.Error("the page has no code")
	}
	for _, quote := range quotes {
		if !strings.Contains(code, quote[1]) {
			t.Errorf("not in the example: %s", quote[1])
		}
	}
}
