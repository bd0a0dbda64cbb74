package standalone

import (
	"bytes"
	"maps"
	"sync"
)

// Rows are a save's values by their names.
type Rows map[string][]byte

// Storage is one game's place on a device. All of the game's tabs use it at once.
type Storage interface {
	// Read returns the rows with these names, or else all, as of one moment. It leaves out those that do not exist.
	Read(names ...string) (Rows, error)
	// Write stores all of a change or nothing. It returns false if the head row is not the expected one.
	Write(change Change) (bool, error)
}

// Change is one write.
type Change struct {
	// Expected is the head row as it was read, or nil if there was none.
	Expected []byte
	Rows     Rows
	// Replace removes all other rows.
	Replace bool
	// Durable says that the rows must be on disk when Write returns.
	Durable bool
}

// Memory is a Storage that lasts as long as the program. Its zero value is empty.
type Memory struct {
	mu   sync.Mutex
	rows Rows
}

// Read implements Storage.
func (m *Memory) Read(names ...string) (Rows, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(names) == 0 {
		return maps.Clone(m.rows), nil
	}
	rows := Rows{}
	for _, name := range names {
		if value, exists := m.rows[name]; exists {
			rows[name] = value
		}
	}
	return rows, nil
}

// Write implements Storage.
func (m *Memory) Write(change Change) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !bytes.Equal(m.rows[HeadRow], change.Expected) {
		return false, nil
	}
	if change.Replace || m.rows == nil {
		m.rows = Rows{}
	}
	maps.Copy(m.rows, change.Rows)
	return true, nil
}
