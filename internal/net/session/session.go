// Package session carries the protocol between one client and a host, over any
// transport. A server runs it on a WebSocket, and an exported game in the browser.
package session

import (
	"bytes"
	"sync"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/inbox"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/rules/board"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/view"
)

// retryUpdate is how long a watcher waits after an update could not be made.
const retryUpdate = time.Second

// Transport leads to the client. Its methods must not block.
type Transport interface {
	host.Payer
	// Write sends one message, and must not keep it.
	Write(message []byte)
	// Answered follows the last reply to each request.
	Answered(to host.Ask, kind host.ReplyKind)
	// Dismiss ends the connection, because its player has been erased.
	Dismiss()
}

// Guilds is what a server has for them. An exported game has none, and so does not carry their code.
type Guilds interface {
	Command(guild.Command) turns.Command
	Look(loop *turns.Loop, p *journal.Player, search string) (*guild.GuildHall, error)
}

// Service is what the sessions of one host share.
type Service struct {
	Host *host.Host
	// Ranks answers a question about a leaderboard.
	Ranks func(board.Query) host.Question
	// Guilds is nil in an exported game.
	Guilds Guilds

	mu sync.Mutex
	// explainer is that of the game which was last asked about.
	explainer *explain.Explainer
	game      *core.Game
}

func (s *Service) explainerOf(game *core.Game) *explain.Explainer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.game != game {
		s.game, s.explainer = game, explain.New(game.Registry())
	}
	return s.explainer
}

// Session is one client after its hello. Call Handle and Close from one goroutine.
type Session struct {
	Transport
	service *Service
	player  record.PlayerID
	hosted  *host.Session

	mu sync.Mutex
	// timer asks for a watcher's next update. Until it fires, the player costs nothing.
	timer  *time.Timer
	closed bool
}

// Open answers the hello of a player whom the caller has identified.
func (s *Service) Open(player record.PlayerID, watch bool, transport Transport) *Session {
	session := &Session{Transport: transport, service: s, player: player}
	// The first update may come at once, and its timer needs the host's session.
	session.mu.Lock()
	defer session.mu.Unlock()
	if watch {
		session.hosted = s.Host.Watch(player, session)
	} else {
		session.hosted = s.Host.Connect(player, session)
	}
	return session
}

// Handle queues a request. Its answer goes to the transport, in the order of the requests.
func (s *Session) Handle(r *Request) {
	if r.Type == host.AskGuild || r.InGuild != nil {
		s.handleGuild(r)
		return
	}
	switch r.Type {
	case host.AskCommand:
		if at := r.AtTable; at != nil {
			s.hosted.Play(r.Tag, r.ID, at.Table, at.Command)
		} else if r.Letter != 0 {
			s.hosted.Submit(r.Tag, r.ID, inbox.Claim(r.Letter))
		} else {
			s.hosted.Command(r.Tag, r.ID, r.Command)
		}
	case host.AskLobby:
		s.hosted.Lobby(r.Tag, r.Sought)
	case host.AskRank:
		s.hosted.Ask(r.Type, r.Tag, s.service.Ranks(r.Query))
	case host.AskInbox:
		s.hosted.Ask(r.Type, r.Tag, listLetters)
	case host.AskSync:
		s.hosted.Sync(r.Tag)
	case host.AskDetail:
		targets, explained := r.Targets, r.Explain
		s.hosted.Detail(r.Tag, func(p *core.Player) []byte {
			return wire.Marshal(view.Details(p, targets, s.service.explainerOf(p.Game()), explained))
		})
	default:
		s.hosted.Reject(r.Tag, r.Malformed)
	}
}

func (s *Session) handleGuild(r *Request) {
	switch guilds, search := s.service.Guilds, r.Search; {
	case guilds == nil:
		s.hosted.Reject(r.Tag, "an exported game has no guilds")
	case r.InGuild != nil:
		s.hosted.Submit(r.Tag, r.ID, guilds.Command(*r.InGuild))
	default:
		s.hosted.Ask(r.Type, r.Tag, func(loop *turns.Loop, p *journal.Player) (host.Reply, error) {
			hall, err := guilds.Look(loop, p, search)
			return host.Reply{Kind: host.State, View: wire.Marshal(hall)}, err
		})
	}
}

func listLetters(loop *turns.Loop, p *journal.Player) (host.Reply, error) {
	letters, err := inbox.List(loop.Context(), p, inbox.MostShown)
	return host.Reply{Kind: host.State, View: wire.Marshal(letters)}, err
}

// Shed answers a request with host.Overloaded, unless it is malformed anyway.
func (s *Session) Shed(r *Request) {
	if r.Type == host.AskNothing {
		s.Handle(r)
	} else {
		s.hosted.Shed(r.Type, r.Tag, r.ID)
	}
}

// Close ends the session. What it has queued may still be stored, but is not answered.
func (s *Session) Close() {
	s.mu.Lock()
	s.closed = true
	if s.timer != nil {
		s.timer.Stop()
	}
	s.mu.Unlock()
	s.hosted.Close()
}

// Look implements host.Client.
func (*Session) Look(p *core.Player) []byte { return wire.View(p) }

// Send implements host.Client.
func (s *Session) Send(reply host.Reply) {
	switch {
	case reply.Kind == host.Dismissed:
		s.Dismiss()
	case reply.Kind == host.Update:
		if reply.Changes != nil {
			Write(s.Transport, s.player, &reply)
		}
		s.refreshAfter(time.Duration(max(reply.Next-reply.Now, 1)) * time.Millisecond)
	case reply.To == host.AskUpdate:
		s.refreshAfter(retryUpdate)
	case reply.Kind == host.Progress || reply.Kind == host.TableShown:
		Write(s.Transport, s.player, &reply)
	default:
		Write(s.Transport, s.player, &reply)
		s.Answered(reply.To, reply.Kind)
	}
}

func (s *Session) refreshAfter(wait time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
	case s.timer == nil:
		s.timer = time.AfterFunc(wait, s.hosted.Refresh)
	default:
		s.timer.Reset(wait)
	}
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Write encodes a reply and sends it. A transport calls it for a client that has no session.
func Write(to Transport, player record.PlayerID, reply *host.Reply) {
	buffer, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Grow(256 + len(reply.View) + len(reply.Own))
	to.Write(wire.AppendReply(buffer.AvailableBuffer(), player, reply))
}
