//go:build unix

package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/edgetest"
)

// browser reaches https://game.example at a loopback address, from another or the same.
func browser(trusted *x509.CertPool, from, to string) client.Route {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	origin := "https://" + edgetest.Name
	return client.Route{URL: origin, Header: http.Header{"Origin": {origin}}, HTTP: &http.Client{Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: trusted}, DisableKeepAlives: true, ForceAttemptHTTP2: true,
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return dialer.DialContext(ctx, network, to)
		},
	}}}
}

// playBy makes a guest who clicks once.
func (m *machine) playBy(route client.Route) *player {
	m.Helper()
	guest, err := route.NewGuest(m.ctx)
	m.check(err)
	conn, err := route.Dial(m.ctx)
	m.check(err)
	m.Cleanup(func() { _ = conn.CloseNow() })
	p := &player{machine: m, token: guest.Token, conn: conn}
	m.equal(p.ask(client.Hello(guest.Token)).Type, "welcome")
	m.equal(p.ask(command("act", "mine")).Type, "ack")
	return p
}

func (m *machine) page(route client.Route) http.Header {
	m.Helper()
	response, err := route.HTTP.Get(route.URL + "/")
	m.check(err)
	m.check(response.Body.Close())
	m.equal(response.StatusCode, http.StatusOK)
	return response.Header
}

func (m *machine) refused(want client.Status) func(any, error) {
	return func(_ any, err error) {
		m.Helper()
		if !errors.Is(err, want) {
			m.Fatalf("got %v, want %v", err, want)
		}
	}
}

func (m *machine) eventually(works func() error) {
	m.Helper()
	for err := works(); err != nil; err = works() {
		if time.Sleep(20 * time.Millisecond); m.ctx.Err() != nil {
			m.Fatal(err)
		}
	}
}

func TestTLSIsRenewedWhilePlayersStay(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	cert, key := filepath.Join(m.dir, "cert.pem"), filepath.Join(m.dir, "key.pem")
	trusted := edgetest.Issue(t, cert, key)
	m.flags = append(m.flags, "--tls-cert", cert, "--tls-key", key)
	m.start()
	old := browser(trusted, "127.0.0.1", m.server.Address)
	p := m.playBy(old)
	m.equal(m.page(old).Get("Strict-Transport-Security"), "max-age=31536000")
	m.refused(http.StatusBadRequest)(client.NewGuest(m.ctx, m.server.Address))

	renewed := browser(edgetest.Issue(t, cert, key), "127.0.0.1", m.server.Address)
	m.eventually(func() error { _, err := renewed.NewGuest(m.ctx); return err })
	m.playBy(renewed)
	m.equal(p.ore(p.state()), 1.0)
	m.check(m.server.Stop())
}

func TestUnsafeSetUpIsRefusedBeforeAnythingStarts(t *testing.T) {
	m := newMachine(t)
	// No such port can be bound, so this opens nothing even if the check is gone.
	const everywhere = "0.0.0.0:99999"
	m.refusesToStart("--tls-cert", "--listen", everywhere)
	m.refusesToStart("--trust-proxy", "--listen", everywhere, "--public-origin", "https://game.example")
	m.refusesToStart("--public-origin", "--listen", everywhere, "--trust-proxy", "127.0.0.1")
	proxied := []string{"--public-origin", "https://game.example", "--trust-proxy", "127.0.0.1"}
	m.refusesToStart("invalid port", append(proxied, "--listen", everywhere)...)
	m.refusesToStart("only loopback", append(proxied, "--admin-listen", everywhere)...)

	site := t.TempDir()
	cert, key := filepath.Join(site, "cert.pem"), filepath.Join(site, "key.pem")
	edgetest.Issue(t, cert, key)
	m.check(os.WriteFile(filepath.Join(site, "index.html"), nil, 0o600))
	m.refusesToStart("anyone could then download", "--page", site, "--tls-cert", cert, "--tls-key", key)
	made, err := os.ReadDir(m.dir)
	m.check(err)
	m.equal(len(made), 0)
}

// documented returns the first match of a pattern's group in the security page.
func (m *machine) documented(pattern string) string {
	m.Helper()
	page, err := os.ReadFile("../../docs/security.md")
	m.check(err)
	match := regexp.MustCompile(pattern).FindSubmatch(page)
	if match == nil {
		m.Fatalf("docs/security.md lacks %s", pattern)
	}
	return string(match[1])
}

// startNginx runs the documented site, changed only in its ports and its folder, and returns its address.
func (m *machine) startNginx(binary string) string {
	m.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	m.check(err)
	address := free.Addr().String()
	m.check(free.Close())
	site := strings.NewReplacer(
		"listen 443 ", "listen "+address+" ", "http://127.0.0.1:8080;", "http://"+m.server.Address+";", "/etc/letsencrypt/live/game.example", m.dir,
	).Replace(m.documented("(?s)```nginx\n(.*?)```"))
	// Whatever the page comes to say, this nginx listens and connects only where the test does.
	m.equal([]int{strings.Count(site, "listen "), strings.Count(site, "_pass ")}, []int{1, 1})
	m.equal(strings.Contains(site, "listen "+address) && strings.Contains(site, "_pass http://"+m.server.Address), true)
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += kind + "_temp_path temp;\n"
	}
	config := filepath.Join(m.dir, "nginx.conf")
	m.check(os.WriteFile(config, fmt.Appendf(nil, "daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off;\n%s}", site), 0o600))
	nginx := exec.CommandContext(m.ctx, binary, "-p", m.dir, "-c", config, "-e", "stderr")
	nginx.Stderr = m.Output()
	m.check(nginx.Start())
	m.Cleanup(func() { _, _ = nginx.Process.Kill(), nginx.Wait() })
	m.eventually(func() error {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			err = conn.Close()
		}
		return err
	})
	return address
}

func TestBehindNginx(t *testing.T) {
	nginx, err := exec.LookPath("nginx")
	if err != nil {
		nginx, err = exec.LookPath("/usr/sbin/nginx")
	}
	if err != nil || runtime.GOOS != "linux" {
		t.Skip("this needs Linux, for its many loopback addresses, and nginx: apt-get install nginx-light")
	}
	m := newMachine(t)
	trusted := edgetest.Issue(t, filepath.Join(m.dir, "fullchain.pem"), filepath.Join(m.dir, "privkey.pem"))
	m.flags = append(m.flags, strings.Fields(m.documented(`tickless serve --listen 127.0.0.1:8080 (--public-origin .*)`))...)
	m.flags = append(m.flags, "--guest-rate", "1", "--address-connections", "1")
	m.start()
	address := m.startNginx(nginx)

	first, second := browser(trusted, "127.0.0.2", address), browser(trusted, "127.0.0.3", address)
	p := m.playBy(first)
	m.equal(m.page(first).Get("Strict-Transport-Security"), "max-age=31536000")
	// The first has had its share, whoever it claims to be. The second is somebody else.
	first.Header.Set("X-Forwarded-For", "127.0.0.4")
	m.refused(http.StatusTooManyRequests)(first.NewGuest(m.ctx))
	m.refused(http.StatusTooManyRequests)(first.Dial(m.ctx))
	m.playBy(second)

	foreign := browser(trusted, "127.0.0.5", address)
	foreign.Header.Set("Origin", "https://other.example")
	m.refused(http.StatusForbidden)(foreign.NewGuest(m.ctx))
	m.refused(http.StatusForbidden)(foreign.Dial(m.ctx))
	m.equal(p.ore(p.state()), 1.0)
}
