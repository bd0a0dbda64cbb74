package export

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"
)

// PortalFiles is the most files in a zip that itch.io takes.
const PortalFiles = 1000

// Zip has index.html at its top. The same files always give the same bytes.
func (s Site) Zip() ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range s.paths() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		file, err := writer.CreateHeader(header)
		if err == nil {
			_, err = file.Write(s[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return archive.Bytes(), err
}

// WriteFolder replaces an earlier export, and touches no other file.
func (s Site) WriteFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	list, _ := root.ReadFile(listFile) // Without one, no file is an export's.
	earlier := strings.FieldsFunc(string(list), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, name := range s.paths() {
		if _, err := root.Lstat(name); err == nil && !slices.Contains(earlier, name) {
			return fmt.Errorf("%s holds %s, which no export has written; name another folder, or empty this one", folder, name)
		}
	}
	// The list comes first and names both exports, so that one which fails halfway can be run again.
	err = write(root, listFile, slices.Concat(list, s[listFile]))
	// The files that name others come last, since the folder may be served meanwhile.
	last := []string{indexFile, offlineFile, listFile}
	for _, name := range append(slices.DeleteFunc(s.paths(), func(name string) bool { return slices.Contains(last, name) }), last...) {
		if err == nil {
			err = write(root, name, s[name])
		}
	}
	for _, name := range earlier {
		if _, stays := s[name]; err == nil && !stays {
			err = remove(root, name)
		}
	}
	return err
}

func write(root *os.Root, name string, data []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	return root.WriteFile(name, data, 0o644)
}

func remove(root *os.Root, name string) error {
	if err := root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
