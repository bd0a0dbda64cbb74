// Command contentc is the designer's tool: it starts, checks, plays, tests, reviews and builds games.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/version"
)

// The exit codes.
const (
	exitOK = iota
	exitContent
	exitCall
)

// errContent says that a game is at fault, and that its messages have been shown.
var errContent = errors.New("the content is at fault")

// commands are the subcommands, each in a file of its own.
type commands struct {
	Limits limits `embed:""`
	version.Flag

	New       newCommand       `cmd:"" help:"Start a small game, with tests."`
	Check     checkCommand     `cmd:"" help:"Report every mistake in games, and say how each advances."`
	Build     buildCommand     `cmd:"" help:"Write a game's registry, the file that the server loads."`
	Export    exportCommand    `cmd:"" help:"Write a game as static files or a zip, which play in a browser with no server."`
	Test      testCommand      `cmd:"" help:"Check games, then run their tests and pacing claims."`
	Play      playCommand      `cmd:"" help:"Play a game in the terminal, and reload it on each save."`
	Sim       simCommand       `cmd:"" help:"Play a game with bots, and report its pacing."`
	Explain   explainCommand   `cmd:"" help:"Say why a number is what it is."`
	Eval      evalCommand      `cmd:"" help:"Work out a formula."`
	Graph     graphCommand     `cmd:"" help:"Draw what produces, costs and unlocks what."`
	Diff      diffCommand      `cmd:"" help:"Say how two versions of a game differ, and fail if players would lose something."`
	Schema    schemaCommand    `cmd:"" help:"Write or refresh the copy of the schema that editors and cue vet use."`
	Types     typesCommand     `cmd:"" help:"Write a game's ids in TypeScript or C#, for an SDK."`
	Translate translateCommand `cmd:"" help:"Write or update the files that translators fill in, and say what is left to do."`
	Evaluate  evaluateCommand  `cmd:"" hidden:""`
}

// workbench is what every subcommand works with.
type workbench struct {
	limits
	// out takes results, and messages takes what is wrong.
	out, messages io.Writer
}

func main() {
	// A run is short and its heap small, so memory is cheaper than collecting it.
	debug.SetGCPercent(400)
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	var cli commands
	parser := kong.Must(&cli, kong.Name("contentc"), kong.Description("The designer's workbench for Tickless games."))
	call, err := parser.Parse(args)
	if mistake, ok := errors.AsType[*kong.ParseError](err); ok && len(args) == 0 {
		_ = mistake.Context.PrintUsage(false)
		return exitCall
	}
	if err != nil {
		parser.Errorf("%v; see contentc --help", err)
		return exitCall
	}
	switch err := call.Run(&workbench{cli.Limits, os.Stdout, os.Stderr}); {
	case err == nil:
		return exitOK
	case errors.Is(err, errContent):
		return exitContent
	default:
		parser.Errorf("%s", source.Printable(err.Error()))
		return exitCall
	}
}

func (w *workbench) say(format string, args ...any) { _, _ = fmt.Fprintf(w.out, format+"\n", args...) }

func (w *workbench) complain(parts ...any) { _, _ = fmt.Fprintln(w.messages, parts...) }
