// Package engine supplies the WebAssembly that runs an exported game. It is large and
// changes with every rule, so it is built when needed and never committed.
package engine

//go:generate go run ./generate

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// Engine is what an export needs besides the game and the page.
type Engine struct {
	// Wasm is in gzip, since plain file servers compress nothing.
	Wasm []byte
	// Loader is the script that runs it, from the Go release that compiled it.
	Loader string
	// Licenses are those of all that it links.
	Licenses string
	// Revision is the commit that it was built from, if that is known.
	Revision string
}

// File is where go generate leaves an Engine, as JSON.
const File = "built/engine.json"

const program = "example.com/tickless/tools/contentc/internal/export/wasm"

// buildFlags inline calls only where a catch-up spends its time, which makes the download about a tenth smaller. Later flags win.
var buildFlags = []string{
	"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l",
	"-gcflags=math/...=", "-gcflags=cmp=",
	"-gcflags=example.com/tickless/engine/core/...=", "-gcflags=example.com/tickless/engine/core/internal/rules=-l",
	"-gcflags=example.com/tickless/engine/decimal=", "-gcflags=example.com/tickless/internal/rules/formula=",
}

//go:embed built
var built embed.FS

// ErrMissing names the step that was left out.
var ErrMissing = errors.New("this contentc was built without the engine that exported games need, or with an older one; " +
	"in a clone, run: go generate ./tools/contentc/... && go install ./tools/contentc")

// Find returns the embedded engine. A program without a version, as go run makes, builds one from its own source.
func Find(ctx context.Context) (*Engine, error) {
	info, _ := debug.ReadBuildInfo()
	_, source, _, _ := runtime.Caller(0)
	_, sourceErr := os.Stat(source)
	_, goErr := exec.LookPath("go")
	if info.Main.Version == "(devel)" && sourceErr == nil && goErr == nil {
		return Build(ctx, filepath.Dir(source))
	}
	return read(built, info)
}

func read(files fs.FS, info *debug.BuildInfo) (*Engine, error) {
	data, err := fs.ReadFile(files, File)
	if err != nil {
		return nil, ErrMissing
	}
	e := new(Engine)
	if err := json.Unmarshal(data, e); err != nil {
		return nil, ErrMissing
	}
	for _, setting := range info.Settings {
		// An engine that is left over from before a pull may not read this program's registries.
		if setting.Key == "vcs.revision" && e.Revision != "" && setting.Value != e.Revision {
			return nil, ErrMissing
		}
	}
	return e, nil
}

// Build compiles the engine with the go command, in a folder of the module.
func Build(ctx context.Context, folder string) (*Engine, error) {
	scratch, err := os.MkdirTemp("", "tickless-engine-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	output := filepath.Join(scratch, "engine.wasm")
	_, buildErr := run(ctx, folder, "go", slices.Concat([]string{"build"}, buildFlags, []string{"-o", output, program})...)
	root, rootErr := run(ctx, folder, "go", "env", "GOROOT")
	modules, listErr := run(ctx, folder, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", program)
	if err := errors.Join(buildErr, rootErr, listErr); err != nil {
		return nil, fmt.Errorf("build the engine: %w", err)
	}
	wasm, wasmErr := os.ReadFile(output)
	loader, loaderErr := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	licenses, licenseErr := gatherLicenses("Go " + root + "\n" + modules)
	revision, _ := run(ctx, folder, "git", "rev-parse", "HEAD") // Source from an archive has none.
	return &Engine{compress(wasm), string(loader), licenses, revision}, errors.Join(wasmErr, loaderErr, licenseErr)
}

func run(ctx context.Context, folder, name string, args ...string) (string, error) {
	var messages strings.Builder
	command := exec.CommandContext(ctx, name, args...)
	command.Dir, command.Env, command.Stderr = folder, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &messages
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", name, args[0], err, &messages)
	}
	return strings.TrimSpace(string(output)), nil
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	// None of these fails on a buffer.
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = zipper.Write(data)
	_ = zipper.Close()
	return packed.Bytes()
}

// gatherLicenses takes lines that each have a name and its folder.
func gatherLicenses(modules string) (string, error) {
	var all strings.Builder
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(modules, "\n"))) {
		name, folder, _ := strings.Cut(line, " ")
		files, _ := fs.Glob(os.DirFS(folder), "[Ll][Ii][Cc][Ee][Nn][CcSs][Ee]*")
		for _, file := range files {
			text, err := os.ReadFile(filepath.Join(folder, file))
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&all, "==== %s\n\n%s\n", name, text)
		}
	}
	return all.String(), nil
}
