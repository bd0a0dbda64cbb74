//go:build !linux

package crowd

import "context"

func saturation(int) (run func(*worker, context.Context) error, size int) {
	return (*worker).runOne, 1
}
