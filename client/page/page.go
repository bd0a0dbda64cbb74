// Package page serves the page on which a game is played: the one that is built
// from the TypeScript in this folder, or a studio's own.
package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"
)

//go:embed dist
var built embed.FS

// policy lets the page load only its own files, and turn no string into markup or code.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; media-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'; "

// Handler serves the built page. A file in the dist folder of an overlay is served in place of its own.
func Handler(overlays ...fs.FS) http.Handler {
	layers := slices.Concat(overlays, []fs.FS{built})
	return files(policy, "'none'", func(w http.ResponseWriter, r *http.Request, name string) bool {
		for _, layer := range layers {
			if data, err := fs.ReadFile(layer, "dist/"+name); err == nil {
				w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(data)))
				http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
				return true
			}
		}
		return false
	})
}

// files answers for a tree of files. Given a clean path, serve sends the file or reports that there is none.
func files(policy, framers string, serve func(w http.ResponseWriter, r *http.Request, name string) bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy+frameAncestors(r, framers))
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		name := r.URL.Path
		if strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		reads := r.Method == http.MethodGet || r.Method == http.MethodHead
		if !reads || !serve(w, r, path.Clean("/" + name)[1:]) {
			http.NotFound(w, r)
		}
	})
}
