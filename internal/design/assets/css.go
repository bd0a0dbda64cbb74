package assets

import (
	"errors"
	"net/url"
	"path"
	"regexp"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
)

// cssParts matches comments and strings, so as to pass over them, and then what names another file.
var cssParts = regexp.MustCompile(`(?is)/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|@import\b|\burl\(\s*(?:"([^"]*)"|'([^']*)'|((?:\\.|[^)])*?))\s*\)`)

// cssEscape matches a space, a bracket or a quote with the backslash that it has in an address.
var cssEscape = regexp.MustCompile(`\\([ ()'"])`)

// styleSheet reads a style sheet with the pictures and fonts that it names, and gives each its name in the registry.
func (l *Library) styleSheet(name string) []byte {
	text, findings := l.tree.ReadText(l.folder, name)
	l.Findings = append(l.Findings, findings...)
	var sheet []byte
	copied := 0
	for _, at := range cssParts.FindAllStringSubmatchIndex(text, -1) {
		var file string
		var err error
		switch text[at[0]] {
		case '@':
			err = errors.New("a game has one style sheet; copy the other's rules into this one")
		case 'u', 'U':
			file, err = l.linked(name, string(cssParts.ExpandString(nil, "$1$2$3", text, at)))
		}
		if err != nil {
			l.Findings = append(l.Findings, source.Finding{At: source.Span{File: name, Start: at[0], End: at[1]}, Text: err.Error()})
		} else if file != "" {
			sheet = append(sheet, text[copied:at[0]]+"url("+file+")"...)
			copied = at[1]
		}
	}
	return append(sheet, text[copied:]...)
}

// linked takes in the file at a style sheet's address. It returns nothing for a place in the page itself.
func (l *Library) linked(sheet, address string) (string, error) {
	if strings.HasPrefix(address, "#") {
		return "", nil
	}
	link, err := url.Parse(cssEscape.ReplaceAllString(address, "$1"))
	if err != nil || link.Scheme != "" || link.Host != "" || path.IsAbs(link.Path) {
		return "", errors.New("a style sheet can use only files in the game's folder, as in url(art/frame.png)")
	}
	file, err := l.Read(path.Join(path.Dir(sheet), link.Path), registry.Picture, registry.Font)
	if link.Fragment != "" {
		file += "#" + url.PathEscape(link.Fragment)
	}
	return file, err
}
