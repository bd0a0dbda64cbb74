package docs

import (
	"cmp"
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
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	headingLink = regexp.MustCompile(`\]\(([^):#]*#[^)]*)\)`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

// missingHeadings lists the links of the manual that name a heading which their page lacks.
func missingHeadings(t *testing.T, tree fs.FS) (missing []string) {
	t.Helper()
	read := func(name string) []byte {
		text, err := fs.ReadFile(tree, name)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		pages, err := fs.Glob(tree, pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, page := range pages {
			for _, link := range captured(headingLink, read(page)) {
				file, anchor, _ := strings.Cut(link, "#")
				headings := captured(heading, read(path.Join(path.Dir(page), cmp.Or(file, path.Base(page)))))
				if !slices.ContainsFunc(headings, func(title string) bool { return anchorOf(title) == anchor }) {
					missing = append(missing, page+": "+link)
				}
			}
		}
	}
	return missing
}

func anchorOf(title string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
}

func TestEveryLinkedHeadingExists(t *testing.T) {
	if missing := missingHeadings(t, os.DirFS("..")); len(missing) > 0 {
		t.Errorf("these links lead to no heading: %q", missing)
	}
}

func TestMissingHeadingIsFound(t *testing.T) {
	missing := missingHeadings(t, fstest.MapFS{
		"README.md": {Data: []byte("# Top\n[a](docs/a.md#players-numbers), [b](#top) and [c](docs/a.md#top)")},
		"docs/a.md": {Data: []byte("## Players' numbers\n[d](../README.md#top) and [e](#gone)")},
	})
	if !slices.Equal(missing, []string{"README.md: docs/a.md#top", "docs/a.md: #gone"}) {
		t.Errorf("found %q", missing)
	}
}
