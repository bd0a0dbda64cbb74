//go:build linux || darwin || freebsd

package limit

import (
	"time"

	"golang.org/x/sys/unix"
)

// Stopwatch reads the processor time of the calling thread. Unlike the time that
// passes, that does not grow while others have the core or the database is slow.
func Stopwatch() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &used) // fails only for a clock that does not exist
	return time.Duration(used.Nano())
}
