// Package ci_test runs the shell of the example job.
package ci_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestTheJobComparesWithTheLatestRelease(t *testing.T) {
	for _, program := range []string{"git", "bash"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program + " is missing")
		}
	}
	job, err := os.ReadFile("game.yml")
	if err != nil {
		t.Fatal(err)
	}
	choice := string(regexp.MustCompile(`released=\$\(.*`).Find(job))
	for tags, want := range map[string]string{
		"v1.0.0-rc1 v1.0.0": "v1.0.0", "v0.9.0 v0.10.0-beta.2 v0.10.0": "v0.10.0", "v1.0.0 v1.1.0-rc2 v1.1.0-rc10": "v1.1.0-rc10", "": "",
	} {
		shell := exec.CommandContext(t.Context(), "bash", "-ec", `git init -q .
			for tag in `+tags+` v9.0.0; do git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m $tag; git tag $tag; done
			`+choice+"\n"+`echo "$released"`)
		shell.Dir, shell.Env = t.TempDir(), []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		if got, err := shell.Output(); strings.TrimSpace(string(got)) != want || err != nil {
			t.Errorf("after %q: got %q, %v", tags, got, err)
		}
	}
}
