package page

import (
	"strings"
	"testing"
)

func TestOnlyNamedSitesMayFrameThePage(t *testing.T) {
	for want, sites := range map[string][]string{
		"frame-ancestors 'none'": nil,
		"frame-ancestors 'self' https://portal.example https://*.games.example:8443": {"https://Portal.example/", "https://*.games.example:8443"},
	} {
		handler, err := AllowFrames(Handler(), sites...)
		if err != nil {
			t.Fatal(err)
		}
		if got := get(handler, "/").Header().Get("Content-Security-Policy"); !strings.HasSuffix(got, want) {
			t.Errorf("with %v, the policy is %q", sites, got)
		}
	}
	for _, wrong := range []string{"*", "portal.example", "https://a.example/games", "https://a.example; script-src *", "https://*"} {
		if _, err := AllowFrames(Handler(), wrong); err == nil {
			t.Errorf("%q is taken for a site", wrong)
		}
	}
}
