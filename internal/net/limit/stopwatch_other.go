//go:build !(linux || darwin || freebsd)

package limit

import "time"

var started = time.Now()

// Stopwatch reads the time that passes, since this system has no fine clock of a thread's own.
func Stopwatch() time.Duration { return time.Since(started) }
