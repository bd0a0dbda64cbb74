//go:build !windows

package sqlite

import (
	"os"
	"path/filepath"
)

func privateFolder(prefix string) (string, error) {
	return os.MkdirTemp(filepath.Dir(prefix), filepath.Base(prefix))
}

func privateFile(folder string) (string, error) {
	file, err := os.CreateTemp(folder, "")
	if err != nil {
		return "", err
	}
	return file.Name(), file.Close()
}

// guardCompanions has nothing to do, since SQLite gives them the mode of their database.
func guardCompanions(string) error { return nil }
