package server

import (
	"bufio"
	"net"
	"net/http"
	"slices"
	"time"
)

// pacedPiece is how much of a response a client must take within Limits.Stall.
const pacedPiece = 16 << 10

// paced gives a handler's responses as long as they need, while the client keeps reading.
// An http.Server's WriteTimeout covers a whole response, however large.
func paced(next http.Handler, stall time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		writer := &pacedWriter{ResponseWriter: w, control: http.NewResponseController(w), stall: stall}
		next.ServeHTTP(writer, r)
		writer.extend() // for what is still in the buffer
	})
}

type pacedWriter struct {
	http.ResponseWriter
	control  *http.ResponseController
	stall    time.Duration
	hijacked bool
}

func (w *pacedWriter) extend() {
	if !w.hijacked {
		_ = w.control.SetWriteDeadline(time.Now().Add(w.stall)) // if it fails, so does the write
	}
}

func (w *pacedWriter) Write(data []byte) (written int, err error) {
	for piece := range slices.Chunk(data, pacedPiece) {
		w.extend()
		n, err := w.ResponseWriter.Write(piece)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// Flush implements http.Flusher.
func (w *pacedWriter) Flush() {
	w.extend()
	_ = w.control.Flush() // the next write fails too
}

// Hijack implements http.Hijacker.
func (w *pacedWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	w.hijacked = true
	return w.control.Hijack()
}

// Unwrap is for http.ResponseController.
func (w *pacedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
