package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/account/provider"
)

// accountFlags are those of serve.
type accountFlags struct {
	SessionLifetime time.Duration `group:"Accounts:" default:"${sessionLifetime}" help:"How long an account's session lasts without use. A guest's lasts for ever."`
	UnusedGuests    time.Duration `group:"Accounts:" default:"720h" help:"How long a guest is kept who has never connected, nor been imported or granted anything. 0 keeps them for ever."`
	JWTIssuer       []string      `group:"Accounts:" name:"jwt-issuer" placeholder:"ISS" help:"Accept the JWTs of these identity providers."`
	JWTAudience     []string      `group:"Accounts:" name:"jwt-audience" placeholder:"AUD" help:"The audiences, of which a JWT must name one."`
	JWTKeys         []string      `group:"Accounts:" name:"jwt-keys" placeholder:"URL" help:"The address of each issuer's JWKS or certificates, or one for them all."`
}

func (f *accountFlags) policy(ctx context.Context, log *slog.Logger) (policy account.Policy, err error) {
	policy.Lifetime = f.SessionLifetime
	if policy.Lifetime < time.Minute {
		return policy, errors.New("--session-lifetime must be 1m at least")
	}
	if f.UnusedGuests != 0 && f.UnusedGuests < time.Hour {
		return policy, errors.New("--unused-guests must be 1h at least, or 0 for ever")
	}
	policy.UnusedGuests = cmp.Or(f.UnusedGuests, -1)
	config := provider.Config{Issuers: trimmed(f.JWTIssuer), Audiences: trimmed(f.JWTAudience), Keys: trimmed(f.JWTKeys), Log: log}
	if len(config.Issuers)+len(config.Audiences)+len(config.Keys) == 0 {
		return policy, nil
	}
	policy.Provider, err = provider.Open(ctx, config)
	if err != nil {
		err = fmt.Errorf("--jwt-issuer, --jwt-audience and --jwt-keys: %w", err)
	}
	return policy, err
}

// trimmed lets a list have spaces after its commas.
func trimmed(list []string) (items []string) {
	for _, item := range list {
		items = append(items, strings.TrimSpace(item))
	}
	return items
}

type accountCommand struct {
	subject
	format
}

// Run shows an account.
func (c *accountCommand) Run(ctx context.Context, d *desk) error {
	p, err := d.Account(ctx, c.id)
	return c.print(p, err, func() error {
		if p.Guest {
			say("Player %s is a guest.", p.Player)
		}
		if p.Name != "" {
			say("Player %s signs in as %q, and has %s.", p.Player, p.Name, count(p.CodesLeft, "recovery code"))
		}
		if p.Subject != "" {
			say("Player %s signs in as %q of %q.", p.Player, p.Subject, p.Issuer)
		}
		if p.Hidden {
			say("Their name is %s.", shownAs(p.Alias))
		}
		if p.BanEnds != 0 {
			say("They are banned until %s. For the reason, run: tickless deeds %s", when(time.UnixMilli(p.BanEnds)), p.Player)
		} else if p.Banned {
			say("They are banned. For the reason, run: tickless deeds %s", p.Player)
		}
		rows := [][]any{{"session", "began", "used", "device"}}
		for _, s := range p.Sessions {
			rows = append(rows, []any{s.ID, when(time.UnixMilli(s.Created).UTC()), when(time.UnixMilli(s.Used).UTC()), s.Device})
		}
		return table(rows)
	})
}

type banCommand struct {
	subject
	Reason string         `required:"" env:"-" help:"Why, for the audit log. The player is not told."`
	Until  time.Time      `env:"-" xor:"end" placeholder:"TIME" help:"When it ends by itself, as in 2030-01-31T12:00:00Z."`
	For    *time.Duration `env:"-" xor:"end" placeholder:"LENGTH" help:"How long it lasts, as in 72h."`
}

// Run bans a player.
func (c *banCommand) Run(ctx context.Context, d *desk) error {
	if c.For != nil {
		if *c.For <= 0 {
			return errors.New("--for: give a length above 0, so that the ban's end lies ahead")
		}
		// The game's clock ends the ban, and on PostgreSQL that is not this machine's.
		now, err := d.Now(ctx)
		if err != nil {
			return err
		}
		c.Until = time.UnixMilli(now.Wall).Add(*c.For)
	}
	err := d.BanUntil(ctx, d.by, c.id, c.Reason, c.Until)
	if c.Until.IsZero() {
		return sayUnless(err, "Player %s is banned.", c.id)
	}
	return sayUnless(err, "Player %s is banned until %s.", c.id, when(c.Until))
}

type unbanCommand struct{ subject }

// Run lifts a ban.
func (c *unbanCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.Unban(ctx, d.by, c.id), "Player %s may play.", c.id)
}

type signOutCommand struct{ subject }

// Run ends a player's sessions.
func (c *signOutCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.SignOut(ctx, d.by, c.id), "Player %s is signed out everywhere. If they are a guest, only a new token lets them back in.", c.id)
}

type recoveryCodeCommand struct{ subject }

// Run prints a new recovery code.
func (c *recoveryCodeCommand) Run(ctx context.Context, d *desk) error {
	code, err := d.NewRecoveryCode(ctx, d.by, c.id)
	return sayUnless(err, "%s", code)
}
