package client_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var metaFile = regexp.MustCompile(`^fileFormatVersion: 2\nguid: ([0-9a-f]{32})\n`)

// unimported lists what Unity would ignore in a package that it cannot write to: files without a .meta of their own, and stray ones.
func unimported(t *testing.T, tree fs.FS) (names []string) {
	t.Helper()
	taken := map[string]bool{}
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if asset, isMeta := strings.CutSuffix(name, ".meta"); isMeta || name == "." {
			if _, err := fs.Stat(tree, asset); err != nil {
				names = append(names, name)
			}
			return err
		}
		text, _ := fs.ReadFile(tree, name+".meta")
		if guid := metaFile.FindSubmatch(text); guid == nil || taken[string(guid[1])] {
			names = append(names, name)
		} else {
			taken[string(guid[1])] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestUnityWouldImportTheWholePackage(t *testing.T) {
	if names := unimported(t, os.DirFS("csharp/package")); len(names) > 0 {
		t.Errorf("each file needs one .meta with a guid of its own, and each .meta a file: %v", names)
	}
}

func TestMissingCopiedAndStrayMetaFilesAreFound(t *testing.T) {
	meta := &fstest.MapFile{Data: []byte("fileFormatVersion: 2\nguid: " + strings.Repeat("a", 32) + "\n")}
	names := unimported(t, fstest.MapFS{"a": {}, "a.meta": meta, "b": {}, "b.meta": meta, "c": {}, "d.meta": meta})
	if !slices.Equal(names, []string{"b", "c", "d.meta"}) {
		t.Errorf("found %v", names)
	}
}
