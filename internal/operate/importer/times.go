package importer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/record"
)

// earliest is the year 2001 in Unix milliseconds. Any date in Unix seconds lies below it.
const earliest = 1e12

// written matches a date, and the time and zone that may follow, as databases and programming languages print them.
var written = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:[.,]\d+)?)? ?(?:(Z|UTC|GMT)|([-+]\d\d)(?::?(\d\d))?(?: [A-Z]{3,5})?)?)?$`)

// parseTime takes a time that has no zone for one in UTC.
func parseTime(text string) (at time.Time, zoned, ok bool) {
	parts := written.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if parts == nil {
		return at, false, false
	}
	part := func(i int, otherwise string) string { return cmp.Or(parts[i], otherwise) }
	at, err := time.Parse(time.RFC3339, parts[1]+"T"+part(2, "00:00")+part(3, ":00")+part(5, "+00")+":"+part(6, "00"))
	return at, parts[4]+parts[5] != "", err == nil
}

// readTime returns 0 for no value.
func readTime(value jsontext.Value, now record.Millis) (record.Millis, error) {
	if value == nil {
		return 0, nil
	}
	at, err := strconv.ParseFloat(strings.TrimSpace(text(value)), 64)
	if moment, zoned, ok := parseTime(text(value)); ok && !zoned {
		return 0, fmt.Errorf("%.60q has no zone; if it is in UTC, add Z", text(value))
	} else if ok {
		at, err = float64(moment.UnixMilli()), nil
	} else if at < earliest/100 {
		at *= 1000
	}
	switch {
	case err != nil || math.IsNaN(at) || at < earliest:
		return 0, fmt.Errorf("%.60q is not a time after 2001, such as 2030-01-31T12:00:00Z, or Unix seconds or milliseconds", value)
	case at > float64(now):
		return 0, errors.New("it lies in the future")
	}
	return record.Millis(at), nil
}
