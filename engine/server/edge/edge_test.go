package edge

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"example.com/tickless/internal/proof/edgetest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, config Config) (*Edge, *bytes.Buffer) {
	t.Helper()
	log := new(bytes.Buffer)
	config.Log = slog.New(slog.NewTextHandler(log, nil))
	e, err := New(config)
	check(t, err)
	return e, log
}

func withTLS(t *testing.T) (Config, *x509.CertPool) {
	dir := t.TempDir()
	config := Config{CertFile: filepath.Join(dir, "cert.pem"), KeyFile: filepath.Join(dir, "key.pem")}
	return config, edgetest.Issue(t, config.CertFile, config.KeyFile)
}

var proxied = Config{PublicOrigins: []string{"https://game.example"}, TrustedProxies: []string{"10.0.0.0/8", "fd00::1"}}

// request is only a value: nothing is sent anywhere.
func request(url, peer string, headers ...string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, url, nil)
	r.RemoteAddr = peer
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	return r
}

func TestPublicAddressNeedsTLSOrAProxy(t *testing.T) {
	secure, _ := withTLS(t)
	for _, c := range []struct {
		config Config
		safe   bool
	}{
		{Config{}, false},
		{Config{PublicOrigins: proxied.PublicOrigins}, false},
		{Config{TrustedProxies: proxied.TrustedProxies}, false},
		{Config{AllowedOrigins: []string{"*"}}, false},
		{proxied, true},
		{secure, true},
	} {
		e, _ := open(t, c.config)
		for _, address := range []string{":443", "0.0.0.0:443", "[::]:443", "192.0.2.1:443", "game.example:443", "localhost.example:443"} {
			if err := e.Permits(address); c.safe && err != nil || !c.safe && !errors.Is(err, ErrUnsafe) {
				t.Errorf("%+v on %s: %v", c.config, address, err)
			}
		}
		for _, address := range []string{"127.0.0.1:80", "[::1]:80", "LOCALHOST:80"} {
			check(t, e.Permits(address))
		}
	}
}

func TestForwardedAddressCountsOnlyFromTrustedProxies(t *testing.T) {
	e, log := open(t, proxied)
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:5", nil, "192.0.2.1"},
		{"192.0.2.1:5", []string{"198.51.100.7"}, "192.0.2.1"},
		{"192.0.2.1:5", []string{"198.51.100.7, 10.0.0.1"}, "192.0.2.1"},
		{"127.0.0.1:5", []string{"198.51.100.7"}, "127.0.0.1"},
		{"127.0.0.1:6", []string{"198.51.100.8"}, "127.0.0.1"},
		{"10.0.0.1:5", nil, "10.0.0.1"},
		{"10.0.0.1:5", []string{"198.51.100.7"}, "198.51.100.7"},
		{"10.0.0.1:5", []string{"203.0.113.9, 198.51.100.7"}, "198.51.100.7"},
		{"10.0.0.1:5", []string{"203.0.113.9", "198.51.100.7:4000,10.2.2.2"}, "198.51.100.7"},
		{"10.0.0.1:5", []string{"203.0.113.9, unknown"}, "10.0.0.1"},
		{"[::ffff:10.0.0.1]:5", []string{"::ffff:198.51.100.7"}, "198.51.100.7"},
		{"[fd00::1]:5", []string{"[2001:db8::7%eth0]:4000"}, "2001:db8::7"},
		{"[fd00::2]:5", []string{"2001:db8::7"}, "fd00::2"},
	} {
		r := request("http://game.example/", c.peer, "X-Real-IP", "203.0.113.1", "Forwarded", "for=203.0.113.2")
		r.Header["X-Forwarded-For"] = c.forwarded
		if got := e.Client(r).String(); got != c.want {
			t.Errorf("%v from %s: got %s, want %s", c.forwarded, c.peer, got, c.want)
		}
	}
	if strings.Count(log.String(), "--trust-proxy") != 1 {
		t.Errorf("a proxy that was not named must be warned of once:\n%s", log)
	}
}

func TestRequestInTheClearPastTheProxyIsNoticed(t *testing.T) {
	e, _ := open(t, proxied)
	for peer, want := range map[string]bool{"192.0.2.1:5": true, "10.0.0.1:5": false, "127.0.0.1:5": false} {
		if e.Bypasses(request("http://game.example/", peer)) != want || e.Bypasses(request("https://game.example/", peer)) {
			t.Errorf("wrong for %s", peer)
		}
	}
}

func TestHostsAndOrigins(t *testing.T) {
	secure, _ := withTLS(t)
	named, studio := secure, proxied
	named.PublicOrigins = proxied.PublicOrigins
	studio.AllowedOrigins = []string{" HTTPS://Studio.Example:443/ ", "https://*.portal.example", "capacitor://localhost", "https://bücher.example"}
	for _, c := range []struct {
		config      Config
		url, origin string
		refused     string
	}{
		{Config{}, "http://localhost:8080", "http://localhost:8080", ""},
		{Config{}, "http://localhost:8080", "http://localhost:3000", "Origin"},
		{Config{}, "http://game.example", "", "Host"},
		{Config{}, "http://192.0.2.1", "", "Host"},
		{Config{AllowedOrigins: []string{"*"}}, "http://other.example", "http://other.example", "Host"},
		{Config{AllowedOrigins: []string{"*"}}, "http://localhost", "null", ""},
		{proxied, "http://Game.Example", "https://game.example", ""},
		{proxied, "http://127.0.0.1:8080", "https://game.example", ""},
		{proxied, "http://10.0.0.5:8080", "", ""},
		{proxied, "http://10.0.0.5:8080", "http://10.0.0.5:8080", "Origin"},
		{proxied, "http://game.example", "http://game.example", "Origin"},
		{proxied, "http://game.example", "https://game.example:8443", "Origin"},
		{proxied, "http://game.example", "https://studio.example", "Origin"},
		{proxied, "http://other.example", "", "Host"},
		{secure, "https://game.example:8443", "https://game.example:8443", ""},
		{secure, "https://game.example", "http://game.example", "Origin"},
		{secure, "https://game.example", "https://other.example", "Origin"},
		{named, "https://other.example", "", "Host"},
		{studio, "http://game.example", "https://studio.example", ""},
		{studio, "http://game.example", "https://a.portal.example", ""},
		{studio, "http://game.example", "capacitor://localhost", ""},
		{studio, "http://game.example", "https://xn--bcher-kva.example", ""},
		{studio, "http://game.example", "https://notportal.example", "Origin"},
		{studio, "http://game.example", "https://studio.example.other.example", "Origin"},
		{studio, "http://game.example", "null", "Origin"},
	} {
		e, _ := open(t, c.config)
		err := e.Check(request(c.url, "127.0.0.1:5", "Origin", c.origin, "X-Forwarded-Host", "localhost"))
		if (err == nil) != (c.refused == "") || !strings.Contains(fmt.Sprint(err), c.refused) {
			t.Errorf("%s from %q under %+v: %v", c.url, c.origin, c.config, err)
		}
	}
}

func TestMistakesInTheConfigurationAreNamed(t *testing.T) {
	one, _ := withTLS(t)
	other, _ := withTLS(t)
	locked, binary := filepath.Join(t.TempDir(), "locked"), filepath.Join(t.TempDir(), "binary")
	check(t, errors.Join(os.WriteFile(locked, []byte("-----BEGIN ENCRYPTED PRIVATE KEY-----"), 0o600), os.WriteFile(binary, []byte{0x30, 0x82}, 0o600)))
	for want, config := range map[string]Config{
		"with its scheme":    {PublicOrigins: []string{"game.example:443"}},
		"ends after":         {PublicOrigins: []string{"https://game.example/play"}},
		"one site":           {PublicOrigins: []string{"https://*.example"}},
		"can only stand":     {AllowedOrigins: []string{"https://*game.example"}},
		"too high":           {AllowedOrigins: []string{"https://game.example:70000"}},
		`origin "null"`:      {AllowedOrigins: []string{"null"}},
		"address or a range": {TrustedProxies: []string{"proxy.example"}},
		"anyone could":       {TrustedProxies: []string{"0.0.0.0/0"}},
		"both":               {CertFile: one.CertFile},
		"does not match":     {CertFile: one.CertFile, KeyFile: other.KeyFile},
		"switched":           {CertFile: one.KeyFile, KeyFile: one.CertFile},
		"passphrase":         {CertFile: one.CertFile, KeyFile: locked},
		"not in PEM":         {CertFile: binary, KeyFile: one.KeyFile},
		"absent.pem":         {CertFile: filepath.Join(t.TempDir(), "absent.pem"), KeyFile: one.KeyFile},
	} {
		if _, err := New(config); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func serves(e *Edge, pool *x509.CertPool) bool {
	pair, _ := e.certificate.get(&tls.ClientHelloInfo{})
	_, err := pair.Leaf.Verify(x509.VerifyOptions{Roots: pool})
	return err == nil
}

func TestRenewalIsTakenOnceBothFilesFit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, old := withTLS(t)
		e, log := open(t, config)
		next, renewed := withTLS(t)
		check(t, os.Rename(next.CertFile, config.CertFile))
		for range 3 {
			if time.Sleep(time.Second); !serves(e, old) {
				t.Fatal("half a renewal has replaced the certificate")
			}
		}
		check(t, os.Rename(next.KeyFile, config.KeyFile))
		if time.Sleep(time.Second); !serves(e, renewed) || strings.Count(log.String(), "level=ERROR") != 1 {
			t.Fatalf("want the new certificate, after one complaint:\n%s", log)
		}
	})
}

func TestCertificateAsWindowsSavesIt(t *testing.T) {
	config, pool := withTLS(t)
	text, err := os.ReadFile(config.CertFile)
	check(t, err)
	text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	check(t, err)
	for _, saved := range [][]byte{append([]byte("\xef\xbb\xbf"), text...), wide} {
		check(t, os.WriteFile(config.CertFile, saved, 0o600))
		if e, _ := open(t, config); !serves(e, pool) {
			t.Error("another certificate is served")
		}
	}
}

func FuzzParseOrigin(f *testing.F) {
	for _, seed := range []string{"https://Game.Example:443/", "http://[::1]:80", "https://*.bücher.example:8443", "app://x", "a://\xc0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := parseOrigin(text)
		if err != nil {
			return
		}
		if second, err := parseOrigin(first.String()); err != nil || *second != *first {
			t.Errorf("%q gives %v, and that gives %v, %v", text, first, second, err)
		}
	})
}
