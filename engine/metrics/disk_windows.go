package metrics

import "golang.org/x/sys/windows"

// FreeBytes is what this process may still write on the disk of a folder.
func FreeBytes(folder string) (float64, error) {
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return float64(free), err
}
