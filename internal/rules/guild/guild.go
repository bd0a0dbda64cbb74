// Package guild holds the rules of one guild: who is in it, what it owns, and what its members work towards.
// Its resources and upgrades are a core.Player of a small game of their own.
package guild

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/board"
)

// The limits on a guild, besides those of the registry.
const (
	MaxApplicants = 100
	// MaxNotice is in bytes.
	MaxNotice = 1000
)

// Guild is the state of one. It exists while it has a Name.
type Guild struct {
	Name string
	// Notice is its notice board, and NoticeBy who wrote that.
	Notice   string
	NoticeBy int64
	// Closed says that a player must apply, unless they know the Secret of its invitation.
	Closed bool
	Secret int64
	// Members are in the order in which they came, and include applicants.
	Members []Member
	Efforts []Effort

	// Game is the players' content, and Economy is under its Guild.
	Game    *core.Game
	Economy *core.Player
	tally   board.Tally
}

// Member is a player in a guild.
type Member struct {
	Player int64
	Role   registry.Role
}

// Effort is how far a goal has come in one period.
type Effort struct {
	Goal string
	// From and Until are the ends of the period, and At is the moment of the last gift in it.
	From, Until, At core.Millis
	Target, Total   int64
	// Parts are those of the players who are still members.
	Parts []Part
}

// Part is what one member has given to a goal.
type Part struct{ Player, Amount int64 }

func (g *Guild) rules() *registry.Guilds { return g.Game.Registry().Guilds }

// Exists reports whether it has been founded, and has not been left by all since.
func (g *Guild) Exists() bool { return g.Name != "" }

// Member returns nil for a player who is neither a member nor an applicant.
func (g *Guild) Member(player int64) *Member {
	if i := slices.IndexFunc(g.Members, func(m Member) bool { return m.Player == player }); i >= 0 {
		return &g.Members[i]
	}
	return nil
}

// Succession lists the members by their claim to lead: by role, and then by how long they have been there.
func (g *Guild) Succession() []Member {
	members := slices.DeleteFunc(slices.Clone(g.Members), func(m Member) bool { return m.Role == registry.Applicant })
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(b.Role, a.Role) })
	return members
}

// Count is how many members it has, without the applicants.
func (g *Guild) Count() (members int) {
	for _, m := range g.Members {
		if m.Role != registry.Applicant {
			members++
		}
	}
	return members
}

// Size is the most members that it may have. A smaller size than before removes nobody.
func (g *Guild) Size() int { return int(g.read(g.rules().Size, registry.MaxMembers)) }

// read gives a formula of the economy as a whole number from 1. One that faults gives 1.
func (g *Guild) read(f *registry.Formula, most int64) int64 {
	value, _ := g.Economy.Eval(f.Expr)
	whole, _ := decimal.Max(decimal.One, decimal.Min(value.Floor(), decimal.FromInt(most))).Int64()
	return whole
}

// Switch puts the guild under other content that has guilds. A guild cannot be stranded, so a migration's formula that faults is left out.
func (g *Guild) Switch(to *core.Game, renamed core.Renamed) {
	g.Game = to
	if g.Exists() {
		g.Economy = g.Economy.Project(to.Guild(), renamed)
		g.tally.Read(g.Economy)
	}
	for i := range g.Efforts {
		// A period that still begins at the same moment goes on, to its new end.
		if e, goal := &g.Efforts[i], g.rules().Goal(g.Efforts[i].Goal); goal != nil {
			if from, until := goal.Period.Span(goal.Period.Latest(e.From)); from == e.From {
				e.Until = until
			}
		}
	}
}

// effort returns that of a goal's period which is open at a moment, or nil. A new one is not yet among the Efforts.
func (g *Guild) effort(goal *registry.Goal, at core.Millis) *Effort {
	from, until := goal.Period.Span(goal.Period.Latest(at))
	for i := range g.Efforts {
		// A server whose clock is a little behind must not bring the last period back.
		if e := &g.Efforts[i]; e.Goal == goal.ID && (e.From == from || e.From > at && e.From-at < clockSlack) && at < until {
			return e
		}
	}
	if at < from || at >= until {
		return nil
	}
	return &Effort{Goal: goal.ID, From: from, Until: until, Target: g.read(goal.Target, MaxAmount)}
}
