// Package translation keeps a game's PO files: it writes the texts to translate, merges
// changes into what is translated, and says what is missing or wrong.
package translation

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"example.com/tickless/internal/design/po"
	"example.com/tickless/internal/design/source"
)

// Folder is where a game keeps its translations, each named after its language.
const Folder = "languages"

// Catalog is one PO file.
type Catalog struct {
	// Name is the file's in the game's folder, and Code its language's.
	Name, Code string
	Messages   []po.Message
}

// Code returns a language's code in its usual spelling: pt_br gives pt-BR.
func Code(written string) (string, error) {
	tag, err := language.Parse(written)
	if err != nil || tag.IsRoot() || strings.HasPrefix(tag.String(), "x-") {
		return "", fmt.Errorf(`%.40q is not the code of a language, such as "de" or "pt-BR"`, written)
	}
	return tag.String(), nil
}

// New returns an empty catalog.
func New(code string) *Catalog { return &Catalog{Name: path.Join(Folder, code+".po"), Code: code} }

// Load reads a game's catalogs, ordered by code, and leaves out each that it has a finding for.
func Load(folder fs.FS, tree *source.Tree) (catalogs []*Catalog, findings []source.Finding) {
	files, _ := fs.ReadDir(folder, Folder) // Most games have none.
	for _, file := range files {
		stem, isPO := strings.CutSuffix(strings.ToLower(file.Name()), ".po")
		if !isPO || strings.HasPrefix(stem, ".") {
			continue
		}
		name := path.Join(Folder, file.Name())
		code, err := Code(stem)
		if err == nil && slices.ContainsFunc(catalogs, func(c *Catalog) bool { return c.Code == code }) {
			err = fmt.Errorf("there is another file for %s", code)
		}
		if err != nil {
			findings = append(findings, source.Finding{At: source.Span{File: name}, Warning: true, Text: "this file is not part of the game: " + err.Error()})
			continue
		}
		text, unread := tree.ReadText(folder, name)
		messages, err := po.Parse(text)
		if mistake, ok := errors.AsType[*po.Error](err); ok {
			unread = append(unread, source.Finding{At: source.Span{File: name, Start: mistake.Start, End: mistake.End}, Text: mistake.Message})
		}
		findings = append(findings, unread...)
		if len(unread) == 0 {
			catalogs = append(catalogs, &Catalog{name, code, messages})
		}
	}
	slices.SortFunc(catalogs, func(a, b *Catalog) int { return strings.Compare(a.Code, b.Code) })
	return catalogs, findings
}
