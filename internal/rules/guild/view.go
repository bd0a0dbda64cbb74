//nolint:revive // The types keep these names in the SDK, which has no packages.
package guild

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/view"
)

// The SDK's types are generated from these.

// GuildHall is all that a player is told of guilds at once.
type GuildHall struct {
	// Guild is the one that they are in or have applied to. Without one, they are told the rest.
	Guild *GuildView `json:"guild,omitzero"`
	// Found are the guilds that match the search, those with room first and then the largest.
	Found []GuildListing `json:"found,omitempty"`
	// Price is that of founding one. Locked says that the player may not yet found or join any.
	Price  []view.Gift `json:"price,omitempty"`
	Locked bool        `json:"locked,omitzero"`
}

// GuildListing is what anyone may know of a guild.
type GuildListing struct {
	Code    string `json:"code"`
	Name    string `json:"name"`
	Closed  bool   `json:"closed,omitzero"`
	Members int    `json:"members"`
	Size    int    `json:"size"`
}

// GuildView is a guild as one player sees it. An applicant sees only About and Role.
type GuildView struct {
	About GuildListing `json:"about"`
	// Role is the player's own: applicant, member, officer or leader.
	Role   string `json:"role"`
	Notice string `json:"notice,omitempty"`
	// Invitation lets anyone join who has it. Only officers and the leader are told it.
	Invitation string `json:"invitation,omitempty"`
	// Spends says that the player may buy upgrades.
	Spends    bool           `json:"spends,omitzero"`
	Members   []GuildMember  `json:"members,omitempty"`
	Resources []GuildHolding `json:"resources,omitempty"`
	Upgrades  []GuildHolding `json:"upgrades,omitempty"`
	Goals     []GuildGoal    `json:"goals,omitempty"`
}

// GuildMember is a member or an applicant.
type GuildMember struct {
	Player string `json:"player"`
	Name   string `json:"name,omitempty"`
	Role   string `json:"role"`
}

// GuildHolding is one of a guild's resources or upgrades.
type GuildHolding struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Amount is the balance or the level.
	Amount decimal.Decimal `json:"amount"`
	// From is the player's resource that can be donated to it.
	From string `json:"from,omitempty"`
	// Price is that of the next level, unless it is Locked or AtMax.
	Price  []view.Gift `json:"price,omitempty"`
	Locked bool        `json:"locked,omitzero"`
	AtMax  bool        `json:"atMax,omitzero"`
}

// GuildGoal is a goal whose period is open.
type GuildGoal struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// From is the player's resource that it takes, and Until the end of the period in Unix milliseconds.
	From   string          `json:"from"`
	Until  int64           `json:"until"`
	Total  decimal.Decimal `json:"total"`
	Target decimal.Decimal `json:"target"`
	// Parts holds what each member has given, by their number. One of at Least this much earns the Gifts.
	Parts map[string]decimal.Decimal `json:"parts"`
	Least decimal.Decimal            `json:"least"`
	Gifts []view.Gift                `json:"gifts"`
}
