package pgtest

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// PgBouncer starts one in transaction mode before the cluster, and returns its address.
// It has few connections of its own and hands them out in turn, so that no client keeps one.
func (c *Cluster) PgBouncer() string {
	c.t.Helper()
	address := c.freeAddress()
	_, port, _ := net.SplitHostPort(address)
	_, clusterPort, _ := net.SplitHostPort(c.Address)
	c.check(os.WriteFile(filepath.Join(c.dir, "users"), fmt.Appendf(nil, "%q %q\n", "tickless", Password), 0o644))
	c.proxy(address, "pgbouncer", fmt.Sprintf(`[databases]
* = host=127.0.0.1 port=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
`, clusterPort, port))
	return address
}

// HAProxy starts one that sends new connections to the node that primary names, as it does
// for Patroni, and returns its address. It leaves open connections where they are.
func (c *Cluster) HAProxy(primary func() *Cluster, nodes ...*Cluster) string {
	c.t.Helper()
	address := c.freeAddress()
	config := "listen postgres\n mode tcp\n timeout connect 5s\n timeout client 50s\n timeout server 50s\n option httpchk\n bind " + address + "\n"
	for i, node := range nodes {
		agent := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if primary() != node {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		}))
		c.t.Cleanup(agent.Close)
		config += fmt.Sprintf(" server node%d %s check port %d inter 100ms fall 1 rise 1\n", i, node.Address, agent.Listener.Addr().(*net.TCPAddr).Port)
	}
	c.proxy(address, "haproxy", config, "-db", "-f")
	return address
}

// proxy runs a program until the test ends, or skips the test if it is missing. The name of its configuration follows its flags.
func (c *Cluster) proxy(address, program, config string, flags ...string) {
	c.t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		path, err = exec.LookPath("/usr/sbin/" + program)
	}
	if err != nil {
		c.t.Skip(program + " is not installed")
	}
	c.check(os.WriteFile(filepath.Join(c.dir, program+".conf"), []byte(config), 0o644))
	command := exec.Command(path, append(flags, program+".conf")...)
	command.Dir, command.SysProcAttr = c.dir, c.owner
	exited := c.spawn(command)
	c.t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGKILL) // fails only if it has ended already
		<-exited
	})
	c.await(program, func() error {
		return execute(c.Via(c.url("postgres"), address), "CREATE TEMP TABLE probe () ON COMMIT DROP")
	})
}
