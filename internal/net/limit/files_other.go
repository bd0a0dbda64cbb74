//go:build !unix

package limit

import "math"

// OpenFiles is how many files and sockets this process may hold.
func OpenFiles() int { return math.MaxInt32 }
