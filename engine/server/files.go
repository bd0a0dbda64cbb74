package server

import (
	"bytes"
	"errors"
	"net/http"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// filePolicy keeps an SVG that is opened by itself from running a script or loading anything, whatever made the registry.
const filePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"

// serveFile sends one of the game's files. Its name is a hash, so it never changes.
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	file, err := s.host.Contents().File(r.Context(), r.PathValue("name"))
	if errors.Is(err, record.ErrNotFound) {
		refuse(w, http.StatusNotFound, host.Reply{Kind: host.Failed, Code: host.Code(account.NotFound), Message: "The game has no such file."})
		return
	} else if err != nil {
		s.config.Log.Error("a file of the game could not be read", "error", err)
		refuse(w, http.StatusServiceUnavailable, host.Unavailable.Reply())
		return
	}
	w.Header().Set("Content-Type", registry.FormatOf(file.Name).MediaType)
	w.Header().Set("Content-Security-Policy", filePolicy)
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	w.Header().Set("ETag", `"`+file.Name+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.Data))
}
