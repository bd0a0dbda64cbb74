//go:build !linux

package crowd

import "context"

func saturation(int) (pump func(*team, context.Context) error, size int) {
	return (*team).pumpOne, 1
}
