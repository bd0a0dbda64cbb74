package postgres

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const readOnlyTransaction = "25006"

var (
	errReadOnly = errors.New("this node is read-only; name the primary, or every node that may become it")
	// errUnconfirmed leaves a commit's outcome unknown, as a broken connection does.
	errUnconfirmed = errors.New("the wait for the synchronous standby was cancelled")
)

// pools are a store's connections to one node.
type pools struct {
	general *pgxpool.Pool
	// commits is a pool apart, so that a crowd that signs in never holds up those who play.
	commits *pgxpool.Pool
}

func (p *pools) close() {
	p.general.Close()
	p.commits.Close()
}

// connections follow the primary from one node to another.
type connections struct {
	config  *pgxpool.Config
	present atomic.Pointer[pools]
	// cancelledWaits counts the commits that PostgreSQL has reported as done without its synchronous standby.
	cancelledWaits atomic.Int64

	mu      sync.Mutex
	closed  bool
	closing sync.WaitGroup
}

// open connects to nothing yet.
func (c *connections) open(config *pgxpool.Config) error {
	c.config = config
	config.ConnConfig.OnNotice = func(_ *pgconn.PgConn, notice *pgconn.Notice) {
		if notice.Routine == "SyncRepWaitForLSN" {
			c.cancelledWaits.Add(1)
		}
	}
	if config.ConnConfig.ValidateConnect == nil {
		config.ConnConfig.ValidateConnect = requirePrimary
	}
	fresh, err := c.newPools()
	c.present.Store(fresh)
	return err
}

// requirePrimary is libpq's target_session_attrs=read-write.
func requirePrimary(ctx context.Context, conn *pgconn.PgConn) error {
	results, err := conn.Exec(ctx, `SHOW transaction_read_only`).ReadAll()
	if err == nil && string(results[0].Rows[0][0]) == "on" {
		return errReadOnly
	}
	return err
}

func (c *connections) newPools() (*pools, error) {
	general, err := pgxpool.NewWithConfig(context.Background(), c.config.Copy())
	if err != nil {
		return nil, err
	}
	few := c.config.Copy()
	few.MaxConns, few.MinConns, few.MinIdleConns = 2, 0, 0
	commits, err := pgxpool.NewWithConfig(context.Background(), few)
	if err != nil {
		general.Close()
		return nil, err
	}
	return &pools{general, commits}, nil
}

// use runs work on the present pools. If their node turns out to be read-only or silent, later work gets new ones.
func (c *connections) use(work func(*pools) error) error {
	used := c.present.Load()
	err := work(used)
	if hasCode(err, readOnlyTransaction) || errors.Is(err, errReadOnly) || errors.Is(err, context.DeadlineExceeded) {
		c.replace(used)
	}
	return err
}

// commit is use for work that ends in a commit. When an operator cancels the
// wait for a standby, PostgreSQL reports success, and tells the truth only in a warning.
func (c *connections) commit(work func(*pools) error) error {
	before := c.cancelledWaits.Load()
	err := c.use(work)
	if err == nil && c.cancelledWaits.Load() != before {
		return errUnconfirmed
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the database, or its synchronous standby, does not answer: %w", err)
	}
	return err
}

// replace does not reset the pools, since a connection to a silent node would keep its place for 15 s while it closes.
func (c *connections) replace(old *pools) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.present.Load() != old {
		return
	}
	if fresh, err := c.newPools(); err == nil { // The same configuration has passed before.
		c.present.Store(fresh)
		c.closing.Go(old.close)
	}
}

func (c *connections) close() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	if present := c.present.Load(); present != nil {
		present.close()
	}
	c.closing.Wait()
}
