// Package batch is the plumbing of commands that run through a data set and stop at the first error.
package batch

import (
	"encoding/json"
	"log"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Map applies work to every item, on all cores, and keeps the order.
func Map[T, R any](items []T, work func(i int, item T) R) []R {
	results := make([]R, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for i, item := range items {
		group.Go(func() error {
			results[i] = work(i, item)
			return nil
		})
	}
	_ = group.Wait()
	return results
}

// Where returns the items that keep accepts.
func Where[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Distinct returns the words in order, each once.
func Distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

// Check ends the command if there is an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must returns the value, or ends the command.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// ReadJSON decodes a file, or ends the command.
func ReadJSON[T any](path string) (value T) {
	Check(json.Unmarshal(Must(os.ReadFile(path)), &value))
	return value
}
