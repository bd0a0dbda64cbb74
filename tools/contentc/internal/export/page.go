package export

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"example.com/tickless/engine/registry"
)

// maxPage bounds a custom page, which is held in memory and which every player downloads.
const maxPage = 500 << 20

const builtInIndex = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
    <meta name="color-scheme" content="light dark">
    <title>%s</title>
    <link rel="icon" href="%s">
    <link rel="apple-touch-icon" href="%[2]s">
    <link rel="stylesheet" href="%s">
    <script defer charset="utf-8" src="%s"></script>
  </head>
  <body>
    <noscript>This game needs JavaScript.</noscript>
  </body>
</html>
`

func (s Site) addBuiltInPage(game *registry.Game) {
	s[indexFile] = fmt.Appendf(nil, builtInIndex, html.EscapeString(game.Name), s.addIcons(game)[0].Path,
		s.addHashed("page.css", built("page.css")), s.addHashed("page.js", built("page.js")))
}

// addCustomPage leaves out dotfiles, as a server does.
func (s Site) addCustomPage(page fs.FS) error {
	size := int64(0)
	err := fs.WalkDir(page, ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := path != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		case path == offlineFile || strings.HasPrefix(path, ownFolder):
			return fmt.Errorf("the export needs the name %s itself; keep the page apart from the folder that is written", path)
		}
		info, err := fs.Stat(page, path)
		if err != nil {
			return err
		}
		size += info.Size()
		if !info.Mode().IsRegular() || !utf8.ValidString(path) || size > maxPage {
			return fmt.Errorf("%s is not a plain file with a name in UTF-8, or brings the page past %d MB", path, maxPage>>20)
		}
		s[path], err = fs.ReadFile(page, path)
		return err
	})
	switch index := s[indexFile]; {
	case err != nil:
		return fmt.Errorf("--page: %w", err)
	case index == nil:
		return errors.New("--page: the folder has no index.html")
	case bytes.IndexByte(index, 0) >= 0:
		return errors.New("--page: index.html is in UTF-16; save it as UTF-8")
	}
	return nil
}

// prepareIndex puts the launcher before all of a page's own scripts, and adds a manifest unless the page has one.
func prepareIndex(index []byte, launcher, manifest string) (prepared []byte, warnings []string) {
	place, inPreamble := 0, true
	added := fmt.Sprintf(`<script charset="utf-8" src="%s"></script>`, launcher)
	link := fmt.Sprintf(`<link rel="manifest" href="%s">`, manifest)
	for tokens := html.NewTokenizer(bytes.NewReader(index)); tokens.Next() != html.ErrorToken; {
		size, token := len(tokens.Raw()), tokens.Token()
		inPreamble = inPreamble && isPreamble(token)
		if inPreamble {
			place += size
		}
		for _, a := range token.Attr {
			if a.Key == "rel" && strings.EqualFold(a.Val, "manifest") {
				link = ""
			}
			if (a.Key == "src" || a.Key == "href") && token.Data != "a" && strings.HasPrefix(a.Val, "/") && !strings.HasPrefix(a.Val, "//") {
				warnings = append(warnings, fmt.Sprintf("index.html loads %q, which fails under any path but the site's root; start it with ./", a.Val))
			}
		}
	}
	return slices.Concat(index[:place], []byte(added+link), index[place:]), warnings
}

// isPreamble holds for what must stay first, such as the doctype and the character set.
func isPreamble(token html.Token) bool {
	switch token.Type {
	case html.DoctypeToken, html.CommentToken:
		return true
	case html.TextToken:
		return strings.Trim(token.Data, " \t\r\n\ufeff") == ""
	case html.StartTagToken, html.SelfClosingTagToken:
		return token.Data == "html" || token.Data == "head" || token.Data == "meta"
	default:
		return false
	}
}
