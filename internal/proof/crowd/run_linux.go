package crowd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// saturation says how players who never think are run, and how many each worker gets.
func saturation(players int) (run func(*worker, context.Context) error, size int) {
	workers := max(1, runtime.GOMAXPROCS(0)/4)
	return (*worker).runAll, players/workers + 1
}

// runAll runs all of a worker's players on an epoll of its own. A command then costs one
// write and one read, with no read that finds nothing and no goroutine to wake.
func (t *worker) runAll(ctx context.Context) (err error) {
	poll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	defer unix.Close(poll)
	sockets := make([]int, len(t.players))
	for i := range t.players {
		p := &t.players[i]
		sockets[i], err = detach(p.stream)
		if err != nil {
			return err
		}
		defer func() { p.stream = os.NewFile(uintptr(sockets[i]), "socket") }()
		if err := unix.EpollCtl(poll, unix.EPOLL_CTL_ADD, sockets[i], &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(i)}); err != nil {
			return err
		}
	}
	return t.exchange(ctx, poll, sockets)
}

// detach takes a socket from Go's own poller, which would wake a thread for each packet.
func detach(s stream) (socket int, err error) {
	raw, err := s.SyscallConn()
	if err != nil {
		return 0, err
	}
	closed := raw.Control(func(fd uintptr) { socket, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	return socket, errors.Join(closed, err, s.Close())
}

func (t *worker) exchange(ctx context.Context, poll int, sockets []int) (err error) {
	var out []byte
	for i := range t.players {
		out = t.refill(out[:0], &t.players[i], time.Now())
		if err := send(sockets[i], t.players[i].tunnel, out); err != nil {
			return err
		}
	}
	buffer, events := make([]byte, 64<<10), make([]unix.EpollEvent, len(sockets))
	for t.unanswered > 0 || ctx.Err() == nil {
		ready, err := await(poll, events)
		if err != nil {
			return err
		}
		over := ctx.Err() != nil
		for _, event := range ready {
			p, socket := &t.players[event.Fd], sockets[event.Fd]
			received, err := receive(socket, p.tunnel, buffer)
			if err != nil {
				return err
			}
			now := time.Now()
			out, err = p.unpack(out[:0], received, func(message []byte) error { return t.handle(p, message, now) })
			if err != nil {
				return err
			}
			if !over {
				out = t.refill(out, p, now)
			}
			if err := send(socket, p.tunnel, out); err != nil {
				return err
			}
		}
	}
	return nil
}

func await(poll int, events []unix.EpollEvent) ([]unix.EpollEvent, error) {
	switch n, err := unix.EpollWait(poll, events, int(answerTimeout.Milliseconds())); {
	case errors.Is(err, unix.EINTR):
		return nil, nil
	case n <= 0:
		return nil, fmt.Errorf("wait for an answer: %w", cmp.Or(err, os.ErrDeadlineExceeded))
	default:
		return events[:n], nil
	}
}

func receive(socket int, through *tunnel, buffer []byte) ([]byte, error) {
	n, err := unix.Read(socket, buffer)
	if n <= 0 {
		return nil, fmt.Errorf("read: %w", cmp.Or(err, io.EOF))
	}
	return through.open(buffer[:n])
}

// send relies on the socket's buffer, which holds far more than MaxInFlight commands.
func send(socket int, through *tunnel, data []byte) error {
	data, err := through.seal(data)
	if err != nil || len(data) == 0 {
		return err
	}
	if n, err := unix.Write(socket, data); n < len(data) {
		return fmt.Errorf("write: %w", cmp.Or(err, io.ErrShortWrite))
	}
	return nil
}
