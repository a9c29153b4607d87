package smt

import "slices"

// learn resolves a false clause back to its first unique implication point, and jumps to where that asserts.
func (s *Solver) learn(conflict []Lit) {
	level := 0
	for _, l := range conflict {
		level = max(level, s.propositions[l.variable()].level)
	}
	if level == 0 {
		s.refuted = true
		return
	}
	s.backtrack(level)
	learnt, open, at := []Lit{0}, 0, len(s.trail)
	for {
		for _, l := range conflict {
			p := &s.propositions[l.variable()]
			if p.seen || p.level == 0 {
				continue
			}
			p.seen = true
			s.order.bump(l.variable())
			if p.level == level {
				open++
			} else {
				learnt = append(learnt, l)
			}
		}
		for at--; !s.propositions[s.trail[at].variable()].seen; {
			at--
		}
		p := &s.propositions[s.trail[at].variable()]
		p.seen = false
		if open--; open == 0 {
			break
		}
		conflict = p.reason.lits[1:]
	}
	learnt[0] = s.trail[at].Not()
	s.order.decay()
	s.keep(s.shorten(learnt))
}

// shorten drops the literals that the others imply, and clears their marks.
func (s *Solver) shorten(learnt []Lit) []Lit {
	outside := func(l Lit) bool { p := &s.propositions[l.variable()]; return !p.seen && p.level > 0 }
	kept := []Lit{learnt[0]}
	for _, l := range learnt[1:] {
		if reason := s.propositions[l.variable()].reason; reason == nil || slices.ContainsFunc(reason.lits[1:], outside) {
			kept = append(kept, l)
		}
	}
	for _, l := range learnt {
		s.propositions[l.variable()].seen = false
	}
	return kept
}

func (s *Solver) keep(lits []Lit) {
	if len(lits) == 1 {
		s.backtrack(0)
		s.assign(lits[0], nil)
		return
	}
	level := func(l Lit) int { return s.propositions[l.variable()].level }
	slices.SortFunc(lits[1:], func(a, b Lit) int { return level(b) - level(a) })
	c := &clause{lits: lits}
	for i := 1; i < len(lits); i++ {
		if level(lits[i]) != level(lits[i-1]) {
			c.glue++
		}
	}
	s.backtrack(level(lits[1]))
	s.watch(c)
	s.learnt = append(s.learnt, c)
	s.assign(lits[0], c)
}

// forget drops the worse half of the learnt clauses, once there are many.
func (s *Solver) forget() {
	if len(s.learnt) < s.learntLimit {
		return
	}
	slices.SortStableFunc(s.learnt, func(a, b *clause) int { return a.glue - b.glue })
	for _, c := range s.learnt[len(s.learnt)/2:] {
		c.deleted = true
	}
	s.learnt = slices.Clone(s.learnt[:len(s.learnt)/2])
	s.learntLimit += s.learntLimit / 10
}

// blame returns an assumption that was found false, with those that made it so.
func (s *Solver) blame(failed Lit) []Lit {
	core := []Lit{failed}
	mark := func(l Lit) { p := &s.propositions[l.variable()]; p.seen = p.level > 0 }
	mark(failed)
	for _, l := range slices.Backward(s.trail) {
		p := &s.propositions[l.variable()]
		if p.level == 0 {
			break
		}
		if !p.seen {
			continue
		}
		if p.seen = false; p.reason == nil {
			core = append(core, l)
			continue
		}
		for _, cause := range p.reason.lits[1:] {
			mark(cause)
		}
	}
	return core
}
