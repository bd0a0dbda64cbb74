// Package export turns a game into static files, which play in a browser with no server.
//
// All code is loaded by plain script elements. Modules, workers and fetches would need
// CORS headers in a frame that has no origin, and would not load from a file at all.
package export

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/registry"
	"example.com/tickless/tools/contentc/internal/export/engine"
)

//go:embed dist
var dist embed.FS

const (
	indexFile = "index.html"
	// offlineFile must be beside indexFile, since a service worker controls only its own folder.
	offlineFile = "tickless-offline.js"
	ownFolder   = "tickless/"
	// listFile names the files of an export, so that the next one knows which it may replace.
	listFile = ownFolder + "files.txt"
)

// Site is the files of an export, by their paths.
type Site map[string][]byte

// Options are what goes into a Site.
type Options struct {
	// Game is the game as it was compiled, and Playable what Playable has made of it.
	Game, Playable *registry.Game
	// Saves names the game's saves on a device.
	Saves  string
	Engine *engine.Engine
	// Page is a front end to export in place of the built-in page, or nil.
	Page fs.FS
}

// Playable returns a copy of a game without what needs a server, and with only the names of its files.
func Playable(game *registry.Game) (*registry.Game, error) {
	playable, err := registry.Decode(game.Encode())
	if err != nil {
		return nil, err
	}
	playable.Tables, playable.Leaderboards, playable.Guilds = nil, nil, nil
	for i := range playable.Files() {
		playable.Look.Files[i].Data = nil
	}
	return playable, relink(playable)
}

func relink(game *registry.Game) error {
	if problems := game.Link(); len(problems) > 0 {
		return fmt.Errorf("the game does not work without a server: %w", problems[0])
	}
	return nil
}

// New puts an export together. It also returns warnings about a custom page.
func New(o Options) (site Site, warnings []string, err error) {
	site = Site{}
	if o.Page == nil {
		site.addBuiltInPage(o.Game)
	} else if err := site.addCustomPage(o.Page); err != nil {
		return nil, nil, err
	}
	for _, file := range o.Game.Files() {
		site[file.Path()] = file.Data
	}
	site[ownFolder+"licenses.txt"] = []byte(o.Engine.Licenses)
	launcher := site.addHashed("game.js", script("ticklessGame", gameScript{
		Name: "tickless " + o.Game.ID + " " + o.Saves, ID: o.Game.ID, Registry: string(o.Playable.Encode()), Worker: string(built("worker.js")),
		Engine:  site.addHashed("engine.js", script("ticklessEngine", engineScript{o.Engine.Loader, o.Engine.Wasm}, nil)),
		Offline: offlineFile, Inlined: site.addInlined(o.Game),
	}, built("launcher.js")))
	site[indexFile], warnings = prepareIndex(site[indexFile], launcher, site.addManifest(o.Game))
	site[offlineFile] = script("ticklessFiles", offlineScript{o.Game.ID + " " + o.Saves, site.version(), site.paths()}, built("offline.js"))
	site[listFile] = []byte(strings.Join(append(site.paths(), listFile), "\n") + "\n")
	return site, warnings, nil
}

// These are what the scripts in client/page/export are given. messages.ts describes them.
type (
	gameScript struct {
		Name     string `json:"name"`
		ID       string `json:"id"`
		Registry string `json:"registry"`
		Worker   string `json:"worker"`
		Engine   string `json:"engine"`
		Offline  string `json:"offline"`
		Inlined  string `json:"inlined,omitempty"`
	}
	engineScript struct {
		Loader string `json:"loader"`
		Wasm   []byte `json:"wasm"`
	}
	offlineScript struct {
		Game    string   `json:"game"`
		Version string   `json:"version"`
		Paths   []string `json:"paths"`
	}
)

// script sets a global to a value, and then runs code.
func script(global string, value any, code []byte) []byte {
	return fmt.Appendf(nil, "globalThis.%s = %s;\n%s", global, marshal(value), code)
}

func marshal(value any) []byte {
	data, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		panic(err) // All text has been checked to be UTF-8.
	}
	return data
}

func built(name string) []byte {
	data, err := dist.ReadFile("dist/" + name)
	if err != nil {
		panic(err)
	}
	return data
}

// addHashed names a file after its content, so that no cache mixes two uploads. It returns the path.
func (s Site) addHashed(name string, data []byte) string {
	path := fmt.Sprintf("%s%.8x-%s", ownFolder, sha256.Sum256(data), name)
	s[path] = data
	return path
}

func (s Site) paths() []string { return slices.Sorted(maps.Keys(s)) }

// version changes with any file.
func (s Site) version() string {
	sum := sha256.New()
	for _, path := range s.paths() {
		_, _ = fmt.Fprintf(sum, "%s %x\n", path, sha256.Sum256(s[path]))
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// Size is that of all files together.
func (s Site) Size() (bytes int) {
	for _, data := range s {
		bytes += len(data)
	}
	return bytes
}
