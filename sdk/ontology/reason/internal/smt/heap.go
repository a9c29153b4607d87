package smt

// A heap gives first the proposition that has been in most conflicts of late, and else the oldest.
type heap struct {
	queue []int32
	// position is -1 for a proposition that is not queued.
	position []int32
	activity []float64
	step     float64
}

func (h *heap) grow() {
	h.position, h.activity = append(h.position, -1), append(h.activity, 0)
	h.push(int32(len(h.position) - 1))
}

func (h *heap) before(i, j int32) bool {
	a, b := h.queue[i], h.queue[j]
	return h.activity[a] > h.activity[b] || h.activity[a] == h.activity[b] && a < b
}

func (h *heap) swap(i, j int32) {
	h.queue[i], h.queue[j] = h.queue[j], h.queue[i]
	h.position[h.queue[i]], h.position[h.queue[j]] = i, j
}

func (h *heap) rise(i int32) {
	for ; i > 0 && h.before(i, (i-1)/2); i = (i - 1) / 2 {
		h.swap(i, (i-1)/2)
	}
}

func (h *heap) push(v int32) {
	if h.position[v] < 0 {
		h.position[v], h.queue = int32(len(h.queue)), append(h.queue, v)
		h.rise(h.position[v])
	}
}

func (h *heap) pop() int32 {
	v, n := h.queue[0], int32(len(h.queue)-1)
	h.swap(0, n)
	h.queue, h.position[v] = h.queue[:n], -1
	for i, child := int32(0), int32(1); child < n; i, child = child, 2*child+1 {
		if child+1 < n && h.before(child+1, child) {
			child++
		}
		if !h.before(child, i) {
			break
		}
		h.swap(i, child)
	}
	return v
}

func (h *heap) bump(v int32) {
	h.activity[v] += h.step
	h.rise(h.position[v])
}

func (h *heap) decay() {
	if h.step /= 0.95; h.step > 1e100 {
		for v := range h.activity {
			h.activity[v] /= 1e100
		}
		h.step /= 1e100
	}
}
