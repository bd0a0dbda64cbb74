package server

import (
	"io"
	"net"
	"syscall"
	"unsafe"
)

// direct reads and writes a socket with calls that never wait, and so need not tell Go's
// scheduler. It would take a call that was merely preempted for a slow one, and start another thread.
type direct struct {
	raw              syscall.RawConn
	reading, writing transfer
}

// transfer is a read or a write in hand.
type transfer struct {
	data  []byte
	done  int
	errno syscall.Errno
	// try is bound once.
	try func(fd uintptr) (over bool)
}

// attach returns false for a connection that has no descriptor of its own, such as one under TLS.
func (d *direct) attach(conn net.Conn) bool {
	plain, ok := conn.(syscall.Conn)
	if !ok {
		return false
	}
	var err error
	d.raw, err = plain.SyscallConn()
	d.reading.try = func(fd uintptr) bool { return d.reading.make(syscall.SYS_READ, fd) != syscall.EAGAIN }
	d.writing.try = func(fd uintptr) bool { _ = d.writing.make(syscall.SYS_WRITE, fd); return true }
	return err == nil
}

func (c *transfer) make(trap, fd uintptr) syscall.Errno {
	n, _, errno := syscall.RawSyscall(trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(c.data))), uintptr(len(c.data)))
	c.done, c.errno = max(int(n), 0), errno
	return errno
}

// Read waits for data as a net.Conn does.
func (d *direct) Read(p []byte) (int, error) {
	c := &d.reading
	c.data = p
	err := d.raw.Read(c.try)
	switch c.data = nil; {
	case err != nil:
		return 0, err
	case c.errno != 0:
		return 0, c.errno
	case c.done == 0:
		return 0, io.EOF
	}
	return c.done, nil
}

// write returns how much the system took. An error is left for the write that waits to find.
func (d *direct) write(p []byte) int {
	c := &d.writing
	c.data, c.done = p, 0
	_ = d.raw.Write(c.try)
	c.data = nil
	return c.done
}
