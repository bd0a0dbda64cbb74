package server

import (
	"io"
	"net"
	"syscall"
	"unsafe"
)

// direct reads and writes a socket with calls that never wait, and so need not tell Go's scheduler.
// When it is told, the scheduler mistakes a call that was preempted for a slow one, and starts another thread.
type direct struct {
	raw              syscall.RawConn
	reading, writing transfer
}

// transfer is the read or the write that is under way.
type transfer struct {
	data  []byte
	done  int
	errno syscall.Errno
	// try makes the system call. It is bound once, so that a call allocates nothing.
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
	d.reading.try = func(fd uintptr) bool { return d.reading.call(syscall.SYS_READ, fd) != syscall.EAGAIN }
	d.writing.try = func(fd uintptr) bool { _ = d.writing.call(syscall.SYS_WRITE, fd); return true }
	return err == nil
}

func (c *transfer) call(trap, fd uintptr) syscall.Errno {
	n, _, errno := syscall.RawSyscall(trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(c.data))), uintptr(len(c.data)))
	c.done, c.errno = max(int(n), 0), errno
	return errno
}

// Read waits for data as a net.Conn does.
func (d *direct) Read(p []byte) (int, error) {
	c := &d.reading
	c.data = p
	err := d.raw.Read(c.try)
	c.data = nil
	switch {
	case err != nil:
		return 0, err
	case c.errno != 0:
		return 0, c.errno
	case c.done == 0:
		return 0, io.EOF
	}
	return c.done, nil
}

// write returns how much the system took. After an error that is 0, and the blocking write that follows reports it.
func (d *direct) write(p []byte) int {
	c := &d.writing
	c.data, c.done = p, 0
	_ = d.raw.Write(c.try)
	c.data = nil
	return c.done
}
