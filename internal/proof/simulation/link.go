package simulation

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/proof/witness"
)

// link is a connection. Messages stay in order on it, and take any time to cross.
type link struct {
	tab     *tab
	process *process
	session *host.Session
	// up holds calls on the session, and down its replies.
	up   []func()
	down []host.Reply
	// greeted is when the tab said hello, and pushed the revision of its last update.
	greeted witness.Stamp
	pushed  int64
	// deaf says that an error was lost, so that the tab may not know which id the session waits for.
	deaf bool
}

// Look implements host.Client.
func (l *link) Look(p *core.Player) []byte { return wire.View(p) }

// Send implements host.Client.
func (l *link) Send(reply host.Reply) {
	if !l.process.dead && l.tab.link == l {
		l.down = append(l.down, reply)
	}
}

func (l *link) idle() bool { return len(l.down) == 0 && (len(l.up) == 0 || l.process.dead) }

// carry delivers any one message, and says whether there was one.
func (w *world) carry() bool {
	w.links = slices.DeleteFunc(w.links, func(l *link) bool { return l.idle() && l.tab.link != l })
	busy := slices.DeleteFunc(append(make([]*link, 0, 32), w.links...), (*link).idle)
	if len(busy) == 0 {
		return false
	}
	l := choose(w, busy...)
	if len(l.down) == 0 || len(l.up) > 0 && !l.process.dead && choose(w, true, false) {
		call := l.up[0]
		l.up = l.up[1:]
		call()
	} else {
		reply := l.down[0]
		l.down = l.down[1:]
		l.tab.receive(reply)
	}
	return true
}
