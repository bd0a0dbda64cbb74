package zones_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/zones"
)

// These have half hours, a skipped day, clocks that change at midnight, and summers in January.
var oddZones = []string{"UTC", "America/New_York", "Europe/Dublin", "Australia/Lord_Howe", "Pacific/Apia", "America/Havana", "America/Santiago", "Africa/Casablanca", "Asia/Kathmandu"}

func calendarOf(t *testing.T, zone string, dayStarts time.Duration) (*registry.Calendar, *time.Location) {
	t.Helper()
	offsets, err := zones.Offsets(zone)
	if err != nil {
		t.Fatal(err)
	}
	archive, _ := zip.OpenReader("zoneinfo.zip")
	defer archive.Close()
	data, _ := fs.ReadFile(archive, zone)
	location, err := time.LoadLocationFromTZData(zone, data)
	if err != nil {
		t.Fatal(err)
	}
	return &registry.Calendar{Offsets: offsets, DayStarts: dayStarts.Milliseconds()}, location
}

// shown is what a zone's clocks show at a moment, as a time in UTC.
func shown(moment int64, location *time.Location) time.Time {
	_, ahead := time.UnixMilli(moment).In(location).Zone()
	return time.UnixMilli(moment + int64(ahead)*1000).UTC()
}

// The rule: the day is the latest whose start the clocks have shown so far.
func TestDaysTurnWithTheClocksOfTheZone(t *testing.T) {
	const step, perDay = 15 * 60_000, 86_400_000
	random := rand.New(rand.NewPCG(1, 2))
	for _, zone := range oddZones {
		for _, dayStarts := range []time.Duration{0, 90 * time.Minute, 150 * time.Minute, 23*time.Hour + 30*time.Minute} {
			calendar, location := calendarOf(t, zone, dayStarts)
			for _, year := range []int{2011, 2027 + random.IntN(10), 2040 + 4*random.IntN(39), zones.LastYear} {
				start, day := time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli(), int64(0)
				for moment := start; moment < start+365*perDay; moment += step {
					before := day
					day = max(day, shown(moment, location).Add(-dayStarts).UnixMilli()/perDay)
					if got := calendar.DayAt(moment); got != day || day > before && before > 0 && calendar.StartOf(day) != moment {
						t.Fatalf("%s, days from %v: at %v it is day %d, which began at %d; want day %d", zone, dayStarts, time.UnixMilli(moment).UTC(), got, calendar.StartOf(got), day)
					}
				}
			}
		}
	}
}

func TestWeeksAndMonthsAreTheGregorianOnes(t *testing.T) {
	var week, month int64
	for day := range int64(500 * 366) {
		date := time.Unix(day*86_400, 0).UTC()
		newWeek, newMonth := date.Weekday() == time.Monday, date.Day() == 1 && day > 0
		if newWeek {
			week++
		}
		if newMonth {
			month++
		}
		if registry.Week.Of(day) != week || registry.Month.Of(day) != month || newWeek && registry.Week.FirstDay(week) != day || newMonth && registry.Month.FirstDay(month) != day {
			t.Fatalf("%v is in week %d and month %d, want %d and %d", date, registry.Week.Of(day), registry.Month.Of(day), week, month)
		}
	}
}

func TestAnUnknownZoneGetsAHint(t *testing.T) {
	for name, want := range map[string]string{"new york": `"America/New_York"`, "Europe/Berlinn": `"Europe/Berlin"`, "../x": "by a city", "Europe": "unknown time zone", "": "unknown time zone"} {
		if _, err := zones.Offsets(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s in it", name, err, want)
		}
	}
}

func TestAMonthlyScheduleKeepsItsLocalTime(t *testing.T) {
	for _, zone := range oddZones {
		_, location := calendarOf(t, zone, 0)
		at := func(month, day, hour int) int64 {
			last := time.Date(2030, time.Month(month+2), 0, 0, 0, 0, 0, time.UTC).Day()
			return time.Date(2030, time.Month(month+1), min(day, last), hour, 0, 0, 0, location).UnixMilli()
		}
		for _, day := range []int{1, 29, 31} {
			game := compile.Text(fmt.Sprintf(`package game
				id: "g", name: "G", calendar: zone: %q
				buffs: fair: schedule: {from: %q, until: %q, every: "month"}`, zone, rfc3339(at(0, day, 12)), rfc3339(at(0, day, 18))))
			if game.Game == nil {
				t.Fatal(game.Err())
			}
			schedule := game.Game.Entries[0].Schedule
			for month := range 600 {
				from, until := at(month, day, 12), at(month, day, 18)
				before, begins := schedule.At(from - 1)
				during, ends := schedule.At(from)
				if before || begins != from || !during || ends != until {
					t.Fatalf("%s: the span from %s runs from %s to %s", zone, rfc3339(from), rfc3339(begins), rfc3339(ends))
				}
			}
		}
	}
}

func rfc3339(moment int64) string { return time.UnixMilli(moment).UTC().Format(time.RFC3339) }
