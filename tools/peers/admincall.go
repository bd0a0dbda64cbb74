package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/rig"
)

// adminCall calls a server's admin interface, and returns the answer.
type adminCall func(method, path, body string) ([]byte, error)

func (b *bench) connectAdmin(site *rig.Site, server *client.Process) (adminCall, error) {
	logged, err := server.Await(`admin=\S+\n`)
	if err != nil {
		return nil, err
	}
	origin := "http://" + strings.TrimSpace(strings.TrimPrefix(logged, "admin="))
	key, err := site.Operate(b.ctx, "key", "add", "peers-"+strings.ToLower(rand.Text()))
	if err != nil {
		return nil, err
	}
	secret := key.Output[strings.LastIndexAny(key.Output, " \n")+1:]
	return func(method, path, body string) ([]byte, error) {
		request, err := http.NewRequestWithContext(b.ctx, method, origin+path, strings.NewReader(body))
		if err != nil {
			return nil, err
		}
		request.Header.Set("Authorization", "Bearer "+secret)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		answer, err := io.ReadAll(response.Body)
		if response.StatusCode >= http.StatusMultipleChoices {
			err = fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
		}
		return answer, err
	}, nil
}

// profile does work, and if profiles are wanted, takes one of about that length meanwhile.
func (b *bench) profile(name string, site *rig.Site, server *client.Process, length time.Duration, work func() error) error {
	if b.Profile == "" {
		return work()
	}
	call, err := b.connectAdmin(site, server)
	if err != nil {
		return err
	}
	var taking errgroup.Group
	taking.Go(func() error {
		profile, err := call(http.MethodGet, fmt.Sprint("/debug/pprof/profile?seconds=", cmp.Or(int(length.Seconds()), 1)), "")
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(b.Profile, name+".prof"), profile, 0o644)
	})
	err = work()
	return errors.Join(err, taking.Wait())
}
