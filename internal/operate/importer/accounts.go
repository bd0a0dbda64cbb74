package importer

import (
	"errors"
	"fmt"
	"strings"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/account/provider"
	"example.com/tickless/internal/live/names"
	"example.com/tickless/internal/live/password"
)

const (
	nameField, hashField, issuerField, subjectField = "name", "passwordHash", "issuer", "subject"

	// minToken keeps out tokens that are short enough to guess, since only a fast hash guards them.
	minToken = 20
)

// readAccount reads the ways in which a player gets in.
func (im *Import) readAccount(at finder, check func(string, error)) (a account.Imported) {
	if value := at(im.path(tokenField)); value != nil {
		a.Token = text(value)
		if len(a.Token) < minToken {
			check(im.path(tokenField), fmt.Errorf("a token is a random string of at least %d characters", minToken))
		}
	}
	// In records of another shape these words may mean anything, so there they count only if they are named.
	read := func(field string) string {
		if len(im.Fields) > 0 && im.Fields[field] == "" {
			return ""
		}
		return text(at(im.path(field)))
	}
	if name, hash := read(nameField), strings.TrimSpace(read(hashField)); hash != "" {
		var err error
		a.Name, err = names.Parse(name)
		a.PasswordHash, a.Public = hash, im.PublicNames
		check(im.path(nameField), err)
		check(im.path(hashField), password.CheckImported(hash))
	} else if name != "" {
		check(im.path(hashField), errors.New("a player with a name needs the bcrypt hash of their password"))
	}
	a.Identity = (provider.Identity{Issuer: read(issuerField), Subject: read(subjectField)})
	if a.Identity != (provider.Identity{}) {
		check(im.path(subjectField), a.Identity.Check())
	}
	return a
}

// complainOfTaken names the fields of which another player has at least one.
func (im *Import) complainOfTaken(a *arrival) {
	var unique []string
	for _, part := range [][2]string{{nameField, a.account.Name.Key}, {subjectField, a.account.Identity.Subject}, {tokenField, a.account.Token}} {
		if part[1] != "" {
			unique = append(unique, part[0])
		}
	}
	im.complain(a.place, im.path(unique[0]), "another player has this "+strings.Join(unique, " or "))
}
