package host

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/tickless/engine/record"
)

// rolloutWidth is how many watchers are updated at a time, so that commands hardly wait for it.
const rolloutWidth = 16

// news is how far the host has followed what others did in the store.
type news struct {
	mu     sync.Mutex
	notice int64
	// announced is the number of eras that watchers have been, or are being, told of.
	announced int
	missed    missed
}

// missed holds the players whose update failed, and has no client to ask for it again.
type missed struct {
	mu      sync.Mutex
	players []record.PlayerID
}

func (m *missed) add(player record.PlayerID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.players = append(m.players, player)
}

func (m *missed) take() (players []record.PlayerID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	slices.Sort(m.players)
	players, m.players = slices.Compact(m.players), nil
	return players
}

// Listen takes in what operators and other servers have done. Tick calls it,
// so another call only makes that known sooner.
func (h *Host) Listen() {
	err := h.timeline.learn()
	if err == nil {
		err = cmp.Or(h.readNotices(), h.followOtherServers(), h.tables.Review())
	}
	if err != nil {
		h.reports.failure(err)
	}
	h.announceContent()
}

func (h *Host) readNotices() error {
	h.news.mu.Lock()
	defer h.news.mu.Unlock()
	news, err := h.config.Store.News(h.ctx, h.news.notice)
	if err != nil {
		return fmt.Errorf("read the notices: %w", err)
	}
	h.mark.Store(news.Mark)
	for _, player := range h.news.missed.take() {
		h.reload(player)
	}
	announcers := map[record.Key]bool{}
	for _, key := range news.Changed {
		player := key.Player()
		if player == 0 {
			h.contents.Noticed(key)
			announcers[key] = true
			continue
		}
		h.reload(player)
		h.tables.Greet(player) // Their tables read their name again, which a ban or an erasure takes away.
		err = cmp.Or(err, h.config.Noticed(player))
	}
	if len(announcers) > 0 {
		// An update tells each watcher's timer of the bulletin's moment.
		h.updateWatchers(func(o *owner) bool { return announcers[record.PostOffice] || announcers[record.Key(o.guild.Load())] })
	}
	if err == nil {
		h.news.notice = max(h.news.notice, news.Notice)
	}
	return err
}

// reload has a loaded player read again. Until then the revision fence keeps their commands right.
func (h *Host) reload(player record.PlayerID) {
	o := h.loaded(player)
	if o == nil {
		return
	}
	now := h.timeline.Now()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stale = true
	if len(o.sessions) > 0 {
		o.enqueue(&request{kind: AskUpdate, when: now})
	}
}

// announceContent updates the watchers once a new era has begun, since their timers know nothing of it.
func (h *Host) announceContent() {
	h.news.mu.Lock()
	defer h.news.mu.Unlock()
	begun := len(h.timeline.Leased().Eras)
	if begun <= h.news.announced {
		return
	}
	h.news.announced = begun
	h.updateWatchers(func(*owner) bool { return true })
}

func (h *Host) updateWatchers(wanted func(*owner) bool) {
	h.mu.Lock()
	r := &rollout{host: h, waiting: slices.Collect(maps.Values(h.owners))}
	h.mu.Unlock()
	r.waiting = slices.DeleteFunc(r.waiting, func(o *owner) bool { return !wanted(o) })
	// The map's order would keep a simulation from repeating.
	slices.SortFunc(r.waiting, func(a, b *owner) int { return cmp.Compare(a.id, b.id) })
	for range rolloutWidth {
		r.next()
	}
}

// rollout updates watchers one after another: each that is done starts the next.
type rollout struct {
	host    *Host
	mu      sync.Mutex
	waiting []*owner
}

func (r *rollout) next() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.waiting) > 0 {
		o := r.waiting[0]
		r.waiting = r.waiting[1:]
		if r.update(o) {
			return
		}
	}
}

func (r *rollout) update(o *owner) bool {
	// This may run on the goroutine that commits, which must not wait for a renewal.
	now := r.host.timeline.Leased()
	o.mu.Lock()
	defer o.mu.Unlock()
	watched := slices.ContainsFunc(o.sessions, func(s *Session) bool { return s.watches })
	if watched {
		o.enqueue(&request{kind: AskUpdate, when: now, done: r.next})
	}
	return watched
}
