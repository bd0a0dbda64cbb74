package page

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

// frameSource is an origin as a content security policy names it.
var frameSource = regexp.MustCompile(`^https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?$`)

type framersKey struct{}

// AllowFrames lets sites such as https://portal.example or https://*.portal.example show
// the page of Handler or Folder in a frame. With none, it returns the page as it is.
func AllowFrames(page http.Handler, sites ...string) (http.Handler, error) {
	if len(sites) == 0 {
		return page, nil
	}
	framers := "'self'"
	for _, written := range sites {
		origin := strings.TrimSuffix(strings.ToLower(written), "/")
		if !frameSource.MatchString(origin) {
			return nil, fmt.Errorf("%q is not a site; write it as https://portal.example or https://*.portal.example, with no path", written)
		}
		framers += " " + origin
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), framersKey{}, framers)))
	}), nil
}

// frameAncestors is the part of a policy that says who may frame the page.
func frameAncestors(r *http.Request, byDefault string) string {
	if framers, named := r.Context().Value(framersKey{}).(string); named {
		return "frame-ancestors " + framers
	}
	return "frame-ancestors " + byDefault
}
