//go:build unix

package main

import "syscall"

// ownSession keeps a child process out of reach of the terminal's Ctrl-Z.
func ownSession() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
