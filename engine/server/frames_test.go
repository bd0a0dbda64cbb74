package server

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
)

// tape is a connection that has been sent some bytes, and keeps those that are written to it.
type tape struct {
	net.Conn
	http.ResponseWriter
	sent    io.Reader
	written bytes.Buffer
}

func (t *tape) Read(p []byte) (int, error)  { return t.sent.Read(p) }
func (t *tape) Write(p []byte) (int, error) { return t.written.Write(p) }
func (*tape) Close() error                  { return nil }

func (t *tape) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return t, bufio.NewReadWriter(bufio.NewReader(t), bufio.NewWriter(t)), nil
}

// library is the judge of what frames mean.
func library(t *testing.T, sent []byte) (*websocket.Conn, *tape) {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	request.Header = http.Header{
		"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"c2l4dGVlbiBieXRlcy4uLg=="},
	}
	conn := &tape{ResponseWriter: httptest.NewRecorder(), sent: bytes.NewReader(sent)}
	ws, err := websocket.Accept(conn, request, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = ws.CloseNow() })
	return ws, conn
}

func TestTextIsFramedAsTheLibraryFramesIt(t *testing.T) {
	for _, size := range []int{0, 125, 126, 127, 65535, 65536} {
		ws, conn := library(t, nil)
		message := make([]byte, size)
		if err := ws.Write(t.Context(), websocket.MessageText, message); err != nil || !bytes.Equal(conn.written.Bytes(), append(appendTextHead(nil, size), message...)) {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}

func FuzzTakeText(f *testing.F) {
	hello := []byte{0x81, 0x85, 0x37, 0xfa, 0x21, 0x3d, 0x7f, 0x9f, 0x4d, 0x51, 0x58}
	if message, _, _ := takeText(bufio.NewReader(bytes.NewReader(hello))); string(message) != "Hello" {
		f.Fatalf("got %q", message)
	}
	f.Add(hello)
	f.Add(hello[:9])
	f.Add(append([]byte{0x81, 0xfe, 0, 130, 1, 2, 3, 4}, make([]byte, 140)...))
	f.Add([]byte{0x81, 0x05, 'p', 'l', 'a', 'i', 'n'})
	f.Add([]byte{0x01, 0x81, 0, 0, 0, 0, 'a', 0x80, 0x81, 0, 0, 0, 0, 'b'})
	f.Add([]byte{0xc1, 0x81, 0, 0, 0, 0, 'a'})
	f.Fuzz(func(t *testing.T, sent []byte) {
		in := bufio.NewReaderSize(bytes.NewReader(sent), readBuffer)
		message, taken, _ := takeText(in)
		message = bytes.Clone(message)
		if rest, _ := io.ReadAll(in); !bytes.HasSuffix(sent, rest) || taken == (len(rest) == len(sent)) {
			t.Fatalf("%x is left of %x", rest, sent)
		}
		if taken {
			ws, _ := library(t, sent)
			if kind, want, err := ws.Read(t.Context()); err != nil || kind != websocket.MessageText || !bytes.Equal(message, want) {
				t.Fatalf("%x is %q, and to the library %q, %v", sent, message, want, err)
			}
		}
	})
}
