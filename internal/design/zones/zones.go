// Package zones gives the rules of time zones from a copy of the IANA database, which is in the public domain.
// Go's own loader prefers the machine's copy, and the same game would then compile to other bytes elsewhere.
package zones

import (
	"archive/zip"
	"bytes"
	_ "embed" // for database
	"fmt"
	"io/fs"
	"strings"
	"time"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/spelling"
)

//go:generate sh -c "cp \"$DOLLAR(go env GOROOT)/lib/time/zoneinfo.zip\" ."
//go:embed zoneinfo.zip
var database []byte

// LastYear is the last for which rules are given. The offset at its end then holds for good.
const LastYear = 2199

// Offsets returns a zone's rules from 1970 on. UTC has none.
func Offsets(name string) ([]registry.Offset, error) {
	archive, err := zip.NewReader(bytes.NewReader(database), int64(len(database)))
	if err != nil {
		return nil, fmt.Errorf("open the time zones: %w", err)
	}
	data, err := fs.ReadFile(archive, name)
	if err != nil {
		return nil, unknown(name, archive)
	}
	zone, err := time.LoadLocationFromTZData(name, data)
	if err != nil {
		return nil, fmt.Errorf("read the time zone %s: %w", name, err)
	}
	var offsets []registry.Offset
	for moment := time.Unix(0, 0).In(zone); !moment.IsZero() && moment.Year() <= LastYear; moment = nextChange(moment) {
		_, seconds := moment.Zone()
		if ahead := int64(seconds) * 1000; len(offsets) == 0 || offsets[len(offsets)-1].Ahead != ahead {
			offsets = append(offsets, registry.Offset{From: moment.UnixMilli(), Ahead: ahead})
		}
	}
	if len(offsets) == 1 && offsets[0].Ahead == 0 {
		return nil, nil
	}
	return offsets, nil
}

// nextChange is when the zone's rule next may change, or the zero time if it never does.
func nextChange(moment time.Time) time.Time {
	_, end := moment.ZoneBounds()
	if !end.IsZero() && !end.After(moment) {
		// Go ends a rule after 365 days, also in a leap year.
		return moment.Add(24 * time.Hour)
	}
	return end
}

func unknown(name string, archive *zip.Reader) error {
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
		if city := file.Name[strings.LastIndexByte(file.Name, '/')+1:]; strings.EqualFold(city, strings.ReplaceAll(name, " ", "_")) {
			return fmt.Errorf("unknown time zone %.60q; did you mean %q?", name, file.Name)
		}
	}
	if hint := spelling.Hint(name, names); hint != "" {
		return fmt.Errorf("unknown time zone %.60q%s", name, hint)
	}
	return fmt.Errorf(`unknown time zone %.60q; name it by a city, as in "Europe/Paris"`, name)
}
