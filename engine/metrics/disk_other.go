//go:build !linux && !darwin && !freebsd && !windows

package metrics

import "errors"

// FreeBytes is what this process may still write on the disk of a folder.
func FreeBytes(string) (float64, error) { return 0, errors.ErrUnsupported }
