package assets_test

import (
	"regexp"
	"testing"
	"testing/fstest"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/assets"
	"example.com/tickless/internal/design/source"
)

// FuzzRead gives the same text as a drawing and as a style sheet. The compiler's tests have the single mistakes.
func FuzzRead(f *testing.F) {
	f.Add(`<svg xmlns="http://www.w3.org/2000/svg"><use href="#a"/><script/></svg>`)
	f.Add(`a { background: url("a.svg#b"), url(../c.png) } /* @import */`)
	plainScript := regexp.MustCompile(`^[^!?]*<script[ />]`)
	f.Fuzz(func(t *testing.T, text string) {
		folder := fstest.MapFS{"a.svg": {Data: []byte(text)}, "a.css": {Data: []byte(text)}}
		library := assets.New(folder, &source.Tree{Files: map[string]string{}})
		if _, err := library.Read("a.svg", registry.Picture); err == nil && plainScript.MatchString(text) {
			t.Errorf("%q passed", text)
		}
		if _, err := library.Read("a.css", registry.StyleSheet); err != nil && len(text) <= registry.MaxFileSize {
			t.Errorf("a mistake in a style sheet is not located in it: %v", err)
		}
	})
}
