package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/tickless/internal/proof/client"
)

var (
	fenced = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")
	word   = regexp.MustCompile(`"[^"]*"|\S+`)
)

// TestTutorial follows docs/tutorial.md. A block that names a file is written
// to it. In a console block, "$" starts a command and ">" a line typed into it,
// and every other line but "…" must be in what it prints.
func TestTutorial(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	r := &reader{T: t, home: t.TempDir()}
	for _, block := range fenced.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1) {
		switch language, file, text := block[1], block[2], block[3]; {
		case file != "":
			r.check(os.WriteFile(filepath.Join(r.home, file), []byte(text), 0o600))
		case language == "console":
			for _, call := range strings.Split("\n"+text, "\n$ ")[1:] {
				r.follow(strings.Split(call, "\n"))
			}
		}
	}
	if !r.served {
		t.Error("the tutorial never serves the game")
	}
}

type reader struct {
	*testing.T
	home   string
	served bool
}

func (r *reader) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *reader) follow(lines []string) {
	args := word.FindAllString(lines[0], -1)
	for i := range args {
		args[i] = strings.Trim(args[i], `"`)
	}
	if args[0] == "tickless" {
		r.serve(args[2:])
		return
	}
	var typed strings.Builder
	for _, line := range lines {
		if keys, ok := strings.CutPrefix(line, "> "); ok {
			typed.WriteString(keys + "\n")
		}
	}
	command := exec.CommandContext(r.Context(), args[0], args[1:]...)
	command.Dir, command.Stdin = r.home, strings.NewReader(typed.String())
	output, err := command.CombinedOutput()
	if (err != nil) != strings.Contains(strings.Join(lines, "\n"), "would lose") {
		r.Fatalf("%s: %v: %s", lines[0], err, output)
	}
	rest := strings.Join(strings.Fields(filepath.ToSlash(string(output))), " ")
	for _, line := range lines[1:] {
		var found bool
		if _, rest, found = strings.Cut(rest, strings.Join(strings.Fields(strings.ReplaceAll(line, "…", "")), " ")); !found {
			r.Fatalf("%s does not print %q:\n%s", lines[0], line, output)
		}
	}
}

// serve starts the server with flags that each name a file, and picks an apple.
func (r *reader) serve(flags []string) {
	for i := 1; i < len(flags); i += 2 {
		flags[i] = filepath.Join(r.home, flags[i])
	}
	binary, err := client.Build(r.Context(), r.home)
	r.check(err)
	server, err := client.Start(r.Context(), binary, flags...)
	r.check(err)
	defer server.Kill()
	guest, err := client.NewGuest(r.Context(), server.Address)
	r.check(err)
	conn, welcome, err := client.Connect(r.Context(), server.Address, guest.Token)
	r.check(err)
	defer func() { _ = conn.CloseNow() }()
	answer, err := conn.Ask(r.Context(), client.Command(client.NewID(welcome.Now), "act", "pick"))
	r.check(err)
	r.served = answer.Type == "ack" && welcome.View.Amounts["cider"] == "0"
}
