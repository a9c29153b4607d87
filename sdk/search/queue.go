package search

// A queue is a binary heap of photos. container/heap would allocate for each one.
type queue struct {
	items      []ranked
	worstFirst bool
}

func newQueue(items []ranked, worstFirst bool) *queue {
	q := &queue{items, worstFirst}
	for i := len(items)/2 - 1; i >= 0; i-- {
		q.sink(i)
	}
	return q
}

func (q *queue) before(i, j int) bool { return q.items[i].ahead(q.items[j]) != q.worstFirst }

func (q *queue) push(item ranked) {
	q.items = append(q.items, item)
	for i := len(q.items) - 1; i > 0 && q.before(i, (i-1)/2); i = (i - 1) / 2 {
		q.items[i], q.items[(i-1)/2] = q.items[(i-1)/2], q.items[i]
	}
}

func (q *queue) pop() ranked {
	first, last := q.items[0], len(q.items)-1
	q.items[0], q.items = q.items[last], q.items[:last]
	q.sink(0)
	return first
}

func (q *queue) sink(i int) {
	for child := 2*i + 1; child < len(q.items); i, child = child, 2*child+1 {
		if child+1 < len(q.items) && q.before(child+1, child) {
			child++
		}
		if !q.before(child, i) {
			return
		}
		q.items[i], q.items[child] = q.items[child], q.items[i]
	}
}
