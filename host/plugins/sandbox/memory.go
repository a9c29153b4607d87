package sandbox

import (
	"github.com/edsrzf/mmap-go"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/descry-project/descry/sdk/plugin/archive"
)

// A memory reserves addresses for all that a module may grow to, and the system gives it
// pages as they are touched. wazero's own would be copied each time that it grew.
type memory struct {
	reserved mmap.MMap
	size     uint64
}

func newMemory() (*memory, error) {
	reserved, err := mmap.MapRegion(nil, archive.MaxMemory, mmap.COPY, mmap.ANON, 0)
	return &memory{reserved: reserved}, err
}

// Allocate implements [experimental.MemoryAllocator].
func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

// Reallocate implements [experimental.LinearMemory].
func (m *memory) Reallocate(size uint64) []byte {
	m.size = size
	return m.reserved[:size:size]
}

// Free does nothing, since the next copy of the module may use the same pages.
func (*memory) Free() {}

// wipe leaves the memory as a new one.
func (m *memory) wipe() {
	clear(m.reserved[:m.size])
	m.size = 0
}
