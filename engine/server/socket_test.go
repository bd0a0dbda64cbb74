package server

import (
	"errors"
	"io"
	"net"
	"runtime"
	"testing"
	"time"
)

func TestSendQueueIsBounded(t *testing.T) {
	near, _ := net.Pipe()
	s, message := newSocket(near, newFlusher(func(task func()) { go task() })), make([]byte, 64<<10)
	var err error
	// One full queue may be on its way while the next one fills.
	for sent := 0; err == nil && sent < 3*maxUnsent; sent += len(message) {
		_, err = s.Write(message)
	}
	if !errors.Is(err, errSlowReader) {
		t.Errorf("got %v", err)
	}
}

func TestWaitingWritesLeaveTogether(t *testing.T) {
	near, far := net.Pipe()
	s, got := newSocket(near, newFlusher(func(task func()) { go task() })), make([]byte, 100)
	_, _ = s.Write([]byte("ab"))
	_, _ = far.Read(got[:1]) // the first write is now under way
	for _, text := range []string{"c", "d", "e"} {
		_, _ = s.Write([]byte(text))
	}
	_, _ = far.Read(got[:1])
	if n, err := far.Read(got); err != nil || string(got[:n]) != "cde" {
		t.Errorf("got %q, %v", got[:n], err)
	}
	_ = s.Close()
	if _, err := far.Read(got); !errors.Is(err, io.EOF) {
		t.Errorf("got %v after Close", err)
	}
}

func TestABusySocketIsNotTakenForStalled(t *testing.T) {
	listener, err := Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	near, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	var flush func()
	s := newSocket(near, newFlusher(func(task func()) { flush = task }))
	defer s.Close()
	for tick := range 10 {
		// Each tick finds a message that is about to leave.
		_, _ = s.Write([]byte("ack"))
		dropped := s.dropIfStalled(time.Second, 3*time.Second)
		flush()
		if dropped {
			t.Fatalf("it was dropped at tick %d", tick)
		}
		for s.flusher.unsent.Load() > 0 {
			runtime.Gosched()
		}
	}
}
