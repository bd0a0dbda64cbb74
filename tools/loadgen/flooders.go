package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

var mixture = []string{"commands", "sync", "detail", "hellos", "strangers", "stalls", "junk", "pings", "requests"}

// floodAs goes on until ctx ends, and comes back whenever it is thrown out.
func (s *floodRun) floodAs(ctx context.Context, kind string, player int, first link) error {
	if kind == "mixed" {
		kind = mixture[player%len(mixture)]
	}
	if kind == "requests" {
		return s.fetchPages(ctx, player)
	}
	s.floodConnection(ctx, first, kind)
	hello := client.WatchingHello(rig.Token(player))
	if kind == "strangers" {
		hello = client.Hello("nobody's token")
	}
	for {
		c, err := s.dial(ctx, player)
		if status := client.Status(0); errors.As(err, &status) {
			s.count(status == http.StatusTooManyRequests, status == http.StatusServiceUnavailable)
			continue
		} else if err != nil {
			return err
		}
		if c.Send(ctx, hello) == nil && s.countAnswer(ctx, c.Conn, new(bytes.Buffer)) == nil {
			s.floodConnection(ctx, c, kind)
		} else {
			disconnect([]client.Conn{c.Conn})
		}
	}
}

func (s *floodRun) fetchPages(ctx context.Context, player int) error {
	route := s.route(player)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, route.URL, http.NoBody)
	if err != nil {
		return err
	}
	request.Header = route.Header
	for {
		response, err := route.HTTP.Do(request)
		if err != nil {
			return err
		}
		_ = response.Body.Close() // a flooder does not read
		s.count(false, response.StatusCode == http.StatusServiceUnavailable)
	}
}

// floodConnection floods one connection until it breaks.
func (s *floodRun) floodConnection(ctx context.Context, c link, kind string) {
	var reader sync.WaitGroup
	defer reader.Wait()
	defer disconnect([]client.Conn{c.Conn})
	if kind == "hellos" || kind == "strangers" {
		return
	}
	defer context.AfterFunc(ctx, func() { _ = c.socket.Close() })()
	if kind != "stalls" {
		reader.Go(func() {
			for answer, err := new(bytes.Buffer), error(nil); err == nil; {
				err = s.countAnswer(ctx, c.Conn, answer)
			}
		})
	}
	var frames []byte
	for err := error(nil); err == nil; {
		switch kind {
		case "pings":
			err = c.Ping(ctx)
			s.answered.Add(1)
		case "commands":
			frames = s.appendCommands(frames[:0])
			_, err = c.socket.Write(frames)
		default:
			_, err = c.socket.Write(s.volleys[kind])
		}
	}
}

// volley is about how many bytes a flooder writes at once. With a system call for each message,
// filling the sockets' buffers would keep the generator so busy that it held up its own players.
const volley = 16 << 10

// prepareVolleys frames the messages that never change. Detail is the one for a flood of those.
func (s *floodRun) prepareVolleys(detail string) {
	s.volleys = map[string][]byte{}
	for kind, text := range map[string]string{
		"sync":   `{"type":"sync","id":"s"}`,
		"detail": detail,
		"stalls": `{"type":"sync","id":"` + strings.Repeat("s", wire.MaxMessage/2) + `"}`,
		"junk":   `{"junk":[` + strings.Repeat("1,", wire.MaxMessage/2-10) + `1]}`,
	} {
		s.volleys[kind] = bytes.Repeat(crowd.AppendText(nil, []byte(text)), 1+volley/len(text))
	}
}

func (s *floodRun) appendCommands(frames []byte) []byte {
	for now := time.Now().UnixMilli(); len(frames) < volley; {
		frames = crowd.AppendText(frames, []byte(client.Command(client.NewID(now), "act", cmp.Or(s.FloodAct, s.game.Act))))
	}
	return frames
}

// countAnswer reads and counts one message.
func (s *floodRun) countAnswer(ctx context.Context, c client.Conn, answer *bytes.Buffer) error {
	if err := receive(ctx, c, answer); err != nil {
		return err
	}
	if text := answer.Bytes(); !bytes.HasPrefix(text, []byte(`{"type":"update"`)) {
		text = text[:min(len(text), 200)]
		s.count(bytes.Contains(text, []byte(`"rate_limited"`)), bytes.Contains(text, []byte(`"overloaded"`)))
	}
	return nil
}

func (s *floodRun) count(limited, overloaded bool) {
	s.answered.Add(1)
	if limited {
		s.limited.Add(1)
	} else if overloaded {
		s.overloaded.Add(1)
	}
}
