package server

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/host"
)

// A guest's token is the only key to their save, and Safari deletes what scripts have stored. So the
// browser also keeps it in a cookie. That opens no route: it only hands the token back to our own page.

// cookieLife is the longest that browsers allow. Each visit renews it.
const cookieLife = 400 * 24 * time.Hour

func (s *Server) cookieRoutes(mux *http.ServeMux) {
	mux.HandleFunc("POST /v1/guests/remember", s.ownPagesOnly(s.serveAccount(evenBanned, s.rememberGuest)))
	mux.HandleFunc("POST /v1/guests/recall", s.ownPagesOnly(s.serveAccount(anyone, s.recallGuest)))
}

func (s *Server) ownPagesOnly(route http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.config.Edge.FromOwnPage(r) {
			route(w, r)
		} else {
			refuse(w, http.StatusForbidden, host.Malformed("the guest's cookie is only for pages from the server's own origin"))
		}
	}
}

// guestCookie is named for the database, so that neither another game on this host nor a start on the wrong database replaces it.
func (s *Server) guestCookie(c *call) *http.Cookie {
	cookie := &http.Cookie{Name: "tickless-" + s.database, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode}
	if c.TLS != nil || strings.HasPrefix(c.Header.Get("Origin"), "https://") {
		// With this prefix, a site on a neighbouring subdomain cannot plant one.
		cookie.Name, cookie.Secure = "__Host-"+cookie.Name, true
	}
	return cookie
}

// rememberedToken is empty if there is no cookie.
func (s *Server) rememberedToken(c *call) string {
	cookie, err := c.Cookie(s.guestCookie(c).Name)
	if err != nil {
		return ""
	}
	token, _ := url.QueryUnescape(cookie.Value) // one that we did not write holds no token
	return token
}

func (s *Server) clearCookie(c *call) {
	cookie := s.guestCookie(c)
	cookie.MaxAge = -1
	http.SetCookie(c.w, cookie)
}

func (s *Server) rememberGuest(c *call) (any, error) {
	if c.caller.Guest {
		cookie := s.guestCookie(c)
		cookie.Value, cookie.MaxAge = url.QueryEscape(c.token()), int(cookieLife.Seconds())
		http.SetCookie(c.w, cookie)
	}
	return struct{}{}, nil
}

// recallGuest asks the store, since the guest may have registered or been erased where this browser did not hear of it.
func (s *Server) recallGuest(c *call) (any, error) {
	token := s.rememberedToken(c)
	if token == "" {
		return struct{}{}, nil
	}
	caller, err := s.accounts.Identify(c.ctx, token)
	switch {
	case caller.Guest:
		return account.Admission{Player: caller.Player.String(), Token: token}, nil
	case errors.Is(err, account.ErrUnauthorized):
		return struct{}{}, nil // The cookie stays, since a restore may bring its guest back.
	case err == nil || errors.Is(err, account.ErrBanned):
		s.clearCookie(c)
		return struct{}{}, nil
	}
	return nil, err
}

// endingGuest is for a route after which the caller is no guest. The cookie of another guest on the device stays.
func (s *Server) endingGuest(route answer) answer {
	return func(c *call) (any, error) {
		result, err := route(c)
		if err == nil && s.rememberedToken(c) == c.token() {
			s.clearCookie(c)
		}
		return result, err
	}
}
