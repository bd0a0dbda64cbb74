package limit

import (
	"io"
	"net/http"
)

// mostUnread is how much of a body is read in vain. It is what net/http allows on a connection that it keeps.
const mostUnread = 256 << 10

// FinishBodies lets a refusal reach a client that is still sending. A connection that is closed with
// bytes unread is reset, and the answer is lost. net/http sees to that only if the client wants to
// keep the connection, which nginx and many scripts do not.
//
// It must be the outermost handler, as MaxBytesReader warns the server through its own ResponseWriter.
func FinishBodies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r)
		// A GET may have become a WebSocket, and a client that expects a go-ahead may send nothing without one.
		if r.Close && r.Method != http.MethodGet && r.Header.Get("Expect") == "" {
			_, _ = io.Copy(io.Discard, http.MaxBytesReader(w, r.Body, mostUnread)) // the answer stands either way
		}
	})
}
