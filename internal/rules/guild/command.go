package guild

import (
	"math"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/unpack"
)

// MaxAmount is the most that one donation moves, and the highest target of a goal.
const MaxAmount int64 = 1e18

// clockSlack is how far apart the clocks of two servers may honestly be.
const clockSlack core.Millis = 5 * 60_000

// Op is what happens to a guild. The numbers are stored.
type Op uint8

// The operations. Players send those before Expel, and the engine makes the rest.
const (
	Found Op = iota
	Join
	Leave
	Donate
	Buy
	Accept
	Remove
	Promote
	HandOver
	Demote
	Post
	Open
	Close
	Renew
	// Expel takes out a player who has been erased, and Succeed makes one the leader.
	Expel
	Succeed
	Censor
	Disband
	// Update changes nothing but the time. It follows new content, or a listing that was put off.
	Update
	// Rename is an operator's. The guild keeps the id that its first name gave it.
	Rename
)

var opNames = append(registry.GuildCommands(), "expel", "succeed", "censor", "disband", "update", "rename")

func (op Op) String() string { return opNames[min(op, Rename)] }

// AboutMember reports whether the operation names one.
func (op Op) AboutMember() bool { return op >= Accept && op <= Demote }

// Command is what a player asks of a guild.
type Command struct {
	Op Op
	// Guild is the one to join, and Secret that of an invitation.
	Guild, Secret int64
	// Text is a name or a notice, or the id of what is donated to or bought.
	Text string
	// Number is an amount, the highest level to buy (0 for any), or the member that the command is about.
	Number int64
}

// Fields describes its stored form.
func (c *Command) Fields(codec *unpack.Codec) {
	unpack.Int(codec, &c.Op)
	unpack.Text(codec, &c.Text)
	codec.Ints(&c.Guild, &c.Secret, &c.Number)
}

// Event is a command as it reaches the guild. For Found and Renew its Secret is the new one.
type Event struct {
	Command
	Player int64
	At     core.Millis
}

// Outcome is what came of an event. After a refusal nothing has changed.
type Outcome struct {
	Refusal core.Refusal
	// Transfers are what the player has paid.
	Transfers []core.Transfer
	// News, if it is set, must reach the members, those who are away too.
	News *News
}

// News is a change that bears on members' own games.
type News struct {
	// Levels are those of all upgrades from now on. Dormant ones are among them, since later content may wake those.
	Levels            []core.Change
	Admitted, Removed []int64
	// Reached is a goal that has been met. Its Parts are those that earn the reward, in the order of the players.
	Reached *Effort
}

// Play does an event. It takes what that costs from the player, who is nil in a replay and for the engine's own events.
func (g *Guild) Play(e Event, p *core.Player) (o Outcome) {
	var before *core.Player
	if g.Exists() {
		before = g.Economy.Clone()
		g.advance(e)
	}
	o.Refusal = g.attempt(e, p, &o)
	if o.Refusal != core.Accepted {
		g.Economy = before // A refusal is not journaled, so even its time must not pass.
	} else if g.Exists() {
		g.tally.ReadAfterChange(g.Economy)
		if o.News != nil {
			o.News.Levels = g.Economy.Levels()
		}
	}
	return o
}

func (g *Guild) advance(e Event) {
	if e.Op == Update && g.Economy.Now() > e.At+clockSlack {
		g.Economy = g.Economy.Rewind(e.At)
		g.tally.Rewind(e.At)
	}
	for arrived := false; !arrived; {
		arrived = g.tally.Advance(g.Economy, e.At, math.MaxInt32)
	}
}

func (g *Guild) attempt(e Event, p *core.Player, o *Outcome) core.Refusal {
	actor := g.Member(e.Player)
	switch {
	case e.Op == Found:
		return g.found(e, p, o)
	case !g.Exists():
		return core.NoGuild
	case e.Op >= Expel:
		return g.maintain(e, o)
	case e.Op == Join:
		return g.join(e, p, o)
	case actor == nil || actor.Role == registry.Applicant && e.Op != Leave:
		return core.NotMember
	case e.Op == Leave:
		g.remove(e.Player, o)
		return core.Accepted
	case e.Op == Donate:
		return g.donate(e, p, o)
	case e.Op == Buy && actor.Role >= g.rules().Spend:
		return g.buy(e, o)
	case e.Op == Buy || actor.Role < registry.Officer:
		return core.Outranked
	case e.Op.AboutMember():
		return g.manage(e, actor, o)
	case e.Op == Post:
		g.Notice, g.NoticeBy = e.Text, e.Player
	case e.Op == Renew:
		g.Secret = e.Secret
	default:
		g.Closed = e.Op == Close
	}
	return core.Accepted
}

// Admits reports whether a player meets what a game asks of those who found or join a guild.
func Admits(p *core.Player) bool {
	requires := p.Game().Registry().Guilds.Requires
	if requires == nil {
		return true
	}
	holds, valid := p.Eval(requires.Expr)
	return valid && !holds.IsZero()
}

func (g *Guild) found(e Event, p *core.Player, o *Outcome) core.Refusal {
	if g.Exists() {
		return core.NameTaken
	}
	if p != nil {
		if refusal := pay(p, g.rules().Price, o); refusal != core.Accepted {
			return refusal
		}
	}
	*g = Guild{Name: e.Text, Secret: e.Secret, Members: []Member{{e.Player, registry.Leader}}, Game: g.Game, Economy: g.Game.Guild().NewPlayer(core.Seed{}, e.At)}
	o.News = &News{Admitted: []int64{e.Player}}
	return core.Accepted
}

// pay takes all of a price or none. It tries on a copy, since paying one part may set off what spends another.
func pay(p *core.Player, price []registry.Amount, o *Outcome) core.Refusal {
	if !Admits(p) {
		return core.Locked
	}
	var transfers []core.Transfer
	trial := p.Clone()
	for _, part := range price {
		amount, _ := part.Formula.Expr.Value.Int64()
		transfers = append(transfers, core.Transfer{Stake: part.Of.ID, Spent: amount, Donation: true})
		if refusal := trial.Transfer(transfers[len(transfers)-1]); refusal != core.Accepted {
			return refusal
		}
	}
	for _, transfer := range transfers {
		p.Transfer(transfer)
	}
	o.Transfers = transfers
	return core.Accepted
}

func (g *Guild) join(e Event, p *core.Player, o *Outcome) core.Refusal {
	applies := g.Closed && e.Secret == 0
	switch known := g.Member(e.Player); {
	case e.Secret != 0 && e.Secret != g.Secret:
		return core.NoGuild
	case p != nil && !Admits(p):
		return core.Locked
	case known != nil: // Their save has been lost, and with it their side of this.
		applies = known.Role == registry.Applicant
	case applies && len(g.Members)-g.Count() >= MaxApplicants, !applies && g.Count() >= g.Size():
		return core.GuildFull
	case applies:
		g.Members = append(g.Members, Member{e.Player, registry.Applicant})
	default:
		g.Members = append(g.Members, Member{e.Player, registry.Member})
	}
	if !applies {
		o.News = &News{Admitted: []int64{e.Player}}
	}
	return core.Accepted
}

// buy refuses a level above the one that was asked for, as when another member has just bought that.
func (g *Guild) buy(e Event, o *Outcome) core.Refusal {
	economy := g.Economy.Game().Registry()
	if entry, found := economy.Find(e.Text); found && economy.Entries[entry].ForSale && e.Number > 0 && !g.Economy.Own(entry).Less(decimal.FromInt(e.Number)) {
		return core.TooDear
	}
	result := g.Economy.Apply(core.Command{Op: core.Buy, Target: e.Text})
	if result.Refusal == core.Accepted {
		o.News = new(News)
	}
	return result.Refusal
}

// manage lets an officer or the leader act on those below them.
func (g *Guild) manage(e Event, actor *Member, o *Outcome) core.Refusal {
	switch m := g.Member(e.Number); {
	case m == nil:
		return core.NotMember
	case m.Role >= actor.Role:
		return core.Outranked
	case e.Op == Remove:
		o.News = &News{Removed: []int64{m.Player}}
		g.remove(m.Player, o)
	case (e.Op == Accept) != (m.Role == registry.Applicant), (e.Op == Demote || e.Op == HandOver) && m.Role != registry.Officer, e.Op == Promote && m.Role != registry.Member:
		return core.NotAllowed
	case e.Op == Accept && g.Count() >= g.Size():
		return core.GuildFull
	case e.Op == Accept:
		g.Members = append(slices.DeleteFunc(g.Members, func(other Member) bool { return other.Player == e.Number }), Member{e.Number, registry.Member})
		o.News = &News{Admitted: []int64{e.Number}}
	case e.Op == Demote:
		m.Role = registry.Member
	case e.Op == HandOver:
		m.Role, actor.Role = registry.Leader, registry.Officer
	default:
		m.Role = registry.Officer
	}
	return core.Accepted
}

func (g *Guild) maintain(e Event, o *Outcome) core.Refusal {
	switch m := g.Member(e.Player); {
	case e.Op == Disband:
		g.disband(o)
	case e.Op == Censor:
		g.Notice, g.NoticeBy = e.Text, 0
	case e.Op == Rename:
		g.Name = e.Text
	case e.Op == Update:
	case m == nil || e.Op == Succeed && m.Role == registry.Applicant:
		return core.NotMember
	case e.Op == Expel:
		g.remove(e.Player, o)
	default:
		g.Member(g.Succession()[0].Player).Role = registry.Member
		m.Role = registry.Leader
	}
	return core.Accepted
}

// remove also takes a player's notice and their parts in the goals, so that the guild keeps nothing of those who have gone.
func (g *Guild) remove(player int64, o *Outcome) {
	g.Members = slices.DeleteFunc(g.Members, func(m Member) bool { return m.Player == player })
	for i := range g.Efforts {
		g.Efforts[i].Parts = slices.DeleteFunc(g.Efforts[i].Parts, func(part Part) bool { return part.Player == player })
	}
	if g.NoticeBy == player {
		g.Notice, g.NoticeBy = "", 0
	}
	if heirs := g.Succession(); len(heirs) > 0 {
		g.Member(heirs[0].Player).Role = registry.Leader
	} else {
		g.disband(o)
	}
}

func (g *Guild) disband(o *Outcome) {
	o.News = new(News)
	for _, m := range g.Members {
		o.News.Removed = append(o.News.Removed, m.Player)
	}
	*g = Guild{Game: g.Game}
}
