//go:build linux || darwin || freebsd

package metrics

import "golang.org/x/sys/unix"

// FreeBytes is what this process may still write on the disk of a folder.
func FreeBytes(folder string) (float64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(folder, &disk)
	return float64(disk.Bavail) * float64(disk.Bsize), err
}
