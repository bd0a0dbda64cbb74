package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/internal/proof/rig"
)

// bench is one run: what its rows share, and the report that they fill.
type bench struct {
	options
	size
	ctx context.Context
	// root is the module's folder.
	root      string
	rig       *rig.Rig
	minerLoop *rig.Game
	report    report
	known     map[string]any
}

func openBench(ctx context.Context, o options, size size) (*bench, error) {
	b := &bench{options: o, size: size, ctx: ctx, known: map[string]any{}}
	module, err := rig.Time(exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "example.com/tickless"))
	if err != nil {
		return nil, fmt.Errorf("run this from within the module: %w", err)
	}
	b.root = module.Output
	if b.Large == "" && b.Shared != "" {
		b.Large = filepath.Join(b.Shared, "games", "large")
	}
	b.rig, err = rig.Open(ctx, o.Flags)
	if err != nil {
		return nil, err
	}
	b.minerLoop, err = b.rig.Game(minerloop.Registry, "")
	if err != nil {
		return nil, errors.Join(err, b.rig.Close())
	}
	return b, nil
}

// once makes something when a row first asks for it, so that all rows compare with the same figure.
func once[T any](b *bench, name string, produce func() (T, error)) (T, error) {
	if _, asked := b.known[name]; !asked {
		value, err := produce()
		b.known[name] = func() (T, error) { return value, err }
	}
	return b.known[name].(func() (T, error))()
}

// build compiles one of the module's programs.
func (b *bench) build(folder string) (string, error) {
	return once(b, folder, func() (string, error) {
		path := b.rig.Path(filepath.Base(folder))
		_, err := rig.Time(b.command("go", "build", "-o", path, "./"+folder))
		return path, err
	})
}

func (b *bench) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(b.ctx, program, args...)
	command.Dir, command.Env = b.root, append(os.Environ(), "TICKLESS_SHARED="+b.Shared)
	return command
}

func (b *bench) add(l line) { b.report.add(l) }

// missing says what a user must install or give before something can be measured.
type missing string

func (m missing) Error() string { return string(m) }

func need(program, install string) error {
	if _, err := exec.LookPath(program); err != nil {
		return missing(fmt.Sprintf("%s is not on the PATH; run: %s", program, install))
	}
	return nil
}

// skipIfMissing notes what is missing, and returns any other error.
func (b *bench) skipIfMissing(err error) error {
	if what, is := errors.AsType[missing](err); is {
		b.report.skip(what)
		return nil
	}
	return err
}
