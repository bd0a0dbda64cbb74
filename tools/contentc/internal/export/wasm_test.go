package export

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/net/standalone"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/tools/contentc/internal/export/engine"
)

// step is an order to the engine, at a moment.
type step struct {
	Now        int64
	Type, Text string
}

// yearOfPlay has four visits, each of which tries every action and purchase, once and then as often as it can.
func yearOfPlay(game *registry.Game) (steps []step) {
	now := int64(1893456000000)
	for range 4 {
		steps = append(steps, step{now, "open", ""}, step{now, "send", client.Hello("any")})
		for _, e := range game.Entries {
			op := map[registry.Kind]string{registry.Action: "act", registry.Generator: "buy", registry.Upgrade: "buy"}[e.Kind]
			if op != "" {
				now += 700
				one, most := client.Command(client.NewID(now), op, e.ID), client.Command(client.NewID(now), op, e.ID)
				steps = append(steps, step{now, "send", one}, step{now, "send", strings.Replace(most, "{", `{"count":"max",`, 1)})
			}
		}
		steps = append(steps, step{now, "close", ""})
		now += 122 * 24 * time.Hour.Milliseconds()
	}
	return append(steps, step{now, "download", ""})
}

// sevens is the randomness of both runs.
type sevens struct{}

func (sevens) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte{7}, len(p))), nil }

// acks counts the commands that are accepted.
type acks int

func (a *acks) Write(message []byte) { *a += acks(bytes.Count(message, []byte(`"type":"ack"`))) }
func (*acks) Closed()                {}

func playNatively(t *testing.T, game *registry.Game, steps []step) string {
	var now int64
	var tasks []func()
	var conn *standalone.Conn
	var accepted acks
	e := standalone.New(standalone.Config{
		Game: game, Storage: new(standalone.Memory), Seeds: sevens{},
		Clock: func() time.Time { return time.UnixMilli(now) }, Go: func(task func()) { tasks = append(tasks, task) },
	})
	for _, s := range steps {
		now = s.Now
		switch s.Type {
		case "open":
			conn = e.Connect(&accepted)
		case "send":
			conn.Receive(t.Context(), []byte(s.Text))
		case "close":
			conn.Close()
		}
		for ; len(tasks) > 0; tasks = tasks[1:] {
			tasks[0]()
		}
	}
	if accepted < 4 {
		t.Errorf("%s: only %d commands were accepted", game.ID, accepted)
	}
	return must(e.Download())
}

// playerRow holds the state and the receipts. The head is left out, since its leases follow real timers.
func playerRow(file string) []byte {
	var rows standalone.Rows
	_, packed, _ := strings.Cut(file, ":")
	must(0, json.UnmarshalRead(must(gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))), &rows))
	return rows["player"]
}

func TestWebAssemblySavesTheSameBytesAfterAYear(t *testing.T) {
	effort.Slow(t)
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is missing: install Node 20 or later")
	}
	type script struct {
		Registry string
		Steps    []step
		game     *registry.Game
	}
	var scripts []script
	for _, file := range must(filepath.Glob("../../../../content/*/game.cue")) {
		game := must(Playable(compile.Folder(filepath.Dir(file)).Game))
		scripts = append(scripts, script{string(game.Encode()), yearOfPlay(game), game})
	}
	input, output := filepath.Join(t.TempDir(), "in.json"), filepath.Join(t.TempDir(), "out.json")
	must(0, os.WriteFile(input, marshal(map[string]any{"Engine": must(engine.Build(t.Context(), ".")), "Scripts": scripts}), 0o600))
	if said, err := exec.CommandContext(t.Context(), "node", "testdata/replay.mjs", input, output).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	var files []string
	must(0, json.Unmarshal(must(os.ReadFile(output)), &files))
	if len(files) < 5 {
		t.Fatalf("%d games were played", len(files))
	}
	for i, s := range scripts {
		if native := playerRow(playNatively(t, s.game, s.Steps)); len(native) == 0 || !bytes.Equal(native, playerRow(files[i])) {
			t.Errorf("%s: the saves differ", s.game.ID)
		}
	}
}
