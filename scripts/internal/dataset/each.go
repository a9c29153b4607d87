package dataset

import (
	"runtime"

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
