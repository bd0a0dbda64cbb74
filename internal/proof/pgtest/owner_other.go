//go:build !linux

package pgtest

import (
	"syscall"
	"testing"
)

func handOver(testing.TB, string) *syscall.SysProcAttr { return nil }
