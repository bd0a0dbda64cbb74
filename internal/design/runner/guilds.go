package runner

import (
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/guild"
)

// playInGuild has perks begin and end at once, where a server takes two seconds.
func (p *playing) playInGuild(step compile.Step) {
	e := guild.Event{Command: guild.Command{Op: guild.Op(step.GuildOp), Text: step.Target, Number: step.Amount}, Player: p.id, At: p.player.Now()}
	g, refusal, enters := p.guild, core.NotMember, e.Op <= guild.Join
	switch {
	case enters && g != nil:
		g, refusal = nil, core.InGuild
	case e.Op == guild.Found:
		g, e.Text = &guild.Guild{Game: p.player.Game()}, p.name
	case e.Op == guild.Join:
		g, refusal = p.named(step.Target).guild, core.NoGuild
	case e.Op.AboutMember():
		e.Number = p.named(step.Target).id
	}
	if g != nil {
		outcome := g.Play(e, p.player)
		refusal = outcome.Refusal
		if refusal == core.Accepted && enters {
			p.guild = g
		}
		p.spread(g, outcome.News)
	}
	step.Target = strings.TrimSpace(e.Op.String() + " " + step.Target)
	p.judge(step, refusal, "")
}

// spread brings each player's side into line with a guild.
func (p *playing) spread(g *guild.Guild, news *guild.News) {
	for _, a := range p.party {
		switch m := g.Member(a.id); {
		case a.guild != g:
		case m == nil:
			a.guild = nil
			a.player.SetPerks(nil)
		case m.Role != registry.Applicant:
			a.player.SetPerks(g.Economy.Levels())
		}
		if news != nil && news.Reached != nil && a.rewards.Earn(a.id, news.Reached) {
			a.letters = append(a.letters, journal.GiftsFrom(g.Game.Registry().Guilds.Goal(news.Reached.Goal).Gain))
		}
	}
}

func (p *playing) expectInGuild(step compile.Step) {
	if p.guild == nil {
		p.fail(step.Path, "%s is in no guild", p.name)
		return
	}
	p.guild.Play(guild.Event{Command: guild.Command{Op: guild.Update}, At: p.player.Now()}, nil)
	p.expect(step, func(check compile.Check) (decimal.Decimal, bool) {
		value, ok := p.guild.Economy.Eval(check.Expr)
		if !ok {
			p.faulted(check)
		}
		return value, ok
	})
}
