//go:build !linux

package server

import (
	"errors"
	"net"
)

// direct is Linux's shorter way to a socket.
type direct struct{}

func (*direct) attach(net.Conn) bool     { return false }
func (*direct) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }
func (*direct) write([]byte) int         { return 0 }
