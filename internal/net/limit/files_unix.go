//go:build unix

package limit

import (
	"math"
	"syscall"
)

// OpenFiles is how many files and sockets this process may hold.
func OpenFiles() int {
	var files syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) != nil {
		return math.MaxInt32
	}
	return int(min(files.Cur, math.MaxInt32))
}
