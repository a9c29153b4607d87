package analyser

import (
	"context"
	"iter"
	"runtime"
	"sync"
)

// Parallel works on items with every core, and yields the results in the items' order.
// It stops early when the context ends, and returns only when no work is under way.
func Parallel[Item, Result any](ctx context.Context, items []Item, work func(context.Context, Item) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		cores := make(chan struct{}, runtime.GOMAXPROCS(0))
		// The queue is long enough that one slow photo seldom leaves a core idle.
		queue := make(chan chan Result, 16*cap(cores))
		running.Go(func() {
			defer close(queue)
			for _, item := range items {
				result := make(chan Result, 1)
				if !send(ctx, cores, struct{}{}) || !send(ctx, queue, result) {
					return
				}
				running.Go(func() {
					result <- work(ctx, item)
					<-cores
				})
			}
		})
		for pending := range queue {
			if result := <-pending; ctx.Err() != nil || !yield(result) {
				return
			}
		}
	}
}

func send[T any](ctx context.Context, channel chan<- T, value T) bool {
	select {
	case channel <- value:
		return true
	case <-ctx.Done():
		return false
	}
}
