package admin

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/guilds"
	"example.com/tickless/internal/live/names"
	"example.com/tickless/internal/rules/guild"
)

// RenameGuild gives a guild another name or, if that is empty, hides its name behind its code. Its code and invitations stay.
func (o *Operator) RenameGuild(ctx context.Context, by string, id record.GuildID, typed string) error {
	shown := nameAfterCode(id)
	if typed != "" {
		name, err := names.Parse(typed)
		if err != nil {
			return refuse(BadRequest, "name: %v", err)
		}
		if err := o.checkGuildNameIsFree(ctx, id, name); err != nil {
			return err
		}
		shown = name.Shown
	}
	return o.moderateGuild(ctx, by, LoggedRenameGuild, id, shown)
}

func nameAfterCode(id record.GuildID) string { return "Guild " + id.String() }

func (o *Operator) checkGuildNameIsFree(ctx context.Context, id record.GuildID, name names.Name) error {
	all, err := o.Guilds(ctx)
	wanted, likeness := guilds.IDOf(name).String(), names.LikenessOf(name.Shown)
	for _, other := range all {
		if other.Code != id.String() && (other.Code == wanted || names.LikenessOf(other.Name).PassesFor(likeness)) {
			return refuse(Refused, "guild %s has that name or one that passes for it, or had it first", other.Code)
		}
	}
	return err
}

// CensorGuild replaces a guild's notice by a text, which may be empty.
func (o *Operator) CensorGuild(ctx context.Context, by string, id record.GuildID, notice string) error {
	notice = tidy(notice)
	if err := checkText("text", notice); err != nil {
		return err
	} else if len(notice) > guild.MaxNotice {
		return refuse(BadRequest, "text: a notice has at most %d bytes", guild.MaxNotice)
	}
	return o.moderateGuild(ctx, by, LoggedCensorGuild, id, notice)
}

var guildOps = map[string]guild.Op{LoggedRenameGuild: guild.Rename, LoggedCensorGuild: guild.Censor}

func (o *Operator) moderateGuild(ctx context.Context, by, action string, id record.GuildID, text string) error {
	line := o.auditLine(by, action, 0, fmt.Sprintf("%s %q", id, text))
	return o.changeGuild(ctx, id, guild.Event{Command: guild.Command{Op: guildOps[action], Text: text}}, line, nil)
}

// RepeatOnGuild does again what an audit line says was done to a guild's name or notice, if that guild exists.
// It is for a restored backup, which has taken the guild back to before that. A guild
// that has come back with the backup keeps its name, and the note then says so.
func (o *Operator) RepeatOnGuild(ctx context.Context, line record.AuditLine) (note string, err error) {
	op, moderates := guildOps[line.Action]
	code, quoted, _ := strings.Cut(line.Detail, " ")
	id, badCode := FindGuild(code)
	text, badText := strconv.Unquote(quoted)
	if !moderates || errors.Join(badCode, badText) != nil {
		return "", nil
	}
	if name, unfit := names.Parse(text); op == guild.Rename && unfit == nil {
		if err := o.checkGuildNameIsFree(ctx, id, name); IsRefusal(err) {
			text, note = nameAfterCode(id), fmt.Sprintf("guild %s is called after its code in place of %q: %v", id, text, err)
		} else if err != nil {
			return "", err
		}
	}
	err = o.changeGuild(ctx, id, guild.Event{Command: guild.Command{Op: op, Text: text}}, nil, nil)
	if IsRefusal(err) || audit.IsFinding(err) {
		return "", nil
	}
	return note, err
}
