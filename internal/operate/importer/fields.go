package importer

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/spelling"
)

const (
	idField, tokenField, lastSeenField, amountsField = "id", "token", "lastSeen", "amounts"

	maxID = 256
)

var ownFields = []string{idField, tokenField, lastSeenField, nameField, hashField, issuerField, subjectField}

// arrival is a record that has passed.
type arrival struct {
	place
	record.Newcomer
	id      string
	account account.Imported
	state   *core.Player
}

// finder gives what a record has at a path, or nil.
type finder func(path string) jsontext.Value

func (im *Import) checkFields() error {
	im.found = map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(im.Fields)) {
		if !slices.Contains(ownFields, name) {
			if _, err := im.reading(strings.TrimPrefix(name, amountsField+".")); err != nil {
				return fmt.Errorf("--field %s: %w", name, err)
			}
		}
	}
	return nil
}

// path is where the records hold one of ownFields.
func (im *Import) path(field string) string { return cmp.Or(im.Fields[field], field) }

// amount is a number in a record, not yet read.
type amount struct {
	id, path string
	value    jsontext.Value
}

// read notes every problem of a record, and says whether it had none.
func (im *Import) read(r rawRecord) (a arrival, sound bool) {
	before := len(im.problems)
	check := func(field string, err error) {
		if err != nil {
			im.complain(r.place, field, err.Error())
		}
	}
	root := &node{value: r.value}
	if r.value.Kind() != '{' || json.Unmarshal(r.value, &root.members) != nil {
		check("", errors.New("a player must be a JSON object"))
		return a, false
	}
	at := func(path string) jsontext.Value {
		value, err := root.lookUp(path)
		check(path, err)
		return value
	}
	a.place = r.place
	check(im.path(idField), a.readID(at(im.path(idField))))
	a.account = im.readAccount(at, check)
	lastSeen, err := readTime(at(im.path(lastSeenField)), im.Now.At)
	check(im.path(lastSeenField), err)

	meaning := fmt.Appendf(nil, "%d %q", lastSeen, []any{a.account.Token, a.account.Name, a.account.PasswordHash, a.account.Identity})
	meaning = strconv.AppendBool(meaning, a.account.Public)
	amounts := im.amounts(root, at, check)
	facts := make([]core.Fact, len(amounts))
	for i, amount := range amounts {
		facts[i], err = im.readFact(amount)
		check(amount.path, err)
		meaning = fmt.Appendf(meaning, " %s=%v", amount.id, facts[i].Is)
	}
	if len(im.problems) > before {
		return a, false
	}
	a.Account, a.Content = a.account.Record(im.Now.At), sha256.Sum256(meaning)
	a.state = im.game.Import(newSeed(), cmp.Or(lastSeen, im.Now.At), slices.SortedStableFunc(slices.Values(facts), byMeasure))
	for i, fact := range facts {
		check(amounts[i].path, checkFits(a.state, fact, facts))
	}
	a.state.Leave()
	return a, len(im.problems) == before
}

// amounts are in the order of their ids.
func (im *Import) amounts(root *node, at finder, check func(string, error)) (amounts []amount) {
	for name, path := range im.Fields {
		value := at(path)
		im.found[name] = im.found[name] || value != nil
		if value != nil && !slices.Contains(ownFields, name) {
			amounts = append(amounts, amount{strings.TrimPrefix(name, amountsField+"."), path, value})
		}
	}
	if len(im.Fields) == 0 {
		known := append([]string{amountsField}, ownFields...)
		for _, name := range slices.Sorted(maps.Keys(root.members)) {
			if !slices.Contains(known, name) {
				check(name, fmt.Errorf("unknown field%s", cmp.Or(spelling.Hint(name, known), "; for records of another shape, use --field")))
			}
		}
		var listed map[string]jsontext.Value
		if value, given := root.members[amountsField]; !given || value != nil && json.Unmarshal(value.value, &listed) != nil {
			check(amountsField, errors.New(`give an object such as {"ore": "12.5"}`))
		}
		for id, value := range listed {
			amounts = append(amounts, amount{id, amountsField + "." + id, value})
		}
	}
	slices.SortFunc(amounts, func(a, b amount) int { return cmp.Compare(a.id, b.id) })
	return amounts
}

// text is a string's content, or a number as it is written.
func text(value jsontext.Value) (s string) {
	if value.Kind() == '0' {
		return string(value)
	}
	_ = json.Unmarshal(value, &s) // anything else is no text
	return s
}

func (a *arrival) readID(value jsontext.Value) error {
	a.id = text(value)
	if strings.TrimSpace(a.id) == "" || len(a.id) > maxID {
		return fmt.Errorf("every player needs an id: a string or a number of up to %d bytes", maxID)
	}
	a.Key = sha256.Sum256([]byte(a.id))
	return nil
}

// checkFound catches a misspelt path, which would otherwise import nothing for its entry, without a word.
func (im *Import) checkFound() error {
	for _, name := range slices.Sorted(maps.Keys(im.Fields)) {
		if !im.found[name] {
			return fmt.Errorf("nothing was imported: --field %s: no record has %q", name, im.Fields[name])
		}
	}
	return nil
}
