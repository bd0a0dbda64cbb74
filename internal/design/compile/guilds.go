package compile

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

const (
	defaultGuildSize  = "20"
	defaultSuccession = 14 * day
)

// readGuilds reads the guilds' entries as a game of their own, and declares each upgrade as a perk among the players' too.
func (g *gameReader) readGuilds(f field) {
	f = f.object("#Guilds")
	if !f.given() {
		return
	}
	economy := gameReader{Game: &registry.Game{ID: "guild", Name: "guild", Tick: second, OfflineCredit: written("away"), Layers: []string{}, Calendar: g.Calendar}}
	guilds := &registry.Guilds{
		Price: readAmounts(f.get("cost")), Requires: f.get("requires").condition(), Size: orFormula(f.get("size").formula(), defaultGuildSize),
		Spend:      []registry.Role{registry.Officer, registry.Member, registry.Leader}[f.get("spend").choice("officer", "member", "leader")],
		Succession: f.get("succession").duration(defaultSuccession, 1), Economy: economy.Game, Goals: each(f.get("goals").keyed(), g.readGoal),
	}
	for _, resource := range f.get("resources").keyed() {
		e := registry.Entry{Kind: registry.Resource, ID: resource.Key, Name: resource.Key}
		resource = economy.readFields(&e, resource, "#GuildResource")
		from := resource.get("from")
		e.Granted = from.given()
		economy.declare(e, resource)
		if from.given() {
			guilds.Donations = append(guilds.Donations, registry.Donation{From: from.ref(), To: registry.Ref{ID: e.ID}})
		}
	}
	for _, value := range f.get("values").keyed() {
		economy.readEntry(registry.EntrySection{Kind: registry.Value}, value)
	}
	for _, upgrade := range f.get("upgrades").keyed() {
		g.readGuildUpgrade(&economy, upgrade)
	}
	economy.Leaderboards = each(f.get("leaderboards").keyed(), economy.readLeaderboard)
	g.Guilds = guilds
}

func (g *gameReader) readGuildUpgrade(economy *gameReader, f field) {
	e := registry.Entry{Kind: registry.Upgrade, ID: f.Key, Name: f.Key}
	f = economy.readFields(&e, f, "#GuildUpgrade")
	perk := registry.Entry{
		Kind: registry.Upgrade, ID: e.ID, Name: e.Name, Description: e.Description, Meta: e.Meta, Effects: e.Effects,
		Perk: true, Granted: true, Layer: registry.Ref{ID: registry.Forever}, Max: written("1e18"),
	}
	if formula.IsName(e.ID) && !formula.Reserved(e.ID) {
		perk.Visible = written(e.ID)
	}
	e.Max, e.Effects = orFormula(e.Max, "1"), nil
	if _, notPlain := decimal.Parse(e.Max.Text); notPlain == nil {
		perk.Max = written(e.Max.Text)
	}
	for i := range e.Cost {
		e.Cost[i].Round = cmp.Or(e.Cost[i].Round, registry.RoundUp)
	}
	economy.declare(e, f)
	g.declare(perk, f)
}

func (g *gameReader) readGoal(f field) registry.Goal {
	id := f.Key
	f = f.object("#Goal")
	return registry.Goal{
		ID: id, Name: f.get("name").text(id), Description: f.get("description").text(""), Period: g.readPeriod(f.get("period")),
		From: f.get("from").ref(), Target: f.get("target").formula(), Least: f.get("least").integer(1), Gain: readAmounts(f.get("gain")),
	}
}

// shareRenames gives the guilds' game those of its entries, and leaves the players' only those that it knows.
func (g *gameReader) shareRenames() {
	if g.Guilds == nil {
		return
	}
	economy := g.Guilds.Economy
	g.Renames = slices.DeleteFunc(g.Renames, func(r registry.Rename) bool {
		i := slices.IndexFunc(economy.Entries, func(e registry.Entry) bool { return e.ID == r.To.ID })
		if i >= 0 {
			economy.Renames = append(economy.Renames, r)
		}
		return i >= 0 && economy.Entries[i].Kind != registry.Upgrade
	})
}

// shareMigrations gives the guilds' game each migration, with the scales of its own resources.
func (g *gameReader) shareMigrations() {
	if g.Guilds == nil {
		return
	}
	economy := g.Guilds.Economy
	takeOut := func(a *registry.Adjustment) (taken registry.Adjustment) {
		a.Scales = slices.DeleteFunc(a.Scales, func(scale registry.Amount) bool {
			theirs := slices.ContainsFunc(economy.Entries, func(e registry.Entry) bool { return e.ID == scale.Of.ID && e.Kind == registry.Resource })
			if theirs {
				taken.Scales = append(taken.Scales, scale)
			}
			return theirs
		})
		return taken
	}
	for i := range g.Migrations {
		m := &g.Migrations[i]
		shared := registry.Migration{Name: m.Name, Change: takeOut(&m.Change)}
		if m.Inverse != nil {
			shared.Inverse = new(takeOut(m.Inverse))
		}
		economy.Migrations = append(economy.Migrations, shared)
	}
}

func (r *stepReader) readInGuild(step *Step, f field) {
	op := f.get("guild")
	step.GuildOp, step.Target, step.Amount = op.oneOf("command", op.text(""), registry.GuildCommands()), f.get("target").text(""), f.get("value").integer(0)
	readRefused(step, f.get("refused"))
	switch name := op.text(""); {
	case r.scope.Game().Guilds == nil:
		op.fail("the game has no guilds")
	case slices.Contains([]string{"join", "accept", "remove", "promote", "handOver", "demote"}, name):
		target := f.need("target")
		target.oneOf("player", step.Target, r.players)
	case name == "donate" || name == "buy":
		f.need("target")
	}
}

// guildFormula links a formula of a test against the guilds' game.
func (r *stepReader) guildFormula(at field) func(registry.Path, string) *formula.Expr {
	return func(path registry.Path, text string) *formula.Expr {
		scope := r.scope.Game().Guilds.Economy.Scope()
		expr := scope.Formula(path, text)
		at.reader.addProblems(scope.Problems())
		return expr
	}
}
