package source

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// Watchdog evaluates games in a child process, because CUE cannot be
// interrupted, and a runaway comprehension must not take its caller along.
type Watchdog struct {
	// Command starts a program that calls Serve.
	Command []string
	Time    time.Duration
	// Memory is in bytes.
	Memory uint64
}

type request struct {
	Folder   string
	Sections []string
	Time     time.Duration
	Memory   uint64
}

// Load is the package's Load within the watchdog's limits. Exceeding one is a finding, not an error.
func (w Watchdog) Load(ctx context.Context, folder string, sections []string) (*Tree, error) {
	var in, out, stderr bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(request{folder, sections, w.Time, w.Memory}); err != nil {
		return nil, fmt.Errorf("ask for evaluation: %w", err)
	}
	child := exec.CommandContext(ctx, w.Command[0], w.Command[1:]...) //nolint:gosec // the caller names its own program
	child.Stdin, child.Stdout, child.Stderr = &in, &out, &stderr
	if err := child.Start(); err != nil {
		return nil, fmt.Errorf("start evaluation: %w", err)
	}
	err := child.Wait()
	tree := new(Tree)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		firstLine, _, _ := strings.Cut(stderr.String(), "\n")
		return unevaluated(os.DirFS(folder), fmt.Sprintf("CUE crashed on the game (%v: %s)", err, firstLine)), nil
	}
	if err := gob.NewDecoder(&out).Decode(tree); err != nil {
		return nil, fmt.Errorf("read evaluation: %w", err)
	}
	return tree, nil
}

// Serve is the child's side of a Watchdog. The process must exit as soon as it
// returns, since the evaluation may still be running.
func Serve(in io.Reader, out io.Writer) error {
	var r request
	if err := gob.NewDecoder(in).Decode(&r); err != nil {
		return fmt.Errorf("read request: %w", err)
	}
	return gob.NewEncoder(out).Encode(r.watch())
}

// LoadAndExit is Load without the child process, for a program that exits
// straight afterwards: a runaway evaluation goes on until it does.
func (w Watchdog) LoadAndExit(folder string, sections []string) *Tree {
	return request{folder, sections, w.Time, w.Memory}.watch()
}

func (r request) watch() *Tree {
	// These would let the environment change a build.
	_, _ = os.Unsetenv("CUE_EXPERIMENT"), os.Unsetenv("CUE_DEBUG")
	// Nearly all that CUE allocates stays in use, so collecting early only costs time.
	debug.SetGCPercent(1500)
	debug.SetMemoryLimit(int64(r.Memory)) //nolint:gosec // no machine has 2^63 bytes
	// A stack that overflows cannot be recovered from, so the limit on memory has to come first.
	debug.SetMaxStack(math.MaxInt)
	folder := os.DirFS(r.Folder)
	done := make(chan *Tree, 1)
	go func() {
		defer func() {
			if crash := recover(); crash != nil {
				done <- unevaluated(folder, fmt.Sprintf("CUE crashed on the game (%v)", crash))
			}
		}()
		done <- Load(folder, r.Sections)
	}()
	deadline, poll := time.After(r.Time), time.Tick(10*time.Millisecond)
	for {
		select {
		case tree := <-done:
			return tree
		case <-deadline:
			return unevaluated(folder, fmt.Sprintf("evaluating the game takes more than the limit of %v", r.Time))
		case <-poll:
			if r.outOfMemory() {
				return unevaluated(folder, fmt.Sprintf("evaluating the game takes more than the limit of %d MiB of memory", r.Memory>>20))
			}
		}
	}
}

// outOfMemory also gives up when most of the limit is in use for good, since
// the collector would then spend many seconds on the way to the limit itself.
func (r request) outOfMemory() bool {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	live, objects, stacks := samples[0].Value.Uint64(), samples[1].Value.Uint64(), samples[2].Value.Uint64()
	return live > r.Memory/5*3 || objects+stacks > r.Memory
}

// unevaluated makes the tree of a game that could not be evaluated. It points at
// the likeliest cause: the loop whose source holds the largest number.
func unevaluated(folder fs.FS, text string) *Tree {
	l := newLoader(folder)
	suspect, largest := Span{}, -1.0
	for _, name := range l.list() {
		if suspect.File == "" {
			suspect.File = name
		}
		if source, _ := l.read(name); len(source) > 1<<20 {
			continue // parsing it may be what took too long
		}
		if file := l.parse(name); file != nil {
			ast.Walk(file, nil, func(node ast.Node) {
				if each, ok := node.(*ast.ForClause); ok && largestNumber(each) > largest {
					suspect, largest = spanOf(each), largestNumber(each)
				}
			})
		}
	}
	if largest >= 0 {
		text += "; look for a comprehension that yields too much, perhaps this one"
	}
	l.fail(suspect, "%s", text)
	return l.Tree
}

func largestNumber(node ast.Node) (largest float64) {
	ast.Walk(node, nil, func(node ast.Node) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind != token.STRING {
			number, _ := strconv.ParseFloat(strings.ReplaceAll(literal.Value, "_", ""), 64)
			largest = max(largest, number)
		}
	})
	return largest
}
