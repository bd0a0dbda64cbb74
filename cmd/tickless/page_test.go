//go:build unix

package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/tickless/internal/proof/client"
)

// browse starts a server, and returns a function that asks it for a path.
func browse(t *testing.T, flags ...string) func(method, path string) (int, string) {
	t.Helper()
	m := newMachine(t)
	server, err := client.Start(m.ctx, os.Args[0], append(m.flags, flags...)...)
	m.check(err)
	t.Cleanup(server.Kill)
	return func(method, path string) (int, string) {
		request, err := http.NewRequestWithContext(m.ctx, method, "http://"+server.Address+path, nil)
		m.check(err)
		request.Close = true
		response, err := http.DefaultClient.Do(request)
		m.check(err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		m.check(err)
		return response.StatusCode, string(body)
	}
}

func TestPageIsServedWithoutTheDesignersControls(t *testing.T) {
	ask := browse(t)
	for _, path := range []string{"/", "/main.js", "/page.js"} {
		if status, body := ask("GET", path); status != http.StatusOK || strings.Contains(body, "designer") {
			t.Errorf("%s: %d %.200s", path, status, body)
		}
	}
	for _, path := range []string{"/designer/state", "/designer/wait?for=1h", "/designer/away?for=1h", "/designer.css"} {
		for _, method := range []string{"GET", "POST"} {
			if status, _ := ask(method, path); status != http.StatusNotFound {
				t.Errorf("%s %s: %d", method, path, status)
			}
		}
	}
}

func TestStudiosFolderReplacesThePage(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "index.html"), []byte("ours"), 0o600); err != nil {
		t.Fatal(err)
	}
	ask := browse(t, "--page", dir)
	if _, body := ask("GET", "/"); body != "ours" {
		t.Errorf("the page is %.200s", body)
	}
	if status, _ := ask("POST", "/v1/guests"); status != http.StatusCreated {
		t.Errorf("a new guest: %d", status)
	}
}
