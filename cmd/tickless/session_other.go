//go:build !unix

package main

import "syscall"

// ownSession has nothing to do where there is no job control.
func ownSession() *syscall.SysProcAttr { return nil }
