//go:build unix

package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// importing starts an import in a job of its own, as a shell would.
func (m *machine) importing(records io.Reader) (*exec.Cmd, *strings.Builder) {
	job, said := exec.CommandContext(m.ctx, os.Args[0], "import", "-", m.flags[0], m.flags[1]), new(strings.Builder)
	job.Stdin, job.Stdout, job.Stderr, job.SysProcAttr = records, said, said, &syscall.SysProcAttr{Setpgid: true}
	m.check(job.Start())
	return job, said
}

func manyRecords(n int) string {
	var text strings.Builder
	for id := range n {
		fmt.Fprintf(&text, `{"id":%d,"amounts":{"ore":1}}`+"\n", id)
	}
	return text.String()
}

func TestASuspendedImportStopsNobody(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.start()
	p := m.newPlayer()
	job, said := m.importing(strings.NewReader(manyRecords(20_000)))
	for range 8 {
		time.Sleep(100 * time.Millisecond)
		_ = syscall.Kill(-job.Process.Pid, syscall.SIGSTOP) // It may have finished.
		m.equal(p.ask(command("act", "mine")).Type, "ack")
		_ = syscall.Kill(-job.Process.Pid, syscall.SIGCONT)
	}
	m.equal([]any{job.Wait(), said.String()}, []any{nil, "Added 20000 players; 0 had been imported before.\n"})
}

func TestAnImportThatIsCutShortAddsNobody(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.start()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		records, writer, err := os.Pipe()
		m.check(err)
		job, _ := m.importing(records)
		// This is more than the pipes hold, and ends with a whole record.
		_, err = writer.WriteString(manyRecords(10_000))
		m.check(err)
		time.Sleep(500 * time.Millisecond)
		m.check(job.Process.Signal(signal))
		m.equal(job.Wait() != nil, true)
		m.check(errors.Join(records.Close(), writer.Close()))
	}
	// The worker outlives a killed command, and clears its hidden players away in its own time.
	m.eventually(func() error {
		if out, err := m.try("show", "import:0"); err != nil && !strings.Contains(out, "no player was imported") {
			return errors.New(out)
		}
		return nil
	})
	m.refuses("no player was imported", "show", "import:0")
	m.refuses("is a directory", "import", m.dir)
	job, said := m.importing(strings.NewReader(`{"id":0,"amounts":{"oer":1}}`))
	m.equal([]any{job.Wait() != nil, strings.Count(said.String(), "error:"), strings.Contains(said.String(), "record 1")}, []any{true, 1, true})
}
