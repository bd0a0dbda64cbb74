package admin

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/guild"
)

func lineOf(e *journal.Event) Line {
	line := Line{Revision: e.Revision, At: timeOf(e.At), Kind: e.Kind.String(), Content: e.Era, By: e.By, Note: e.Note}
	switch e.Kind {
	case journal.Commanded:
		line.ID = uuid.UUID(e.ID).String()
	case journal.Tabled:
		line.ID, line.What = uuid.UUID(e.ID).String(), describeTabled(e)
	case journal.Collected:
		line.What = describeTabled(e)
	case journal.Switched:
		line.What = fmt.Sprintf("to version %d", e.Era)
	case journal.Stranded:
		line.What = fmt.Sprintf("short of version %d", e.Passed)
	case journal.Granted:
		line.What = describeGrant(e.Gifts, e.Letter)
		if e.Passed > e.Era {
			line.What += fmt.Sprintf(" in the units of version %d", e.Era)
		}
	case journal.Informed:
		line.What = describeInformed(e)
	case journal.Guilded:
		line.ID, line.What = uuid.UUID(e.ID).String(), withRefusal(describeInGuild(e.InGuild.Command), e.Result)
	case journal.Claimed:
		line.ID, line.What = uuid.UUID(e.ID).String(), withRefusal(fmt.Sprintf("claim letter %d", e.To), e.Result)
	case journal.TakenBack:
		line.What = describeTakeBack(e)
	case journal.Restored:
		line.What = fmt.Sprintf("to revision %d", e.To)
	case journal.Rewound:
		line.What = "to " + stamp(e.To)
	default:
	}
	return line
}

// isItem reports whether the target of a command was an item, as far as the content of that time can be read.
func (o *Operator) isItem(ctx context.Context, e *journal.Event) bool {
	game, err := o.Contents.Game(ctx, e.Era)
	if err != nil {
		return false
	}
	entry, found := game.Registry().Find(e.Command.Target)
	return found && game.Registry().Entries[entry].Form == registry.Item
}

func describe(c core.Command, result core.Result, onItem bool) string {
	text := c.Op.String() + " " + c.Target
	if onItem && c.Op == core.Act {
		text = "use " + c.Target
	}
	switch {
	case onItem && c.Op == core.Toggle && c.Switch != core.Flip:
		text = map[core.Switch]string{core.On: "equip ", core.Off: "unequip "}[c.Switch] + c.Target
	case c.Op == core.Queue && c.Max:
		text += " until stopped"
	case c.Op == core.Unqueue && !c.Value.IsZero():
		text += " at place " + c.Value.String()
	case c.Op == core.Choose:
		text += " = " + c.Value.String()
	case c.Switch == core.On:
		text += " on"
	case c.Switch == core.Off:
		text += " off"
	case c.Max && result.Unfinished:
		text += " x max (" + result.Count.String() + ", unfinished)"
	case c.Max:
		text += " x max (" + result.Count.String() + ")"
	case decimal.One.Less(c.Count):
		text += " x " + c.Count.String()
	}
	return withRefusal(text, result)
}

func withRefusal(text string, result core.Result) string {
	if result.Refusal != core.Accepted {
		text += ": refused, " + result.Refusal.String()
	}
	return text
}

func describeInGuild(c guild.Command) string {
	text := "guild " + c.Op.String()
	if c.Op == guild.Join {
		text += " " + record.GuildID(c.Guild).String()
	}
	if c.Text != "" {
		text += fmt.Sprintf(" %q", c.Text)
	}
	if c.Number != 0 {
		text += fmt.Sprint(" ", c.Number)
	}
	return text
}

func describeInformed(e *journal.Event) string {
	var parts []string
	if e.Letter != nil {
		parts = append(parts, describeGrant(nil, e.Letter))
	}
	if e.Perks != nil {
		parts = append(parts, "perks:")
		for _, level := range *e.Perks {
			parts = append(parts, fmt.Sprintf("%s=%v", level.ID, level.By))
		}
	}
	return strings.Join(parts, " ")
}

func listGifts(gifts []journal.Gift) string {
	parts := make([]string, len(gifts))
	for i, gift := range gifts {
		parts[i] = gift.ID + "=" + gift.Amount.String()
	}
	return strings.Join(parts, " ")
}

func describeGrant(gifts []journal.Gift, letter *journal.Letter) string {
	switch {
	case letter == nil:
		return listGifts(gifts)
	case len(letter.Gifts) > 0:
		return "a letter with " + listGifts(letter.Gifts)
	case len(gifts) > 0:
		return listGifts(gifts) + " and a letter"
	default:
		return "a letter"
	}
}

func describeTakeBack(e *journal.Event) string {
	return listGifts(e.Taken) + " of " + listGifts(e.Gifts)
}

// describeOwnTabled tells a command to the player who gave it.
func describeOwnTabled(e *journal.Event) string {
	text := describeTableCommand(e.AtTable.Command)
	if id := e.AtTable.Table; id != 0 {
		text += " at table " + id.String()
	}
	return withRefusal(text, e.Result)
}

// describeTabled tells a player's side. It leaves out which move was made, which may be a secret still.
func describeTabled(e *journal.Event) string {
	at := e.AtTable
	switch {
	case e.Kind == journal.Collected:
		return "from table " + at.Table.String()
	case at.Table == 0:
		return withRefusal(at.Command.Op.String()+" a table", e.Result)
	default:
		return withRefusal(fmt.Sprintf("%s at table %s", at.Command.Op, at.Table), e.Result)
	}
}
