// Package account says who a player is. For now every player is a guest, known
// by a random token of which only the hash is stored.
package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"

	"example.com/tickless/engine/record"
)

// ErrUnauthorized means that a token belongs to nobody.
var ErrUnauthorized = errors.New("unknown token")

// Store keeps players' identities.
type Store interface {
	// AddGuest durably makes a player at revision 0, who owns the token.
	AddGuest(ctx context.Context, token record.TokenHash, now record.Millis) (record.PlayerID, error)
	// AddToken gives a player one more token, or returns record.ErrNotFound.
	AddToken(ctx context.Context, token record.TokenHash, player record.PlayerID) error
	// TokenOwner finds the token's player, or returns record.ErrNotFound.
	TokenOwner(ctx context.Context, token record.TokenHash) (record.PlayerID, error)
}

// NewGuest makes a player, and returns the only copy of their token.
func NewGuest(ctx context.Context, store Store, now record.Millis) (record.PlayerID, string, error) {
	token := rand.Text()
	player, err := store.AddGuest(ctx, Hash(token), now)
	if err != nil {
		return 0, "", fmt.Errorf("add guest: %w", err)
	}
	return player, token, nil
}

// NewToken returns the only copy of another token for a player.
func NewToken(ctx context.Context, store Store, player record.PlayerID) (string, error) {
	token := rand.Text()
	if err := store.AddToken(ctx, Hash(token), player); err != nil {
		return "", fmt.Errorf("add a token for player %s: %w", player, err)
	}
	return token, nil
}

// Identify returns the player who owns the token.
func Identify(ctx context.Context, store Store, token string) (record.PlayerID, error) {
	player, err := store.TokenOwner(ctx, Hash(token))
	if errors.Is(err, record.ErrNotFound) {
		return 0, ErrUnauthorized
	}
	if err != nil {
		return 0, fmt.Errorf("look up token: %w", err)
	}
	return player, nil
}

// Hash is what is stored of a token. It needs no salt or stretching, because a token is too random to guess.
func Hash(token string) record.TokenHash { return sha256.Sum256([]byte(token)) }
