package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// Limits on a WebAssembly plugin.
const (
	// MaxMemory is in bytes, for each running copy.
	MaxMemory     = 256 << 20
	MaxModuleSize = 64 << 20

	pageSize        = 64 << 10
	maxTables       = 4
	maxTableEntries = 1 << 20
)

// Numbers from the WebAssembly binary format.
const (
	typeSection   = 1
	importSection = 2
	tableSection  = 4
	memorySection = 5
	codeSection   = 10
	functionType  = 0x60
	functionKind  = 0
)

var wasmHeader = []byte("\x00asm\x01\x00\x00\x00")

// Confine returns a module that cannot grow past [MaxMemory]. A browser has no other way
// to cap a module than the maximum that it declares, so this writes one in. It also refuses
// the ways around that: several memories, collected objects, and imports other than WASI's functions.
// And it makes sure that the module can be stopped.
func Confine(module []byte) ([]byte, error) {
	if len(module) > MaxModuleSize {
		return nil, fmt.Errorf("its module is over the limit of %d MiB", MaxModuleSize>>20)
	}
	sections, isWasm := bytes.CutPrefix(module, wasmHeader)
	if !isWasm {
		return nil, errors.New("its file is not a WebAssembly module")
	}
	confined := append(make([]byte, 0, len(module)+64), wasmHeader...)
	for r := (&wasmReader{data: sections}); len(r.data) > 0; {
		id, body := r.byte(), r.vector()
		section := &wasmReader{data: body, err: r.err}
		switch id {
		case typeSection:
			section.each(section.checkType)
		case importSection:
			section.each(section.checkImport)
		case tableSection:
			body = section.capped("tables", maxTables, 1, maxTableEntries)
		case memorySection:
			body = section.capped("memories", 1, 0, MaxMemory/pageSize)
		case codeSection:
			body = section.interruptible()
		}
		if section.err != nil {
			return nil, fmt.Errorf("its module %w", section.err)
		}
		confined = append(binary.AppendUvarint(append(confined, id), uint64(len(body))), body...)
	}
	return confined, nil
}

// A wasmReader keeps its first error, and reads zeros from then on.
type wasmReader struct {
	data []byte
	err  error
}

func (r *wasmReader) fail(format string, args ...any) {
	if r.err == nil {
		r.data, r.err = nil, fmt.Errorf(format, args...)
	}
}

func (r *wasmReader) take(count uint64) []byte {
	if count > uint64(len(r.data)) {
		r.fail("is cut short")
		return []byte{0}
	}
	taken := r.data[:count]
	r.data = r.data[count:]
	return taken
}

func (r *wasmReader) byte() byte { return r.take(1)[0] }

func (r *wasmReader) number() uint64 {
	value, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.fail("is cut short")
		return 0
	}
	r.data = r.data[size:]
	return value
}

func (r *wasmReader) vector() []byte { return r.take(r.number()) }

func (r *wasmReader) each(read func()) {
	for count := r.number(); count > 0 && r.err == nil; count-- {
		read()
	}
}

// plainTypes are the numbers, the vector, funcref and externref. Each is one byte.
var plainTypes = []byte{0x7f, 0x7e, 0x7d, 0x7c, 0x7b, 0x70, 0x6f}

func (r *wasmReader) checkPlain(types []byte) {
	if slices.ContainsFunc(types, func(t byte) bool { return !slices.Contains(plainTypes, t) }) {
		r.fail("has types from beyond WebAssembly 2.0")
	}
}

func (r *wasmReader) checkType() {
	if r.byte() != functionType {
		r.fail("has types from beyond WebAssembly 2.0")
	}
	r.checkPlain(r.vector())
	r.checkPlain(r.vector())
}

func (r *wasmReader) checkImport() {
	from, name := r.vector(), r.vector()
	if string(from) != "wasi_snapshot_preview1" || r.byte() != functionKind {
		r.fail("imports %.40q from %.40q, and may import only the functions of WASI preview 1", name, from)
	}
	r.number()
}

// capped rewrites a section of tables or memories, each some bytes of type and then its limits.
func (r *wasmReader) capped(what string, most, typeBytes, ceiling uint64) []byte {
	const unbounded, bounded = 0, 1
	count := r.number()
	if count > most {
		r.fail("has %d %s; the limit is %d", count, what, most)
		return nil
	}
	body := []byte{byte(count)}
	for range count {
		element := r.take(typeBytes)
		r.checkPlain(element)
		form, least, greatest := r.byte(), r.number(), ceiling
		if form == bounded {
			greatest = min(r.number(), ceiling)
		} else if form != unbounded {
			r.fail("has shared or 64-bit %s", what)
		}
		if least > ceiling {
			r.fail("starts with more memory than the limit of %d MiB", MaxMemory>>20)
		}
		body = binary.AppendUvarint(binary.AppendUvarint(append(append(body, element...), bounded), least), greatest)
	}
	return body
}

// Instructions. Those of a prelude have one number as their operand, and cannot branch.
const (
	opBlock, opLoop, opEnd  = 0x02, 0x03, 0x0b
	opLocalSet, opGlobalGet = 0x21, 0x23
	noResult                = 0x40
)

// interruptible rewrites the code section so that each function opens with a loop, if only an empty one.
// wazero looks at the deadline in loops alone, and recursion can run for ever without one.
func (r *wasmReader) interruptible() []byte {
	count := r.number()
	section := binary.AppendUvarint(make([]byte, 0, len(r.data)), count)
	for ; count > 0 && r.err == nil; count-- {
		body := r.vector()
		f := &wasmReader{data: body}
		f.each(func() {
			f.number()
			f.checkPlain(f.take(1))
		})
		code := f.data
		op := f.byte()
		for ; op == opBlock || op == opLocalSet || op == opGlobalGet; op = f.byte() {
			f.number()
		}
		if f.err != nil {
			r.fail("%w", f.err)
		} else if op != opLoop {
			body = slices.Concat(body[:len(body)-len(code)], []byte{opLoop, noResult, opEnd}, code)
		}
		section = append(binary.AppendUvarint(section, uint64(len(body))), body...)
	}
	return section
}
