package server_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server"
	"example.com/tickless/internal/design/compile"
)

func TestFilesOfTheLastContentsAreServedForGoodAndRunNothing(t *testing.T) {
	withIcon := func(title string) *registry.Game {
		return compile.Files(fstest.MapFS{
			"game.cue": {Data: []byte(`id: "g", name: "G", look: icon: "a.svg"`)},
			"a.svg":    {Data: []byte(`<svg xmlns="http://www.w3.org/2000/svg"><title>` + title + `</title></svg>`)},
		}, "").Game
	}
	first, second := withIcon("first"), withIcon("second")
	s := newSiteOf(t, first, server.Limits{})
	get := func(game *registry.Game) (*http.Response, string) {
		response, err := http.Get("http://" + s.address + "/" + game.Files()[0].Path())
		s.check(err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		s.check(err)
		return response, string(body)
	}
	missing, _ := get(second) //nolint:bodyclose // get has closed it
	s.equal([]any{missing.StatusCode, missing.Header.Get("Cache-Control")}, []any{http.StatusNotFound, "no-store"})
	// Another server or an operator stores it, and this one is not told.
	era := record.Era{Number: 2, Hash: second.Hash, Since: s.now.Load() + 60_000}
	s.check(s.store.AddEra(s.ctx, era, second.Encode(), 0))
	for _, game := range []*registry.Game{first, second} {
		response, body := get(game) //nolint:bodyclose // get has closed it
		s.equal(body, string(game.Files()[0].Data))
		s.equal(response.Header.Get("Content-Type"), "image/svg+xml")
		s.equal(strings.HasSuffix(response.Header.Get("Cache-Control"), "immutable"), true)
		s.equal(strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "sandbox; default-src 'none'"), true)
	}
}
