package memory_test

import (
	"testing"

	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/storetest"
)

func TestMemoryKeepsTheContract(t *testing.T) {
	storetest.Run(t, func(*testing.T) store.Store { return memory.New() })
}
