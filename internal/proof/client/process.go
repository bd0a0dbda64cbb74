package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
)

// Build compiles the server into dir, and returns its path. Call it from within the module.
func Build(ctx context.Context, dir string) (string, error) {
	path, err := filepath.Abs(filepath.Join(dir, "tickless.exe"))
	if err != nil {
		return "", err
	}
	// Tables for a debugger would double the time that linking takes.
	if out, err := exec.CommandContext(ctx, "go", "build", "-ldflags=-w", "-o", path, "example.com/tickless/cmd/tickless").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the server: %w: %s", err, out)
	}
	return path, nil
}

// Process is a server running as a child, which is killed when its context ends.
type Process struct {
	*exec.Cmd
	// Address is its HOST:PORT.
	Address string

	mu      sync.Mutex
	changed sync.Cond
	log     bytes.Buffer
	ended   bool
	exit    error
}

// Start runs the binary on a free loopback port, and waits until it serves.
func Start(ctx context.Context, binary string, flags ...string) (*Process, error) {
	p := &Process{Cmd: exec.CommandContext(ctx, binary, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)}
	p.changed.L, p.Stderr = &p.mu, p
	if err := p.Start(); err != nil {
		return nil, err
	}
	go func() {
		exit := p.Wait()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.ended, p.exit = true, exit
		p.changed.Broadcast()
	}()
	line, err := p.Await(`address=https?://.*\n`)
	_, p.Address, _ = strings.Cut(strings.TrimSpace(line), "://")
	return p, err
}

// Write takes the server's log.
func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.changed.Broadcast()
	return p.log.Write(text)
}

// Log returns all that the server has written.
func (p *Process) Log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.String()
}

// Await returns the first match of a pattern in the log, once there is one.
func (p *Process) Await(pattern string) (string, error) {
	wanted := regexp.MustCompile(pattern)
	p.mu.Lock()
	defer p.mu.Unlock()
	for !wanted.Match(p.log.Bytes()) {
		if p.ended {
			return "", errors.Join(fmt.Errorf("the server ended: %s", &p.log), p.exit)
		}
		p.changed.Wait()
	}
	return wanted.FindString(p.log.String()), nil
}

// Stop sends SIGTERM, and returns nil if the server exits with 0.
func (p *Process) Stop() error {
	if p.Process.Signal(syscall.SIGTERM) != nil {
		p.Kill() // it has ended, or this system has no such signal
		return nil
	}
	return p.wait()
}

// Kill ends the server as a crash would.
func (p *Process) Kill() {
	_ = p.Process.Kill() // fails if it has ended already
	_ = p.wait()
}

func (p *Process) wait() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.ended {
		p.changed.Wait()
	}
	if p.exit != nil {
		return fmt.Errorf("%w: %s", p.exit, &p.log)
	}
	return nil
}
