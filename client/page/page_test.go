package page

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// stale returns the files that differ from what a list in the format of sha256sum says of them.
func stale(tree fs.FS, list string) (files []string) {
	for line := range strings.Lines(list) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		data, err := fs.ReadFile(tree, name)
		if err != nil || sum != fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))) {
			files = append(files, name)
		}
	}
	return files
}

func TestBuiltPageIsCurrent(t *testing.T) {
	list, err := os.ReadFile("built.sha256")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"client/src/client.ts", "client/page/page.ts", "client/page/dist/page.js", "web/dist/main.js"} {
		if !bytes.Contains(list, []byte(name)) {
			t.Errorf("built.sha256 leaves out %s", name)
		}
	}
	if files := stale(os.DirFS("../.."), string(list)); files != nil {
		t.Errorf("%v changed since the page was built; run: npm --prefix client run page", files)
	}
}

func TestStaleFilesAreFound(t *testing.T) {
	tree := fstest.MapFS{"same": {Data: []byte("a\n")}, "windows": {Data: []byte("a\r\n")}, "edited": {Data: []byte("b\n")}}
	list := fmt.Sprintf("%[1]x  same\n%[1]x  windows\r\n%[1]x  edited\n%[1]x  gone\n", sha256.Sum256([]byte("a\n")))
	if got := stale(tree, list); !slices.Equal(got, []string{"edited", "gone"}) {
		t.Errorf("stale: %v", got)
	}
}

func get(handler http.Handler, target string, headers ...string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	handler.ServeHTTP(response, request)
	return response
}

func TestBuiltPageIsServedUnderItsPolicy(t *testing.T) {
	for target, kind := range map[string]string{"/": "text/html", "/page.js": "javascript", "/page.css": "text/css"} {
		response := get(Handler(), target)
		header := response.Header()
		if response.Code != http.StatusOK || !strings.Contains(header.Get("Content-Type"), kind) {
			t.Errorf("%s: %d, %v", target, response.Code, header)
		}
		if got := header.Get("Content-Security-Policy"); !strings.HasPrefix(got, "default-src 'none'") || strings.Contains(got, "unsafe") {
			t.Errorf("%s: the policy is %q", target, got)
		}
		if again := get(Handler(), target, "If-None-Match", header.Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("%s is sent again: %d", target, again.Code)
		}
	}
	for _, target := range []string{"/page.ts", "/dist/page.js", "/../page.go", "/designer.css"} {
		if code := get(Handler(), target).Code; code != http.StatusNotFound {
			t.Errorf("%s: %d", target, code)
		}
	}
}

// site makes a studio's folder, with secrets in and beside it.
func site(t *testing.T) string {
	t.Helper()
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	link := func(to string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(to), Mode: fs.ModeSymlink} }
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"outside.txt": file("secret"), "site/.env": file("secret"), "site/.git/config": file("secret"),
		"site/index.html": file("home"), "site/art/a.txt": file("art"), "site/help/index.html": file("help"),
		"site/alias.txt": link("art/a.txt"), "site/out.txt": link("../outside.txt"), "site/up": link(".."),
		"site/env.txt": link(".env"), "site/repo": link(".git"), "site/.alias": link("art/a.txt"), "current": link("site"),
	}); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "current")
}

func TestFolderServesOnlyItsOwnVisibleFiles(t *testing.T) {
	handler, err := Folder(site(t))
	if err != nil {
		t.Fatal(err)
	}
	for target, want := range map[string]string{"/": "home", "/art/a.txt": "art", "/alias.txt": "art", "/help/": "help"} {
		if got := get(handler, target).Body.String(); got != want {
			t.Errorf("%s: %q", target, got)
		}
	}
	if to := get(handler, "/help").Header().Get("Location"); to != "/help/" {
		t.Errorf("/help leads to %q", to)
	}
	for _, target := range []string{
		"/.env", "/%2eenv", "/.git/config", "/.alias", "/env.txt", "/repo/config", "/out.txt", "/up/outside.txt",
		"/../outside.txt", "/art/..%2f..%2foutside.txt", "/art", "/art/", "/a%00",
	} {
		if response := get(handler, target); response.Code != http.StatusNotFound {
			t.Errorf("%s: %d %s", target, response.Code, response.Body)
		}
	}
}

func TestFolderRefusesToExposeTheDatabase(t *testing.T) {
	dir := site(t)
	for name, refused := range map[string]bool{"new.db": true, "art/a.txt": true, "../site/new.db": true, "../new.db": false, ".git/new.db": false} {
		if _, err := Folder(dir, filepath.Join(dir, name)); (err != nil) != refused {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := Folder(filepath.Join(dir, "art")); err == nil || !strings.Contains(err.Error(), "index.html") {
		t.Errorf("a folder without a page: %v", err)
	}
}
