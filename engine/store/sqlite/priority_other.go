//go:build !linux

package sqlite

// giveWay does nothing where a thread has no priority of its own to lower.
func giveWay() {}
