// Package docs holds the manual to the code.
package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	declaredTest = regexp.MustCompile(`(?m)^func ((?:Test|Fuzz|Benchmark)\w+)\(`)
	namedTest    = regexp.MustCompile("`((?:Test|Fuzz|Benchmark)[A-Z]\\w+)`")
	localLink    = regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
)

// dangling lists the tests and files that the pages of a tree name, and that are not in it.
func dangling(t *testing.T, tree fs.FS) []string {
	t.Helper()
	var declared, named, missing []string
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "node_modules" || entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, "_test.go") && !strings.HasSuffix(name, ".md") {
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		if strings.HasSuffix(name, ".go") {
			declared = append(declared, captured(declaredTest, text)...)
			return err
		}
		named = append(named, captured(namedTest, text)...)
		for _, target := range captured(localLink, text) {
			if _, err := fs.Stat(tree, path.Join(path.Dir(name), target)); err != nil {
				missing = append(missing, target)
			}
		}
		return err
	})
	if err != nil || len(named) == 0 {
		t.Fatalf("%d tests are named: %v", len(named), err)
	}
	return append(missing, slices.DeleteFunc(named, func(name string) bool { return slices.Contains(declared, name) })...)
}

func captured(pattern *regexp.Regexp, text []byte) (all []string) {
	for _, match := range pattern.FindAllSubmatch(text, -1) {
		all = append(all, string(match[1]))
	}
	return all
}

func TestEveryNamedTestAndPageExists(t *testing.T) {
	if missing := dangling(t, os.DirFS("..")); len(missing) > 0 {
		t.Errorf("the docs name what does not exist: %v", missing)
	}
}

func TestMissingTestOrPageIsFound(t *testing.T) {
	missing := dangling(t, fstest.MapFS{
		"docs/a.md":   {Data: []byte("`TestHere` and `TestGone`, in [this](a.md#top) and [that](b.md)")},
		"a/a_test.go": {Data: []byte("func TestHere(t *testing.T) {}")},
	})
	if !slices.Equal(missing, []string{"b.md", "TestGone"}) {
		t.Errorf("found %v", missing)
	}
}
