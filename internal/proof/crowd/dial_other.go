//go:build !linux

package crowd

import "net"

func dialer(int) *net.Dialer { return &net.Dialer{KeepAlive: -1} }
