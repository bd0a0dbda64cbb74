// Package pgtest runs a throw-away PostgreSQL cluster on loopback, for tests and benchmarks.
package pgtest

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Password is that of the cluster's one user. It must never show in a log.
const Password = "hush-4f9c1e"

// Cluster is one PostgreSQL server, which ends with the test that started it.
type Cluster struct {
	// Address is its HOST:PORT, also after a restart.
	Address string

	t         testing.TB
	bin, dir  string
	settings  []string
	owner     *syscall.SysProcAttr
	databases atomic.Int64
	process   *os.Process
	exited    chan struct{}
}

// Start makes a cluster, which takes about a second, or skips the test if
// PostgreSQL is not installed. A setting is written as "fsync=off".
func Start(t testing.TB, settings ...string) *Cluster {
	t.Helper()
	c := newCluster(t, settings)
	c.run("initdb", "-D", "data", "-U", "tickless", "--pwfile=password", "--auth=scram-sha-256", "--no-sync", "--locale=C", "-E", "UTF8")
	c.Resume()
	return c
}

// newCluster has a folder and an address, but no data yet.
func newCluster(t testing.TB, settings []string) *Cluster {
	t.Helper()
	c := &Cluster{t: t, bin: binaries(t), settings: settings}
	var err error
	c.dir, err = os.MkdirTemp("", "pgtest") //nolint:usetesting // another user must reach it
	c.check(err)
	t.Cleanup(func() {
		c.Crash()
		c.check(os.RemoveAll(c.dir))
	})
	c.check(os.WriteFile(filepath.Join(c.dir, "password"), []byte(Password), 0o644))
	c.owner, c.Address = handOver(t, c.dir), c.freeAddress()
	return c
}

func (c *Cluster) freeAddress() string {
	c.t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	c.check(err)
	c.check(free.Close())
	return free.Addr().String()
}

func (c *Cluster) run(program string, args ...string) {
	c.t.Helper()
	// The program would end with the thread that started it, which a backup might take over and end.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if output, err := c.command(program, args...).CombinedOutput(); err != nil {
		c.t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

func binaries(t testing.TB) string {
	t.Helper()
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		return filepath.Dir(debian[len(debian)-1])
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		t.Skip("PostgreSQL is not installed")
	}
	return filepath.Dir(initdb)
}

func (c *Cluster) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// Program is the path of one of PostgreSQL's own, such as pgbench.
func (c *Cluster) Program(name string) string { return filepath.Join(c.bin, name) }

// PID is that of the process whose children do the cluster's work.
func (c *Cluster) PID() int { return c.process.Pid }

func (c *Cluster) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(c.Program(name), args...)
	command.Dir, command.SysProcAttr = c.dir, c.owner
	return command
}

func (c *Cluster) url(database string) string {
	return fmt.Sprintf("postgres://tickless:%s@%s/%s?sslmode=disable", Password, c.Address, database)
}

// Database returns the URL of a new, empty one.
func (c *Cluster) Database(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("game", c.databases.Add(1))
	Exec(t, c.url("postgres"), "CREATE DATABASE "+name)
	return c.url(name)
}

// Exec runs statements on a connection of their own.
func Exec(t testing.TB, url, sql string) {
	t.Helper()
	if err := execute(url, sql); err != nil {
		t.Fatal(err)
	}
}

func execute(url, sql string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, sql)
	return err
}

// Stop shuts the cluster down in good order, cutting its connections.
func (c *Cluster) Stop() { c.end(syscall.SIGINT) }

// Crash ends it at once, so that Resume must recover from the log.
func (c *Cluster) Crash() { c.end(syscall.SIGQUIT) }

// Restart is Crash and Resume.
func (c *Cluster) Restart() {
	c.Crash()
	c.Resume()
}

func (c *Cluster) end(signal os.Signal) {
	if c.process != nil {
		_ = c.process.Signal(signal) // fails only if it has ended already
		<-c.exited
		c.process = nil
	}
}

// Resume starts a cluster that has ended, and returns once it answers.
func (c *Cluster) Resume() {
	c.t.Helper()
	c.launch()
	c.await("PostgreSQL", func() error { return execute(c.url("postgres"), "SELECT") })
}

// await gives up early if the cluster ends.
func (c *Cluster) await(what string, try func() error) {
	c.t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for err := try(); err != nil; err = try() {
		select {
		case <-c.exited:
		case <-time.After(20 * time.Millisecond):
			if time.Now().Before(deadline) {
				continue
			}
		}
		log, _ := os.ReadFile(filepath.Join(c.dir, "log"))
		c.t.Fatalf("waiting for %s: %v\n%s", what, err, log)
	}
}

func (c *Cluster) launch() {
	c.t.Helper()
	host, port, _ := net.SplitHostPort(c.Address)
	args := []string{"-D", "data", "-h", host, "-p", port, "-k", ""}
	for _, setting := range c.settings {
		args = append(args, "-c", setting)
	}
	command := c.command("postgres", args...)
	c.exited = c.spawn(command)
	c.process = command.Process
}

// spawn starts a program that writes to the cluster's log.
func (c *Cluster) spawn(command *exec.Cmd) (exited chan struct{}) {
	c.t.Helper()
	log, err := os.OpenFile(filepath.Join(c.dir, "log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
	c.check(err)
	defer log.Close()
	command.Stderr = log
	started, exited := make(chan error), make(chan struct{})
	go func() {
		defer close(exited)
		runtime.LockOSThread() // The program ends with the thread that started it.
		started <- command.Start()
		_ = command.Wait() // An early end is reported by whoever waits for it to answer.
	}()
	c.check(<-started)
	return exited
}
