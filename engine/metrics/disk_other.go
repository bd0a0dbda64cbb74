//go:build !linux && !darwin && !freebsd && !windows

package metrics

import "errors"

func freeBytes(string) (float64, error) { return 0, errors.ErrUnsupported }
