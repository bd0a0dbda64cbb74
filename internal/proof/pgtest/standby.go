package pgtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Standby starts a copy of the cluster, and returns once each commit waits for it.
func (c *Cluster) Standby() *Cluster {
	c.t.Helper()
	s := newCluster(c.t, c.settings)
	s.run("pg_basebackup", "-d", c.url("postgres"), "-D", "data", "--checkpoint=fast", "--no-sync")
	s.Follow(c)
	c.Set("synchronous_standby_names", "*")
	c.await("a synchronous standby", func() error {
		return execute(c.url("postgres"), `SELECT 1 / count(*) FROM pg_stat_replication WHERE sync_state = 'sync'`)
	})
	return s
}

// Follow starts a cluster that has ended as a standby of another.
func (c *Cluster) Follow(primary *Cluster) {
	c.t.Helper()
	c.check(os.WriteFile(filepath.Join(c.dir, "data", "standby.signal"), nil, 0o644))
	c.settings = append(c.settings[:len(c.settings):len(c.settings)], "primary_conninfo="+primary.url("postgres"))
	c.Resume()
}

// Promote makes a standby a primary, which waits for no standby of its own.
func (c *Cluster) Promote() {
	c.t.Helper()
	Exec(c.t, c.url("postgres"), "SELECT pg_promote()")
}

// Set changes a setting of the running cluster, and returns once new connections have it.
func (c *Cluster) Set(name, value string) {
	c.t.Helper()
	Exec(c.t, c.url("postgres"), fmt.Sprintf("ALTER SYSTEM SET %s = '%s'", name, value))
	Exec(c.t, c.url("postgres"), "SELECT pg_reload_conf()")
	c.await(name, func() error {
		return execute(c.url("postgres"), fmt.Sprintf("SELECT 1 / (current_setting('%s') = '%s')::int", name, value))
	})
}

// Via is the URL of one of the cluster's databases, with other addresses in place of its own.
func (c *Cluster) Via(url string, addresses ...string) string {
	return strings.Replace(url, c.Address, strings.Join(addresses, ","), 1)
}
