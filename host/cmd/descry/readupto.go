package main

import (
	"fmt"
	"io"
	"os"
)

// readUpTo reads the start of a file, so that a huge one can be refused without being read.
func readUpTo(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// parseFile gives parse one byte past its limit, so that it can refuse a longer file, and names the file in its error.
func parseFile[T any](path string, limit int64, parse func([]byte) (T, error)) (parsed T, err error) {
	contents, err := readUpTo(path, limit+1)
	if err != nil {
		return parsed, err
	}
	if parsed, err = parse(contents); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return parsed, err
}
