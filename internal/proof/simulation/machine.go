package simulation

import (
	"fmt"
	"slices"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/guilds"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/proof/cardroom"
)

// maxOffset bounds how wrong a clock is, well within the lead that an id may have.
const maxOffset = time.Minute

// machine has a clock, and runs one process after another.
type machine struct {
	*world
	number int
	offset time.Duration
	jumped bool
	// highest is the latest time that its clock has read.
	highest time.Time
	// cutUntil is when it can reach the store again.
	cutUntil time.Time
	// process is nil while it is down.
	process *process
}

// process is one run of a server.
type process struct {
	host  *host.Host
	store *shakyStore
	// ranking is nil unless the scene has leaderboards.
	ranking *ranking.Ranking
	guilds  *guilds.Guilds
	tasks   []func()
	dead    bool
	// held holds the moments at which it could not renew its lease.
	held map[record.Millis]bool
	// ticked is the true time of its last Tick.
	ticked time.Time
}

func (m *machine) String() string { return fmt.Sprintf("host %d", m.number) }

func (m *machine) clock() time.Time {
	reading := m.now.Add(m.offset)
	if reading.After(m.highest) {
		m.highest = reading
	}
	return reading
}

// start may fail, like any use of the store.
func (m *machine) start() {
	if m.process != nil {
		return
	}
	p, booted := &process{held: map[record.Millis]bool{}}, m.now
	p.store = &shakyStore{Store: m.Store, machine: m, process: p}
	config := host.Config{
		Store: p.store, Clock: m.clock, Seeds: m.seeds, Limits: m.limits, Log: m.log, Encode: cardroom.Encode,
		Uptime: func() time.Duration { return m.now.Sub(booted) },
		Go:     func(task func()) { p.tasks = append(p.tasks, task) },
	}
	if m.Plant != nil {
		config.Store = m.Plant(p.store)
	}
	var err error
	p.host, err = host.Open(m.ctx, m.Games[m.version], config)
	m.trace("%s: starts: %v", m, err)
	m.object(err)
	if err == nil && !p.dead {
		m.process, p.guilds = p, guilds.New(p.host.Runner(), p.store)
	}
}

// crash loses all that the process held. Replies that have left it may still arrive.
func (m *machine) crash() {
	if m.process != nil {
		m.fault("crash", m)
		m.process.dead, m.process = true, nil
	}
}

func (m *machine) tick() {
	if m.process != nil {
		m.process.ticked = m.now
		m.process.guilds.Tick()
		m.process.host.Tick()
	}
}

// beat also ticks, if that is due.
func (m *machine) beat() {
	if m.process != nil && m.now.Sub(m.process.ticked) >= host.TickEvery {
		m.tick()
	}
	if m.process != nil {
		m.process.host.Beat()
	}
}

// work runs any one task, and says whether there was one.
func (w *world) work() bool {
	busy := slices.DeleteFunc(append(make([]*machine, 0, 4), w.machines...), func(m *machine) bool { return m.process == nil || len(m.process.tasks) == 0 })
	if len(busy) == 0 {
		return false
	}
	takeAny(w, &choose(w, busy...).process.tasks)()
	return true
}

func takeAny[T any](w *world, from *[]T) T {
	i := w.random.IntN(len(*from))
	taken := (*from)[i]
	*from = slices.Delete(*from, i, i+1)
	return taken
}

func (m *machine) jump() {
	reach := choose(m.world, 300*time.Millisecond, 3*time.Second, maxOffset)
	m.jumped = true
	m.offset = time.Duration(m.random.Int64N(int64(2*reach))) - reach
	if m.Hosts > 1 {
		for _, p := range m.players {
			p.SplitClocks()
		}
	}
	m.fault("clock jump", m)
	m.trace("%s: its clock is off by %v", m, m.offset)
}

// setClocksRight waits until every time that any clock has read is past, and any lease from then.
func (w *world) setClocksRight() {
	for _, m := range w.machines {
		m.offset = 0
		w.wait(max(0, m.highest.Sub(w.now)))
	}
	w.wait(3 * host.TickEvery)
}

func (m *machine) cutOff() {
	m.fault("outage", m)
	m.cutUntil = m.now.Add(time.Duration(m.random.IntN(5000)) * time.Millisecond)
}

// changeContent is a SIGHUP, or an operator's push. The next process to start brings that content too.
func (m *machine) changeContent() {
	if m.process == nil {
		return
	}
	m.fault("content change", m)
	m.version = m.random.IntN(len(m.Games))
	m.trace("%s: version %d", m, m.version)
	if choose(m.world, true, false) {
		m.object(m.process.host.SetContent(m.ctx, m.Games[m.version]))
		return
	}
	_, err := m.ownOperator().Push(m.ctx, "simulation", m.Games[m.version])
	m.object(err)
}

// ownOperator shares the process's clock and its faults, but nothing in its memory.
func (m *machine) ownOperator() *admin.Operator {
	return admin.New(admin.Config{Store: m.process.store, Clock: m.clock, Sleep: m.wait, Seeds: m.seeds, Changed: func(journal.Totals) {}})
}

// prune expires every id up to the oldest that has no answer, whose outcome nobody could learn afterwards.
func (m *machine) prune() {
	if m.process == nil {
		return
	}
	m.fault("pruning", m)
	mark := m.now.UnixMilli()
	for _, t := range m.tabs {
		for _, c := range t.pending {
			if !slices.Contains(t.settled, c) {
				mark = min(mark, c.id.Time())
			}
		}
	}
	retention := audit.Retention{Auditor: audit.New(m.process.store), Log: m.log, Rest: m.meanwhile}
	m.object(retention.Sweep(m.ctx, time.UnixMilli(mark)))
}
