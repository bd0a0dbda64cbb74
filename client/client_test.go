// Package client_test runs the tests that are written in TypeScript, where the machine can.
package client_test

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/proof/pgtest"
)

func TestSDK(t *testing.T) { runScript(t, "test") }

func needChromium(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium")); err != nil {
		t.Skip("Chromium is missing: put chromium on the PATH, or name it in CHROMIUM")
	}
}

func TestCSharpSDK(t *testing.T) {
	if _, err := exec.LookPath("dotnet"); err != nil {
		t.Skip("dotnet is missing: install the .NET SDK 8")
	}
	runScript(t, "csharp")
}

func TestPageInChromium(t *testing.T) {
	needChromium(t)
	runScript(t, "e2e")
}

func TestConsoleOnTwoPostgreSQLServers(t *testing.T) {
	effort.Slow(t)
	needChromium(t)
	cluster := pgtest.Start(t)
	t.Setenv("TEST_POSTGRES", cluster.Database(t))
	t.Setenv("TEST_PSQL", cluster.Program("psql"))
	runScript(t, "console")
}

func TestPageInFirefoxAndWebKit(t *testing.T) {
	for _, program := range []string{"firefox-esr", "WebKitWebDriver", "Xvfb"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is missing: install Debian's firefox-esr, webkit2gtk-driver and xvfb", program)
		}
	}
	runScript(t, "others")
}

func runScript(t *testing.T, script string) {
	t.Helper()
	effort.Slow(t)
	for _, program := range []string{"node", "npm"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is missing: install Node 20 or later", program)
		}
	}
	if _, err := os.Stat("node_modules/.package-lock.json"); err != nil {
		t.Skip("the npm packages are missing: run npm --prefix client ci")
	}
	noteSources(t)
	if output, err := exec.CommandContext(t.Context(), "npm", "run", script).CombinedOutput(); err != nil {
		t.Fatalf("npm run %s: %v\n%s", script, err, output)
	}
}

// noteSources reads the folders that the scripts depend on, since go test reuses a result until one that it saw read changes.
func noteSources(t *testing.T) {
	t.Helper()
	for _, root := range []string{".", "../cmd", "../content", "../engine", "../internal", "../tools"} {
		err := filepath.WalkDir(root, func(name string, _ fs.DirEntry, err error) error {
			if name == "node_modules" || name == "dist" || name == "csharp/artifacts" {
				return fs.SkipDir
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
