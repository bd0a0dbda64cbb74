package wire

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/spelling"
)

func (m *message) inGuild() (c *guild.Command, err error) {
	op := slices.Index(registry.GuildCommands(), string(m[doField].text))
	if op < 0 {
		return nil, fmt.Errorf("do: %s is needed", spelling.Or(registry.GuildCommands()))
	}
	c = &guild.Command{Op: guild.Op(op)}
	allowed := []field{typeField, idField, opField, doField}
	switch {
	case c.Op == guild.Found || c.Op == guild.Post:
		allowed = append(allowed, textField)
		c.Text, err = m.someText()
	case c.Op == guild.Join:
		allowed, err = append(allowed, guildField), m.needText(guildField)
		code, secret, invited := strings.Cut(string(m[guildField].text), ".")
		c.Guild = int64(record.ParseTableID(code))
		if invited {
			c.Secret = cmp.Or(int64(record.ParseTableID(secret)), -1) // No guild has that one.
		}
	case c.Op == guild.Buy:
		var level error
		allowed = append(allowed, targetField, valueField)
		c.Text, err = m.target()
		if m[valueField].kind != 0 {
			c.Number, level = m.whole(valueField)
		}
		err = errors.Join(err, level)
	case c.Op == guild.Donate:
		var amount error
		allowed = append(allowed, targetField, valueField)
		c.Text, err = m.target()
		c.Number, amount = m.whole(valueField)
		err = errors.Join(err, amount)
	case c.Op.AboutMember():
		allowed = append(allowed, memberField)
		c.Number, err = m.whole(memberField)
	}
	return c, errors.Join(err, m.only(c.Op.String(), allowed...))
}

// someText is empty if there is none. It has no control characters but line ends.
func (m *message) someText() (string, error) {
	if m[textField].kind == 0 {
		return "", nil
	}
	if len(m[textField].text) > guild.MaxNotice {
		return "", fmt.Errorf("text: it may have at most %d bytes", guild.MaxNotice)
	}
	text, err := m.text(textField)
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)), err
}

// GuildCommandMessage is a command to a guild. Its type is "command".
type GuildCommandMessage struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	// Op is "guild".
	Op string `json:"op"`
	// Do is found, join, leave, donate, buy, accept, remove, promote, handOver, demote, post, open, close or renew.
	Do string `json:"do"`
	// Guild is the code or the invitation to join by.
	Guild string `json:"guild,omitempty"`
	// Text is the name of a new guild, or a notice.
	Text string `json:"text,omitempty"`
	// Target is what is donated to or bought. Value is the whole amount of a donation, or the level to buy.
	Target string           `json:"target,omitempty"`
	Value  *decimal.Decimal `json:"value,omitempty"`
	// Member is the number of the player who is accepted, removed, promoted, made leader or demoted.
	Member string `json:"member,omitempty"`
}

// GuildMessage asks about the player's guild, or for one to join. Its type is "guild".
type GuildMessage struct {
	Type string `json:"type"`
	ID   string `json:"id,omitempty"`
	// Text is a part of the name to look for.
	Text string `json:"text,omitempty"`
}

// HallMessage answers a guild. Its type is "hall".
type HallMessage struct {
	Type     string           `json:"type"`
	ID       string           `json:"id"`
	Now      core.Millis      `json:"now"`
	Revision int64            `json:"revision"`
	Hall     *guild.GuildHall `json:"hall"`
}
