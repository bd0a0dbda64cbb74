package sqlite_test

import (
	"os/exec"
	"regexp"
	"testing"
)

// The driver is generated against one version of libc, and another dependency can raise that unnoticed.
func TestLibcIsTheVersionThatTheDriverPins(t *testing.T) {
	graph, err := exec.CommandContext(t.Context(), "go", "mod", "graph").Output()
	if err != nil {
		t.Fatal(err)
	}
	required := func(by string) string {
		match := regexp.MustCompile(`(?m)^` + by + ` modernc.org/libc@(\S+)`).FindSubmatch(graph)
		if match == nil {
			t.Fatalf("%s requires no libc", by)
		}
		return string(match[1])
	}
	if ours, pinned := required("example.com/tickless"), required(`modernc.org/sqlite@\S+`); ours != pinned {
		t.Errorf("go.mod has libc %s, and the driver pins %s", ours, pinned)
	}
}
