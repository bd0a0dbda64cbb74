package registry

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/decimal"
)

// The limits on guilds. A guild is stored whole at each change.
const (
	MaxMembers = 500
	MaxGoals   = 16
)

// Role is a player's place in a guild. The numbers are stored.
type Role uint8

// The roles, from the lowest.
const (
	Applicant Role = iota
	Member
	Officer
	Leader
)

func (r Role) String() string {
	return [...]string{"applicant", "member", "officer", "leader"}[min(r, Leader)]
}

// GuildCommands lists what players can ask of a guild. The order is stored.
func GuildCommands() []string {
	return []string{"found", "join", "leave", "donate", "buy", "accept", "remove", "promote", "handOver", "demote", "post", "open", "close", "renew"}
}

// Guilds is the rules that all guilds of a game follow.
type Guilds struct {
	// Price is what founding one costs, in whole numbers. Requires is what a player must meet to found or join one.
	Price    []Amount `json:"price,omitempty"`
	Requires *Formula `json:"requires,omitzero"`
	// Size is a formula of the Economy.
	Size *Formula `json:"size"`
	// Spend is the lowest role that may buy upgrades.
	Spend Role `json:"spend"`
	// Succession is how long a leader may stay away.
	Succession Millis `json:"succession"`
	// Economy is a game of its own, which each guild plays: its resources, values, upgrades and leaderboards.
	// Each of its upgrades is also a Perk among the players' entries.
	Economy   *Game      `json:"economy"`
	Donations []Donation `json:"donations,omitempty"`
	Goals     []Goal     `json:"goals,omitempty"`
}

// Donation says that members can turn a resource of their own into one of the guild's, one for one.
type Donation struct {
	From Ref `json:"from"`
	To   Ref `json:"to"`
}

// Goal is an amount that a guild's members bring together within a period.
type Goal struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Description string    `json:"description,omitempty"`
	Period      *Schedule `json:"period"`
	From        Ref       `json:"from"`
	// Target is a formula of the Economy.
	Target *Formula `json:"target"`
	// Least is the smallest part that earns the Gain.
	Least int64    `json:"least"`
	Gain  []Amount `json:"gain"`
}

// Path is where the goal is declared.
func (g *Goal) Path() Path { return Path{"guilds", "goals", g.ID} }

// Goal returns the one with that id, or nil.
func (g *Guilds) Goal(id string) *Goal {
	if i := slices.IndexFunc(g.Goals, func(goal Goal) bool { return goal.ID == id }); i >= 0 {
		return &g.Goals[i]
	}
	return nil
}

// Takes returns the member's resource that a donation to a resource or a goal of the guild is made of.
func (g *Guilds) Takes(id string) (from Ref, found bool) {
	if goal := g.Goal(id); goal != nil {
		return goal.From, true
	}
	if i := slices.IndexFunc(g.Donations, func(d Donation) bool { return d.To.ID == id }); i >= 0 {
		return g.Donations[i].From, true
	}
	return from, false
}

func (l *linker) linkGuilds() {
	l.checkPerks()
	g, path := l.Guilds, Path{"guilds"}
	if g == nil {
		return
	}
	if g.Economy == nil || g.Economy.Guilds != nil || len(g.Economy.Tables) > 0 || g.Size == nil || g.Spend < Member || g.Spend > Leader || len(g.Goals) > MaxGoals {
		l.Report(path, "needs an economy, a size, a role that spends, and at most %d goals", MaxGoals)
		return
	}
	l.CheckDuration(path.To("succession"), g.Succession, 1)
	l.linkPlainAmounts(path.To("cost"), g.Price, Of(Resource), func(*Entry) bool { return true })
	for _, price := range g.Price {
		if price.Formula != nil && price.Formula.Expr != nil && decimal.New(1, 18).Less(price.Formula.Expr.Value) {
			l.Report(path.To("cost", price.Of.ID), "must be at most 1e18")
		}
	}
	if g.Requires != nil {
		l.linkFormula(path.To("requires"), g.Requires, l.outsideEntries)
	}
	problems := g.Economy.Link()
	economy := &g.Economy.Scope().linker
	economy.linkFormula(Path{"size"}, g.Size, economy.outsideEntries)
	for i := range g.Donations {
		d := &g.Donations[i]
		economy.resolve(Path{"resources", d.To.ID}, &d.To, Of(Resource))
		l.resolve(path.To("resources", d.To.ID, "from"), &d.From, Of(Resource))
	}
	for i := range g.Goals {
		l.linkGoal(&g.Goals[i], economy)
	}
	l.checkEconomy(g.Economy)
	for _, problem := range slices.Concat(problems, economy.Problems) {
		if len(problem.Path) > 0 && problem.Path[0] == "calendar" {
			continue // It is a copy of the game's.
		}
		if _, isPlayers := l.places[problem.Undeclared]; isPlayers {
			problem.Message = fmt.Sprintf("%q is a member's own, and a guild's formulas and prices know only the guild's entries", problem.Undeclared)
		}
		if len(problem.Path) == 0 || problem.Path[0] != "migrations" && problem.Path[0] != "renames" {
			problem.Path = path.To(problem.Path...)
		}
		if problem.Other != nil {
			problem.Other = path.To(problem.Other...)
		}
		l.Add(problem)
	}
}

func (l *linker) checkPerks() {
	for i := range l.Entries {
		switch e := &l.Entries[i]; {
		case !e.Perk:
		case e.Kind != Upgrade || e.ForSale || e.Layer.ID != Forever:
			l.Report(e.Path(), "is no upgrade of a guild")
		case slices.ContainsFunc(l.Entries, func(action Entry) bool { return action.clears(e) }):
			l.Report(e.Path(), "belongs to the guild, so no action of a member can clear it")
		}
	}
}

func (l *linker) checkEconomy(economy *Game) {
	for i := range economy.Entries {
		e := &economy.Entries[i]
		path := Path{"guilds"}.To(e.Path()...)
		if !Of(Resource, Value, Upgrade).HasSection(e.Section()) || e.Cap != nil || slices.ContainsFunc(e.Cost, func(p Price) bool { return p.Round == RoundNone }) {
			l.Report(path, "a guild has only values, resources without a cap, and upgrades with whole prices")
		}
		if e.Kind != Upgrade {
			l.checkUntaken(path, e.ID)
		}
	}
	for _, board := range economy.Leaderboards {
		l.checkUntaken(Path{"guilds"}.To(board.Path()...), board.ID)
		if len(board.Prizes) > 0 {
			l.Report(Path{"guilds"}.To(board.Path().To("prizes")...), "only a leaderboard of players can have prizes")
		}
	}
}

func (l *linker) checkUntaken(path Path, id string) {
	if l.Has(id) || l.Leaderboard(id) != nil || l.Table(id) != nil {
		l.Report(path, "duplicate id: %q is already declared, and all sections share one set of ids", id)
	}
}

func (l *linker) linkGoal(goal *Goal, economy *linker) {
	path := goal.Path()
	l.CheckID(path, goal.ID)
	l.checkUntaken(path, goal.ID)
	if economy.Has(goal.ID) && !l.Has(goal.ID) || l.Guilds.Goal(goal.ID) != goal {
		l.Report(path, "duplicate id: %q is already declared in guilds", goal.ID)
	}
	l.resolve(path.To("from"), &goal.From, Of(Resource))
	l.linkGifts(path.To("gain"), goal.Gain)
	l.Require(path, "target", goal.Target != nil)
	if goal.Target != nil {
		economy.linkFormula(path[1:].To("target"), goal.Target, economy.outsideEntries)
	}
	l.Require(path, "period", goal.Period != nil)
	if goal.Period != nil {
		l.linkSchedule(path.To("period"), goal.Period, "periods would overlap")
	}
	if goal.Least < 1 {
		l.Report(path.To("least"), "must be a whole number from 1")
	}
}

// guildWordings are public, since any player may look at a guild.
func (g *Game) guildWordings(w *wordings) {
	if g.Guilds == nil {
		return
	}
	for i := range g.Guilds.Economy.Entries {
		e := &g.Guilds.Economy.Entries[i]
		if e.Kind != Value {
			w.label(Path{"guilds"}.To(e.Path()...), e.Name, e.Description)
		}
	}
	for _, board := range g.Guilds.Economy.Leaderboards {
		w.label(Path{"guilds"}.To(board.Path()...), board.Name, board.Description)
	}
	for _, goal := range g.Guilds.Goals {
		w.label(goal.Path(), goal.Name, goal.Description)
	}
}
