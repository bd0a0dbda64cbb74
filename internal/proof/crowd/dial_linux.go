package crowd

import (
	"errors"
	"net"
	"syscall"

	"golang.org/x/sys/unix"
)

// perAddress is how many players share a loopback address. Past about 14,000,
// the kernel's search for a free port costs more than all the rest of connecting.
const perAddress = 5000

func dialer(player int) *net.Dialer {
	return &net.Dialer{KeepAlive: -1, LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(1+player/perAddress))}, Control: choosePortLater}
}

func choosePortLater(_, _ string, raw syscall.RawConn) (err error) {
	closed := raw.Control(func(fd uintptr) { err = unix.SetsockoptInt(int(fd), unix.IPPROTO_IP, unix.IP_BIND_ADDRESS_NO_PORT, 1) })
	return errors.Join(closed, err)
}
