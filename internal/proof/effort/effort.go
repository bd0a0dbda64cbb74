// Package effort is the one switch between the quick tests, which take minutes in all, and the thorough ones.
package effort

import (
	"os"
	"testing"
)

const variable = "TICKLESS_THOROUGH"

// Thorough reports whether every test is to run, and at its full size.
// Ask within a test, or go test will reuse the result of the other size.
func Thorough() bool { return os.Getenv(variable) == "1" }

// Size picks a number of seeds, a span of time or the like.
func Size[T any](quick, thorough T) T {
	if Thorough() {
		return thorough
	}
	return quick
}

// Slow leaves a test to the thorough run.
func Slow(t testing.TB) {
	t.Helper()
	if !Thorough() {
		t.Skip("this is slow: set " + variable + "=1 to run it")
	}
}
