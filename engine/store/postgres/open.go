// Package postgres keeps a game in a PostgreSQL database, which any number of
// servers may share. It relies on no state of a session. docs/scaling.md explains its use.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/tickless/engine/store/relational"
)

// The reasons for which a database is left alone.
var (
	ErrMissing = errors.New("this database holds no game; start a server on it once")
	ErrInUse   = errors.New("a server is using this database")
	// errURL does not say more, because the parser's words may hold a piece of the password.
	errURL = errors.New("the database's URL cannot be used: start it with postgres:// and write a password's @ / ? # % " +
		"as %40 %2F %3F %23 %25; check its port, its options and the files that they name")
)

const (
	// connections is how many a server takes for all but commits, unless the URL has pool_max_conns.
	connections = 8
	// serverName is how a server's connections show in pg_stat_activity.
	serverName = "tickless server"
)

// Store implements store.Store.
type Store struct {
	*relational.Store
	name string
	pool pool
	// commits is a pool apart, so that a crowd that signs in never holds up those who play.
	commits pool
	clock   clock
	fence   fence
}

var (
	scheme = regexp.MustCompile(`(?i)^\s*postgres(ql)?:`)
	// shape allows no @ but the one after the password, whose rest would else be taken for a host or a name, and be logged.
	shape = regexp.MustCompile(`^postgres(ql)?://([^@/?#]*@)?[^@]*$`)
)

// IsURL says that an address is meant for this package, even if it is malformed.
func IsURL(address string) bool { return scheme.MatchString(address) }

func parse(url string) (*pgxpool.Config, error) {
	url = scheme.ReplaceAllStringFunc(strings.TrimSpace(url), strings.ToLower)
	config, err := pgxpool.ParseConfig(url)
	if err != nil || !shape.MatchString(url) {
		return nil, errURL
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = connections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = patience
	}
	return config, nil
}

// Name is a URL as a log may show it.
func Name(url string) string {
	config, err := parse(url)
	if err != nil {
		return "postgres://"
	}
	c := config.ConnConfig
	return "postgres://" + net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))) + "/" + c.Database
}

// Open opens the database for a server, and makes its tables if they are missing.
func Open(ctx context.Context, url string) (*Store, error) { return open(ctx, url, serverName, true) }

// Attach opens a game's database for an operator.
func Attach(ctx context.Context, url string) (*Store, error) {
	return open(ctx, url, "tickless", false)
}

// Prepare is Open for an operator who means to call Replace.
func Prepare(ctx context.Context, url string) (*Store, error) {
	return open(ctx, url, "tickless", true)
}

func open(ctx context.Context, url, application string, create bool) (*Store, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	config.ConnConfig.RuntimeParams["application_name"] = application
	s := &Store{name: Name(url)}
	if err := s.open(ctx, config, create); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", s.name, err), s.Close())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, config *pgxpool.Config, create bool) (err error) {
	s.pool.fence, s.commits.fence = &s.fence, &s.fence
	few := config.Copy()
	few.MaxConns, few.MinConns = 2, 0
	if s.pool.Pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return err
	}
	if s.commits.Pool, err = pgxpool.NewWithConfig(ctx, few); err != nil {
		return err
	}
	s.Store = relational.New(s.pool, dialect)
	if err := s.readClock(ctx); err != nil {
		return err
	}
	if err := s.migrate(ctx, create); err != nil {
		return err
	}
	if err := s.pool.One(ctx, `SELECT incarnation()`, nil, &s.fence.incarnation); err != nil {
		return err
	}
	// Stamps that came from another cluster, by pg_dump, would be in this one's future.
	// As a write, this also refuses a standby and unsafe settings.
	return s.pool.Transact(ctx, func(tx relational.Tx) error {
		_, err := tx.Exec(`UPDATE scores SET stamp = 1 WHERE stamp > (SELECT pg_snapshot_xmax(pg_current_snapshot())::text::bigint)`)
		return err
	})
}

// Close ends the connections.
func (s *Store) Close() error {
	for _, p := range []pool{s.pool, s.commits} {
		if p.Pool != nil {
			p.Close()
		}
	}
	return nil
}
