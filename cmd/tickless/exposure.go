package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/server"
	"example.com/tickless/engine/server/edge"
)

// exposure is the flags that say how players reach the server.
type exposure struct {
	Listen       string   `default:"127.0.0.1:8080" help:"The address to serve on. One that is not loopback needs TLS or a proxy."`
	TLSCert      string   `name:"tls-cert" placeholder:"FILE" help:"The certificate and its chain, in PEM. A renewal is noticed."`
	TLSKey       string   `name:"tls-key" placeholder:"FILE" help:"The certificate's key, in PEM."`
	PublicOrigin []string `placeholder:"URL" help:"Where players find the server, such as https://game.example."`
	TrustProxy   []string `placeholder:"RANGE" help:"The addresses or ranges of the proxies whose X-Forwarded-For counts."`
	AllowOrigin  []string `placeholder:"URL" help:"Other sites whose pages may play, such as https://*.studio.example."`
	AllowFrame   []string `placeholder:"URL" help:"Other sites that may show the page in a frame, such as https://portal.example."`
}

func (e *exposure) openEdge(log *slog.Logger) (*edge.Edge, error) {
	opened, err := edge.New(edge.Config{
		CertFile: e.TLSCert, KeyFile: e.TLSKey, PublicOrigins: e.PublicOrigin, TrustedProxies: e.TrustProxy, AllowedOrigins: e.AllowOrigin, Log: log,
	})
	if err != nil {
		return nil, err
	}
	err = opened.Permits(e.Listen)
	if errors.Is(err, edge.ErrUnsafe) {
		err = fmt.Errorf("%w; give --tls-cert and --tls-key, or --public-origin and --trust-proxy", err)
	}
	return opened, err
}

// limitFlags are lifted by 0.
type limitFlags struct {
	GuestRate          uint32 `default:"${guestRate}" help:"New guests per minute per address. 0 lifts every limit per address."`
	SignInRate         uint32 `default:"${signInRate}" help:"Sign-ins and registrations per minute per address."`
	CommandRate        uint32 `default:"${commandRate}" help:"Commands per second per player. 0 also lifts their share of the server's time."`
	Connections        uint32 `default:"${connections}" help:"WebSockets in all."`
	AddressConnections uint32 `default:"${addressConnections}" help:"WebSockets per address."`
	PlayerConnections  uint32 `default:"${playerConnections}" help:"WebSockets per player."`
	Batch              uint16 `hidden:"" help:"The most commits in a transaction; 1 gives the load generator its baseline."`
}

func (f *limitFlags) limits() server.Limits {
	most := func(flag uint32) int { return cmp.Or(int(min(flag, 1<<24)), host.Unlimited) }
	return server.Limits{
		GuestRate: most(f.GuestRate), SignInRate: most(f.SignInRate), Connections: most(f.Connections),
		AddressConnections: most(f.AddressConnections), PlayerConnections: most(f.PlayerConnections),
		Limits: host.Limits{CommandRate: most(f.CommandRate), Batch: int(f.Batch)},
	}
}
