package main

import (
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
