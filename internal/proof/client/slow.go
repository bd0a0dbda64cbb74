package client

import (
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"time"
)

// PostSlowly posts a body of some size with no credentials, as a script on a slow line would:
// it asks for the connection to be closed, and reads nothing until it has sent everything.
// It returns the response as it was sent.
func PostSlowly(ctx context.Context, address, path string, size int) (string, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	request := fmt.Appendf(nil, "POST %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%*s", path, address, size, size, "")
	for piece := range slices.Chunk(request, 8<<10) {
		if _, err := conn.Write(piece); err != nil {
			return "", err
		}
		time.Sleep(5 * time.Millisecond)
	}
	response, err := io.ReadAll(conn)
	return string(response), err
}
