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
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/formula/spelling"
	"example.com/tickless/engine/record"
)

const (
	idField, tokenField, lastSeenField, amountsField = "id", "token", "lastSeen", "amounts"

	maxID = 256
	// earliest is the year 2001 in milliseconds. Any date in Unix seconds lies below it.
	earliest = 1e12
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

type object = map[string]jsontext.Value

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
	var fields object
	if r.value.Kind() != '{' || json.Unmarshal(r.value, &fields) != nil {
		check("", errors.New("a player must be a JSON object"))
		return a, false
	}
	a.place = r.place
	check(im.path(idField), a.readID(lookUp(fields, im.path(idField))))
	a.account = im.readAccount(fields, check)
	lastSeen, err := readTime(lookUp(fields, im.path(lastSeenField)), im.Now.At)
	check(im.path(lastSeenField), err)

	meaning := fmt.Appendf(nil, "%d %q", lastSeen, []any{a.account.Token, a.account.Name, a.account.PasswordHash, a.account.Identity})
	meaning = strconv.AppendBool(meaning, a.account.Public)
	amounts := im.amounts(fields, check)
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
func (im *Import) amounts(fields object, check func(string, error)) (amounts []amount) {
	for name, path := range im.Fields {
		value := lookUp(fields, path)
		if im.found[name] = im.found[name] || value != nil; value != nil && !slices.Contains(ownFields, name) {
			amounts = append(amounts, amount{strings.TrimPrefix(name, amountsField+"."), path, value})
		}
	}
	if len(im.Fields) == 0 {
		known := append([]string{amountsField}, ownFields...)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if !slices.Contains(known, name) {
				check(name, fmt.Errorf("unknown field%s", cmp.Or(spelling.Hint(name, known), "; for records of another shape, use --field")))
			}
		}
		var listed object
		if json.Unmarshal(fields[amountsField], &listed) != nil {
			check(amountsField, errors.New(`give an object such as {"ore": "12.5"}`))
		}
		for id, value := range listed {
			amounts = append(amounts, amount{id, amountsField + "." + id, value})
		}
	}
	slices.SortFunc(amounts, func(a, b amount) int { return cmp.Compare(a.id, b.id) })
	return amounts
}

// lookUp follows a dotted path. It returns nil for what is missing or null.
func lookUp(fields object, path string) jsontext.Value {
	value, found := fields[path]
	if name, rest, deeper := strings.Cut(path, "."); !found && deeper {
		var inner object
		if json.Unmarshal(fields[name], &inner) != nil {
			return nil
		}
		return lookUp(inner, rest)
	}
	if value.Kind() == 'n' {
		return nil
	}
	return value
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
	if a.id = text(value); strings.TrimSpace(a.id) == "" || len(a.id) > maxID {
		return fmt.Errorf("every player needs an id: a string or a number of up to %d bytes", maxID)
	}
	a.Key = sha256.Sum256([]byte(a.id))
	return nil
}

func readTime(value jsontext.Value, now record.Millis) (record.Millis, error) {
	if value == nil {
		return 0, nil
	}
	at, err := strconv.ParseInt(text(value), 10, 64)
	if moment, failed := time.Parse(time.RFC3339, text(value)); failed == nil {
		at, err = moment.UnixMilli(), nil
	}
	if err != nil || at < earliest {
		return 0, fmt.Errorf("%.60q is not a time with its zone, such as 2030-01-31T12:00:00Z, or Unix milliseconds", text(value))
	} else if at > now {
		return 0, errors.New("it lies in the future")
	}
	return at, nil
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
