// Package version gives the programs their --version flag.
package version

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

// Flag is embedded in a program's commands. It has no variable, since
// TICKLESS_VERSION is a likely name for the release that a script installs.
type Flag struct {
	Version printer `env:"-" help:"Print the version."`
}

type printer bool

// BeforeReset is called by kong, before it would miss a command or an argument.
func (printer) BeforeReset(app *kong.Kong) error {
	_, err := fmt.Fprintf(app.Stdout, "%s %s %s %s/%s\n", app.Model.Name, built(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if err == nil {
		app.Exit(0)
	}
	return err
}

// built is what the go command recorded: a tag, or a version made from the commit.
func built() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
