// Package postgres keeps a game in a PostgreSQL database, which any number of
// servers may share. It relies on no state of a session. docs/scaling.md explains its use.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/tickless/internal/history/relational"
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
	// poolSize is how many a server takes for all but commits, unless the URL has pool_max_conns.
	poolSize = 8
	// nodePatience is how long a connection may take when the URL names another node to try.
	nodePatience = 2 * time.Second
	// fsyncOption is the one in a URL that is ours, and not the driver's or the database's.
	fsyncOption = "allow_fsync_off"
	// serverName is how a server's connections show in pg_stat_activity.
	serverName = "tickless server"
)

// Store implements store.Store.
type Store struct {
	*relational.Store
	// replicated reads only what a synchronous standby has. For a server, shown is the same, since it passes
	// on what it reads. For an operator it is not, so that they can look while the standby is away.
	replicated, shown *relational.Store

	name          string
	connections   connections
	pool, commits pool
	clock         clock
	fence         fence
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
		config.MaxConns = poolSize
	}
	c := config.ConnConfig
	if slices.ContainsFunc(c.Fallbacks, func(f *pgconn.FallbackConfig) bool { return f.Host != c.Host || f.Port != c.Port }) {
		c.ConnectTimeout = cmp.Or(c.ConnectTimeout, nodePatience)
	}
	c.ConnectTimeout = cmp.Or(c.ConnectTimeout, patience)
	if !strings.Contains(url, "default_query_exec_mode=") {
		// Named statements belong to a session, which PgBouncer's transaction mode does not keep.
		c.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return config, nil
}

// AllowFsyncOff marks a URL as that of a host whose own storage makes commits
// durable, and which therefore reports fsync or full_page_writes as off.
func AllowFsyncOff(url string) string {
	separator := "?"
	if strings.Contains(url, "?") {
		separator = "&"
	}
	return strings.TrimRight(strings.TrimSpace(url), "&") + separator + fsyncOption + "=true"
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
	options := config.ConnConfig.RuntimeParams
	s.fence.allowFsyncOff = options[fsyncOption] == "true"
	delete(options, fsyncOption)
	if err := s.connections.open(config); err != nil {
		return err
	}
	s.pool = pool{&s.connections, &s.fence, func(p *pools) *pgxpool.Pool { return p.general }}
	s.commits = pool{&s.connections, &s.fence, func(p *pools) *pgxpool.Pool { return p.commits }}
	s.Store, s.replicated = relational.New(s.pool, dialect), relational.New(replicated{s.pool}, dialect)
	serving := options["application_name"] == serverName
	s.shown = s.Store
	if serving {
		s.shown = s.replicated
	}
	if err := s.readClock(ctx); err != nil {
		return err
	}
	if err := s.migrate(ctx, create, serving); err != nil {
		return err
	}
	if err := s.pool.One(ctx, `SELECT incarnation()`, nil, &s.fence.incarnation); err != nil {
		return err
	}
	// Stamps that came from another cluster, by pg_dump, would be in this one's future.
	// As a write, this also refuses unsafe settings.
	return s.pool.Transact(ctx, func(tx relational.Tx) error {
		_, err := tx.Exec(`UPDATE side_rows SET stamp = 1 WHERE stamp > (SELECT pg_snapshot_xmax(pg_current_snapshot())::text::bigint)`)
		return err
	})
}

// Close ends the connections.
func (s *Store) Close() error {
	s.connections.close()
	return nil
}
