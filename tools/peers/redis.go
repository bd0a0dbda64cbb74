package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"example.com/tickless/internal/proof/rig"
)

// redisCommand is the least that a command which counts once can do: look for its receipt, change the state, and keep a receipt.
const redisCommand = `local known = redis.call('GET', KEYS[2])
if known then return known end
local revision = redis.call('HINCRBY', KEYS[1], 'ore', 1)
redis.call('SET', KEYS[2], revision)
return revision`

// redis-benchmark puts a number below that of the players in each of these. One names a player, and four make an id.
const randomPlaceholder = "__rand_int__"

// redisReport finds the rate, p50 and p99 in a line of redis-benchmark's CSV.
var redisReport = regexp.MustCompile(`","([\d.]+)","[\d.]+","[\d.]+","([\d.]+)","[\d.]+","([\d.]+)"`)

func (b *bench) redisRow() error {
	redis, err := b.redis()
	if err == nil {
		b.add(redis.line("appendfsync always, by redis-benchmark"))
	}
	return err
}

func (b *bench) redis() (throughput, error) {
	return once(b, "redis", func() (throughput, error) {
		if err := need("redis-server", "apt install redis-server"); err != nil {
			return throughput{}, err
		}
		r := &redisServer{bench: b}
		if err := r.start(); err != nil {
			return throughput{}, err
		}
		defer r.stop()
		// redis-benchmark takes a number of requests and no time, so the warm-up finds how many.
		warm, err := r.load(20 * b.connections)
		if err != nil {
			return throughput{}, err
		}
		return r.load(max(b.connections, int(warm.rate*b.For.Seconds())))
	})
}

type redisServer struct {
	*bench
	process      *os.Process
	port, script string
	// sent counts commands, each of which must have left a receipt.
	sent int
}

func (r *redisServer) start() error {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	dir := r.rig.Path("redis")
	_, r.port, _ = net.SplitHostPort(free.Addr().String())
	if err := errors.Join(free.Close(), os.Mkdir(dir, 0o700)); err != nil {
		return err
	}
	// Snapshots and log rewrites are off, which favours Redis: a long run would need them.
	server := r.command("redis-server", "--bind", "127.0.0.1", "--port", r.port, "--dir", dir, "--tcp-backlog", "4096",
		"--appendonly", "yes", "--appendfsync", "always", "--save", "", "--auto-aof-rewrite-percentage", "0")
	if err := server.Start(); err != nil {
		return err
	}
	r.process = server.Process
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		r.script, err = r.ask("script", "load", redisCommand)
		if err == nil {
			return nil
		} else if time.Now().After(deadline) || r.ctx.Err() != nil {
			r.stop()
			return err
		}
	}
}

func (r *redisServer) stop() {
	_ = r.process.Kill() // fails if it has ended already
	_, _ = r.process.Wait()
}

func (r *redisServer) ask(args ...string) (string, error) {
	run, err := rig.Time(r.command("redis-cli", append([]string{"-e", "-h", "127.0.0.1", "-p", r.port}, args...)...))
	return run.Output, err
}

// load sends so many commands, one in flight on each connection.
func (r *redisServer) load(commands int) (throughput, error) {
	spent, players := rig.Meter(r.process), fmt.Sprint(r.connections)
	run, err := rig.Time(r.command("redis-benchmark", "-h", "127.0.0.1", "-p", r.port, "--csv", "-c", players, "-r", players, "-n", fmt.Sprint(commands),
		"evalsha", r.script, "2", "player:"+randomPlaceholder, strings.Repeat(randomPlaceholder, 4)))
	cpu := rig.Spent{Server: spent().Server, Client: run.CPU}.Per(commands)
	report := redisReport.FindStringSubmatch(run.Output)
	if err != nil || report == nil {
		return throughput{}, errors.Join(err, fmt.Errorf("redis-benchmark said: %s", run.Output))
	}
	keys, err := r.ask("dbsize")
	r.sent += commands
	if stored, _ := strconv.Atoi(keys); err != nil || stored < r.sent {
		return throughput{}, errors.Join(err, fmt.Errorf("%d commands left %s keys in Redis", r.sent, keys))
	}
	rate, _ := strconv.ParseFloat(report[1], 64)
	p50, _ := time.ParseDuration(report[2] + "ms")
	p99, _ := time.ParseDuration(report[3] + "ms")
	return throughput{rate, p50, p99, cpu}, nil
}
