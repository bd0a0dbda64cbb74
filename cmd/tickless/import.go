package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"

	"example.com/tickless/internal/operate/importer"
)

// An import holds SQLite's one write lock for much of its time, and if it were suspended then, all play would stop.
// So the command only feeds the file to a copy of itself that job control does not reach. When the
// command is suspended, that worker runs out of records between two transactions, and waits.

// workerMark is in the worker's environment.
const workerMark = "TICKLESS_IMPORT_WORKER"

type importCommand struct {
	format
	File        string            `arg:"" help:"The records, or - for standard input."`
	Field       map[string]string `placeholder:"NAME=PATH" help:"Read id, token, name, passwordHash, issuer, subject, lastSeen, an entry or the like of lifetime(ENTRY) from a path such as wallet.soft, items.0.count or items[name=gold].count, and ignore the other fields."`
	PublicNames bool              `env:"-" help:"Show their names on leaderboards and at tables, as the other system did. Otherwise those serve only to sign in."`
	Check       bool              `help:"Only find the mistakes."`
}

// Run imports players.
func (c *importCommand) Run(ctx context.Context, call *kong.Context, db *database) (err error) {
	if os.Getenv(workerMark) != "" {
		return c.work(ctx, db)
	}
	file := os.Stdin
	if c.File != "-" {
		file, err = os.Open(kong.ExpandPath(c.File))
		if err != nil {
			return err
		}
		defer file.Close()
	}
	err = feedWorker(ctx, file)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		call.Exit(exit.ExitCode()) // It has said why.
	}
	return err
}

func feedWorker(ctx context.Context, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	worker := exec.CommandContext(ctx, program, os.Args[1:]...)
	worker.Env, worker.SysProcAttr = append(os.Environ(), workerMark+"=1"), ownSession()
	var out, complaints bytes.Buffer
	worker.Stdout, worker.Stderr = &out, &complaints
	pipe, err := worker.StdinPipe()
	if err != nil {
		return err
	}
	worker.Cancel = pipe.Close
	if err := worker.Start(); err != nil {
		return err
	}
	var source io.Reader = file
	bar := progress(info.Size(), "importing", progressbar.OptionShowBytes(true))
	if info.Mode().IsRegular() {
		source = new(progressbar.NewReader(file, bar))
	}
	unreadable := make(chan error, 1)
	go func() {
		unreadable <- feed(pipe, source)
		_ = pipe.Close() // The worker may have closed it.
	}()
	err = worker.Wait()
	_ = bar.Finish()
	_, _ = out.WriteTo(os.Stdout)
	_, _ = complaints.WriteTo(os.Stderr)
	if worker.ProcessState.Success() {
		return nil // An interrupt came too late.
	}
	select {
	case failure := <-unreadable:
		return cmp.Or(failure, err)
	default:
		return err
	}
}

// feed marks the end of the records, so that the worker can tell it from the end of this process.
// It returns only an error of reading, since a worker that stops listening says why itself.
func feed(pipe io.Writer, source io.Reader) error {
	chunks, buffer := httputil.NewChunkedWriter(pipe), make([]byte, 32<<10)
	for {
		n, err := source.Read(buffer)
		if _, deaf := chunks.Write(buffer[:n]); deaf != nil {
			return nil
		}
		if errors.Is(err, io.EOF) {
			_ = chunks.Close()
			return nil
		} else if err != nil {
			return err
		}
	}
}

// fed is what the worker reads.
type fed struct{ chunks io.Reader }

func (f fed) Read(into []byte) (int, error) {
	n, err := f.chunks.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errors.New("nothing was imported: the import was cut short")
	}
	return n, err
}

func (c *importCommand) work(ctx context.Context, db *database) error {
	d, err := db.attach(ctx)
	if err != nil {
		return err
	}
	now, err := d.Now(ctx)
	if err != nil {
		return err
	}
	run := importer.Import{
		Store: d.store, Contents: d.Contents, Now: now, By: d.by, Fields: c.Field, Check: c.Check,
		PublicNames: c.PublicNames, Source: strings.ToValidUTF8(filepath.Base(c.File), "?"),
	}
	if c.File == "-" {
		run.Source = "standard input"
	}
	result, err := run.Run(ctx, fed{httputil.NewChunkedReader(os.Stdin)})
	return c.print(result, err, func() error {
		verb := "Added"
		if c.Check {
			verb = "Would add"
		}
		say("%s %s; %d had been imported before.", verb, count(result.Added, "player"), result.Known)
		return nil
	})
}
