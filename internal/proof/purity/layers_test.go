package purity_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"example.com/tickless/internal/proof/purity"
)

// layers reads the table in the architecture page. It gives each folder its layer, counted from the top.
func layers(t *testing.T) map[string]int {
	t.Helper()
	page, err := os.ReadFile("../../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	layerOf, layer := map[string]int{}, 0
	for _, row := range regexp.MustCompile("(?m)^\\|( \\w+)? \\| (`[^|]*)\\|").FindAllStringSubmatch(string(page), -1) {
		if row[1] != "" {
			layer++
		}
		for _, folder := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(row[2], -1) {
			layerOf[folder[1]] = layer
		}
	}
	return layerOf
}

// folders lists the packages that have more than tests.
func folders(t *testing.T) (all []*packages.Package) {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles}, module+"...")
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(loaded, func(p *packages.Package) bool { return len(p.GoFiles) == 0 })
}

func TestOnlyWhatTheEmbeddingPageListsCanBeImported(t *testing.T) {
	page, err := os.ReadFile("../../../docs/embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range folders(t) {
		folder := strings.TrimPrefix(p.PkgPath, module)
		if p.Name != "main" && !strings.Contains(p.PkgPath, "/internal/") && !strings.Contains(string(page), "`"+folder+"`") {
			t.Errorf("%s can be imported, but docs/embedding.md does not list it", folder)
		}
	}
}

// In a copy of the tree's folders, each package imports something of every layer above its own.
func TestDepguardHoldsEveryPackageToItsLayer(t *testing.T) {
	linter, err := exec.LookPath("golangci-lint")
	if err != nil {
		t.Skip("golangci-lint is not installed")
	}
	config, err := os.ReadFile("../../../.golangci.yml")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{".golangci.yml": string(config), "go.mod": "module example.com/tickless\ngo 1.26\n"}
	var planted []string
	plant := func(folder, path string) {
		name := fmt.Sprintf("%s/a%d.go", folder, len(planted))
		files[name] = fmt.Sprintf("package a\nimport _ %q\n", path)
		planted = append(planted, name)
	}
	layerOf := layers(t)
	for _, p := range folders(t) {
		folder := strings.TrimPrefix(p.PkgPath, module)
		listed := folder
		for layerOf[listed] == 0 && listed != "." {
			listed = filepath.ToSlash(filepath.Dir(listed))
		}
		if listed == "." {
			t.Errorf("the architecture page puts %s in no layer", folder)
		}
		for above, layer := range layerOf {
			if layer < layerOf[listed] && !strings.Contains(above, "/internal/") {
				files[above+"/stub/a.go"] = "package stub\n"
				plant(folder, module+above+"/stub")
			}
		}
	}
	for _, root := range purity.Roots {
		plant(root+"/below", "os")
	}
	lint := exec.CommandContext(t.Context(), linter, "run", "--enable-only", "depguard", "--allow-parallel-runners")
	lint.Dir = write(t, files)
	report, _ := lint.CombinedOutput()
	for _, name := range planted {
		if !strings.Contains(string(report), name+":2") {
			t.Errorf("depguard lets this pass in %s: %s", name, files[name])
		}
	}
}

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}
