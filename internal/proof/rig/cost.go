package rig

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/prometheus/procfs"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
)

// Usage is what a process has taken, or zero where that cannot be read.
type Usage struct {
	Resident int
	CPU      time.Duration
}

// UsageOf reads a running process.
func UsageOf(pid int) Usage {
	proc, err := procfs.NewProc(pid)
	if err != nil {
		return Usage{}
	}
	stat, _ := proc.Stat()
	return Usage{stat.ResidentMemory(), time.Duration(stat.CPUTime() * float64(time.Second))}
}

// Run is a program that has ended. Resident is the most that it was seen to hold.
type Run struct {
	Usage
	Took   time.Duration
	Output string
}

// Time runs a program to its end.
func Time(command *exec.Cmd) (run Run, err error) {
	var out bytes.Buffer
	command.Stdout, command.Stderr = &out, &out
	start := time.Now()
	if err := command.Start(); err != nil {
		return run, err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for ticks := time.Tick(20 * time.Millisecond); ; {
		select {
		case <-ticks:
			run.Resident = max(run.Resident, UsageOf(command.Process.Pid).Resident)
		case err := <-ended:
			run.Took, run.Output = time.Since(start), strings.TrimSpace(out.String())
			if err != nil {
				return run, fmt.Errorf("%s %s: %w: %s", filepath.Base(command.Path), strings.Join(command.Args[1:], " "), err, run.Output)
			}
			run.CPU = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			return run, nil
		}
	}
}

// Spent is the CPU time of both ends of a measurement.
type Spent struct{ Server, Client time.Duration }

// Meter returns a function that says what servers and this process have spent since.
func Meter(servers ...*os.Process) func() Spent {
	read := func() Spent {
		spent := Spent{Client: UsageOf(os.Getpid()).CPU}
		for _, server := range servers {
			spent.Server += UsageOf(server.Pid).CPU
		}
		return spent
	}
	before := read()
	return func() Spent {
		now := read()
		return Spent{now.Server - before.Server, now.Client - before.Client}
	}
}

// Per shares it out among n pieces of work.
func (s Spent) Per(n int) Spent {
	share := func(cpu time.Duration) time.Duration {
		return (cpu / time.Duration(max(n, 1))).Round(100 * time.Nanosecond)
	}
	return Spent{share(s.Server), share(s.Client)}
}

// Play has a crowd play for a time, and says what each command cost.
func Play(ctx context.Context, c *crowd.Crowd, load crowd.Load, length time.Duration, servers ...*os.Process) (crowd.Result, Spent, error) {
	playing, stop := context.WithTimeout(ctx, length)
	defer stop()
	spent := Meter(servers...)
	result, err := c.Play(playing, load)
	return result, spent().Per(len(result.Answers)), errors.Join(err, ctx.Err())
}

// Idling is what connections that do nothing cost a server.
type Idling struct {
	// Each is in resident bytes, and Cores is for all together.
	Each, Cores float64
}

// Idle connects so many players to a server that has none yet, and watches it for a time.
func Idle(ctx context.Context, server *client.Process, players int, length time.Duration, connect func() (*crowd.Crowd, error)) (Idling, error) {
	empty := UsageOf(server.Process.Pid)
	if empty.Resident == 0 {
		return Idling{}, errors.New("the server's memory cannot be read on this system")
	}
	c, err := connect()
	if err != nil {
		return Idling{}, err
	}
	defer c.Close()
	idling, stop := context.WithTimeout(ctx, length)
	defer stop()
	before := UsageOf(server.Process.Pid)
	err = c.Idle(idling)
	after := UsageOf(server.Process.Pid)
	return Idling{float64(after.Resident-empty.Resident) / float64(players), (after.CPU - before.CPU).Seconds() / length.Seconds()}, errors.Join(err, ctx.Err())
}
