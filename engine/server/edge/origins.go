package edge

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rs/cors"
	"golang.org/x/net/idna"
)

// origins are the sites whose pages may call the server.
type origins struct {
	own []string
	// names are the hosts in own.
	names map[string]bool
	// others is nil if there are none, since to the library an empty list means all.
	others *cors.Cors
}

func (o *origins) set(own, allowed []string, log *slog.Logger) error {
	o.names = map[string]bool{}
	for _, text := range own {
		origin, err := parseOrigin(text)
		if err == nil && (defaultPorts[origin.Scheme] == 0 || strings.Contains(origin.Host, "*")) {
			err = errors.New("it must be one site, on https or http")
		}
		if err != nil {
			return fmt.Errorf("the public origin %q: %w", text, err)
		}
		if origin.Scheme == "http" && !isLoopback(origin.Hostname()) {
			log.Warn("the public origin is not https, so tokens and passwords can be read on the way", "origin", origin.String())
		}
		o.own, o.names[origin.Hostname()] = append(o.own, origin.String()), true
	}
	return o.setOthers(allowed)
}

func (o *origins) setOthers(allowed []string) error {
	if len(allowed) == 0 {
		return nil
	}
	// A page may be on one of the server's own origins and call another.
	patterns := slices.Clone(o.own)
	for _, text := range allowed {
		text = strings.TrimSpace(text)
		if text != "*" {
			origin, err := parseOrigin(text)
			if err != nil {
				return fmt.Errorf("the allowed origin %q: %w", text, err)
			}
			text = origin.String()
		}
		patterns = append(patterns, text)
	}
	o.others = cors.New(cors.Options{
		AllowedOrigins: patterns,
		AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete},
		AllowedHeaders: []string{"Authorization", "Content-Type"},
		ExposedHeaders: []string{"Retry-After"},
		MaxAge:         7200,
	})
	return nil
}

// allow passes a request without an Origin: no page has sent it, or it is only a read that the page cannot see.
func (o *origins) allow(r *http.Request) bool {
	return r.Header.Get("Origin") == "" || o.isOwn(r) || o.others != nil && o.others.OriginAllowed(r)
}

// FromOwnPage says that a request was sent by a page from the server's own origin, and not merely an allowed one.
func (e *Edge) FromOwnPage(r *http.Request) bool { return e.origins.isOwn(r) }

func (o *origins) isOwn(r *http.Request) bool {
	origin := strings.ToLower(r.Header.Get("Origin"))
	switch {
	case slices.Contains(o.own, origin):
		return true
	case r.TLS != nil:
		return strings.EqualFold(origin, "https://"+r.Host)
	}
	return isLoopback(hostname(r.Host)) && strings.EqualFold(origin, "http://"+r.Host)
}

var defaultPorts = map[string]uint64{"http": 80, "https": 443}

// parseOrigin gives an origin as browsers write it. Its first label may be a *.
func parseOrigin(text string) (*url.URL, error) {
	given, err := url.Parse(strings.TrimSpace(text))
	if err != nil || given.Scheme == "" || given.Hostname() == "" {
		return nil, errors.New("write it with its scheme, as in https://game.example")
	}
	if given.User != nil || strings.Trim(given.Path, "/") != "" || given.RawQuery != "" || given.Fragment != "" {
		return nil, errors.New("an origin ends after its host and port")
	}
	host, err := asciiHost(given.Hostname())
	if err != nil {
		return nil, err
	}
	if given.Port() != "" {
		port, err := strconv.ParseUint(given.Port(), 10, 16)
		if err != nil {
			return nil, errors.New("its port is too high")
		}
		if port != defaultPorts[given.Scheme] {
			host += ":" + strconv.FormatUint(port, 10)
		}
	}
	return &url.URL{Scheme: given.Scheme, Host: host}, nil
}

func asciiHost(name string) (string, error) {
	if address, err := netip.ParseAddr(name); err == nil && address.Is6() {
		return "[" + address.WithZone("").String() + "]", nil
	}
	rest, wild := strings.CutPrefix(name, "*.")
	ascii, err := idna.Lookup.ToASCII(rest)
	if err != nil || ascii == "" || !utf8.ValidString(rest) {
		return "", errors.New("its host must be a name or an address, and a * can only stand first, as in https://*.example.com")
	}
	if wild {
		ascii = "*." + ascii
	}
	return ascii, nil
}

// hostname takes the port off a Host header.
func hostname(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }
