package assets

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const svgSpace = "http://www.w3.org/2000/svg"

// drawing reads an SVG. The page shows it as an image, where no script runs, but a
// plain file server would also let it be opened as a page of the game's own site.
func (l *Library) drawing(name string) ([]byte, error) {
	text, findings := l.tree.ReadText(l.folder, name)
	delete(l.tree.Files, name) // No message quotes it.
	if len(findings) > 0 {
		return nil, fmt.Errorf("%q cannot be read: %s", name, findings[0].Text)
	}
	if line, err := checkSVG(text); err != nil {
		return nil, fmt.Errorf("%q, at line %d, %w; save it as plain SVG", name, line, err)
	}
	return []byte(text), nil
}

func checkSVG(text string) (line int, err error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(charset string, input io.Reader) (io.Reader, error) {
		// In these, markup reads the same as in UTF-8. In another, a browser could find a script that is not found here.
		if slices.Contains([]string{"iso-8859-1", "us-ascii", "windows-1252"}, strings.ToLower(charset)) {
			return input, nil
		}
		return nil, errors.New("its encoding must be UTF-8")
	}
	for begun := false; ; {
		line, _ = decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && begun {
			return 0, nil
		} else if err != nil {
			return line, fmt.Errorf("is not valid SVG (%w)", err)
		}
		if element, ok := token.(xml.StartElement); ok && !begun {
			if element.Name != (xml.Name{Space: svgSpace, Local: "svg"}) {
				return line, fmt.Errorf("does not begin with <svg xmlns=%q>, so no browser would show it", svgSpace)
			}
			begun = true
		}
		if what := activePart(token); what != "" {
			return line, fmt.Errorf("has %s, which could run a script", what)
		}
	}
}

// activePart names what in a token could run a script, if anything could.
func activePart(token xml.Token) string {
	switch token := token.(type) {
	case xml.ProcInst:
		if token.Target == "xml-stylesheet" {
			return "<?xml-stylesheet?>"
		}
	case xml.Directive:
		if slices.Contains(token, '[') {
			return "declarations of its own"
		}
	case xml.StartElement:
		name := token.Name
		foreign := name.Space == "http://www.w3.org/1999/xhtml" || name.Space == "http://www.w3.org/1998/Math/MathML"
		if foreign || slices.Contains([]string{"script", "foreignobject", "handler", "listener"}, strings.ToLower(name.Local)) {
			return "<" + name.Local + ">"
		}
		if at := slices.IndexFunc(token.Attr, func(a xml.Attr) bool { return isActive(name.Local, a) }); at >= 0 {
			return fmt.Sprintf("%s=%.40q", token.Attr[at].Name.Local, token.Attr[at].Value)
		}
	}
	return ""
}

func isActive(element string, a xml.Attr) bool {
	name, value := strings.ToLower(a.Name.Local), strings.ToLower(strings.TrimSpace(a.Value))
	switch name {
	case "href":
		embedded := (element == "image" || element == "feImage") && strings.HasPrefix(value, "data:image/")
		return !embedded && !strings.HasPrefix(value, "#")
	case "attributename":
		return strings.HasSuffix(value, "href") || strings.HasPrefix(value, "on")
	case "base":
		return true
	default:
		return a.Name.Space == "" && strings.HasPrefix(name, "on")
	}
}
