package page

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Folder serves a studio's own files as they are at each request. It serves no
// listing, no dotfile, and nothing that a link reaches outside the folder. It
// refuses a folder through which one of the private files could be read.
func Folder(dir string, private ...string) (http.Handler, error) {
	if _, found := locate(dir, "index.html"); !found {
		return nil, fmt.Errorf("%s is not a folder with an index.html", dir)
	}
	for _, file := range private {
		if file != "" && exposes(dir, file) {
			return nil, fmt.Errorf("%s holds %s, which anyone could then download; keep it elsewhere", dir, file)
		}
	}
	// What the files may load is for the studio to say, in a meta element.
	return files("", "'self'", func(w http.ResponseWriter, r *http.Request, name string) bool {
		if serveFile(w, r, dir, name) {
			return true
		}
		_, isFolder := locate(dir, name+"/index.html")
		if isFolder {
			http.Redirect(w, r, "./"+url.PathEscape(path.Base(name))+"/", http.StatusFound)
		}
		return isFolder
	}), nil
}

func serveFile(w http.ResponseWriter, r *http.Request, dir, name string) bool {
	target, found := locate(dir, name)
	if !found {
		return false
	}
	// This holds even if a link was put in the way since.
	file, err := os.OpenInRoot(dir, target)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false
	}
	http.ServeContent(w, r, name, info.ModTime(), file)
	return true
}

// locate follows a name's links to a regular file that may be served, and returns its path within dir.
func locate(dir, name string) (target string, found bool) {
	name = filepath.FromSlash(name)
	target, inside := within(dir, filepath.Join(dir, name))
	if !inside || hidden(name) {
		return "", false
	}
	info, err := os.Stat(filepath.Join(dir, target))
	return target, err == nil && info.Mode().IsRegular()
}

// exposes also answers for a file that is yet to be made.
func exposes(dir, file string) bool {
	_, inside := within(dir, file)
	_, folderInside := within(dir, filepath.Dir(file))
	return inside || folderInside && !hidden(filepath.Base(file))
}

// within says whether a path, with its links followed, lies in a part of dir that is not hidden.
func within(dir, file string) (relative string, inside bool) {
	dir, dirErr := resolve(dir)
	file, fileErr := resolve(file)
	if dirErr != nil || fileErr != nil {
		return "", false
	}
	// Folders are compared by identity, since some systems know one by many spellings.
	top, err := os.Stat(dir)
	for above := file; err == nil; above = filepath.Dir(above) {
		if info, err := os.Stat(above); err == nil && os.SameFile(top, info) {
			relative, err = filepath.Rel(above, file)
			return relative, err == nil && (relative == "." || !hidden(relative))
		}
		if above == filepath.Dir(above) {
			break
		}
	}
	return "", false
}

func resolve(file string) (string, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(file)
}

// hidden says whether any step of a path starts with a dot, as ".." does too.
func hidden(name string) bool { return strings.Contains("/"+filepath.ToSlash(name), "/.") }
