package mined

import "math"

// Roles gives the degree of each role, from 0 to 1. It is safe for concurrent use.
type Roles struct {
	*Ontology
	// Photos is how many were mined.
	Photos  int
	tallies []tally
	// spatial and upper have a row and a column for each leaf.
	spatial [][RelationCount]int32
	upper   []float32
}

// A tally is one source's counts. The diagonal of together counts each concept's photos.
type tally struct {
	// sparse counts the photos with at most two concepts.
	photos, sparse  int
	sought          []bool
	together, alone []int
}

// Roles counts the annotations. Its tables grow with the square of the leaves.
func (o *Ontology) Roles() *Roles {
	n := o.Leaves
	r := &Roles{Ontology: o, spatial: make([][RelationCount]int32, n*n)}
	for _, source := range o.Sources {
		t := tally{sought: make([]bool, n), together: make([]int, n*n), alone: make([]int, n)}
		for _, c := range source.Sought {
			t.sought[c] = true
		}
		for _, annotation := range source.Annotations {
			t.photos += annotation.Photos
			for _, a := range annotation.Concepts {
				for _, b := range annotation.Concepts {
					t.together[a*n+b] += annotation.Photos
				}
			}
			if len(annotation.Concepts) <= 2 {
				t.sparse += annotation.Photos
			}
			if len(annotation.Concepts) == 1 {
				t.alone[annotation.Concepts[0]] += annotation.Photos
			}
		}
		r.tallies, r.Photos = append(r.tallies, t), r.Photos+t.photos
	}
	for _, arrangement := range o.Arrangements {
		a, b := arrangement.Concepts[0], arrangement.Concepts[1]
		for relation, photos := range arrangement.Photos {
			r.spatial[a*n+b][relation], r.spatial[b*n+a][Relation(relation).Inverse()] = int32(photos), int32(photos)
		}
	}
	r.upper = r.smoothUpper()
	return r
}

// counts returns how many photos were searched for both concepts, and how many of those have a, b and both.
func (r *Roles) counts(a, b int) (photos, withA, withB, both float64) {
	n := r.Leaves
	for i := range r.tallies {
		if t := &r.tallies[i]; t.sought[a] && t.sought[b] {
			photos, both = photos+float64(t.photos), both+float64(t.together[a*n+b])
			withA, withB = withA+float64(t.together[a*n+a]), withB+float64(t.together[b*n+b])
		}
	}
	return photos, withA, withB, both
}

// Together is the number of photos with both concepts. Together(c, c) is the number with c.
func (r *Roles) Together(a, b int) int {
	_, _, _, both := r.counts(a, b)
	return int(both)
}

// Frequency is the share of photos that have a concept (equation 5).
func (r *Roles) Frequency(c int) float64 {
	photos, with, _, _ := r.counts(c, c)
	return with / max(photos, 1)
}

// Alone is the share of a concept's photos that have no other.
func (r *Roles) Alone(c int) float64 {
	alone := 0
	for _, t := range r.tallies {
		alone += t.alone[c]
	}
	return float64(alone) / float64(max(r.Together(c, c), 1))
}

// With is the normalised pointwise mutual information of two concepts, or 0 where that is negative
// (equation 7). A concept that is in every photo tells nothing of another, so it too gives 0.
func (r *Roles) With(a, b int) float64 {
	photos, withA, withB, both := r.counts(a, b)
	if a == b {
		return 1
	} else if both == 0 || max(withA, withB) == photos {
		return 0
	}
	return min(max(math.Log(photos*both/withA/withB)/math.Log(photos/max(withA, withB)), 0), 1)
}

// Spatial is the share of the photos with both concepts in which some a stands in the relation to some b (equations 9 and 14).
func (r *Roles) Spatial(relation Relation, a, b int) float64 {
	return float64(r.spatial[a*r.Leaves+b][relation]) / float64(max(r.Together(a, b), 1))
}

// Upper is the chance that a is the upper one, where one of a and b lies over the other.
// A pair that was seldom seen is judged by how each of the two lies to everything else.
func (r *Roles) Upper(a, b int) float32 { return r.upper[a*r.Leaves+b] }

func (r *Roles) smoothUpper() []float32 {
	const priorPhotos = 4
	n := r.Leaves
	odds, upper := make([]float32, n), make([]float32, n*n)
	for a := range n {
		above, below := float32(priorPhotos), float32(priorPhotos)
		for _, seen := range r.spatial[a*n:][:n] {
			above, below = above+float32(seen[Above]), below+float32(seen[Below])
		}
		odds[a] = above / below
	}
	for i, seen := range r.spatial {
		prior := odds[i/n] / (odds[i/n] + odds[i%n])
		upper[i] = (float32(seen[Above]) + priorPhotos*prior) / (float32(seen[Above]+seen[Below]) + priorPhotos)
	}
	return upper
}

// AnnotatedBy is the degree to which a photo of a source has just this annotation (equation 8). Where most
// of the source's photos have one or two concepts, longer annotations are favoured (equation 21).
func (r *Roles) AnnotatedBy(source int, annotation Annotation) float64 {
	t := &r.tallies[source]
	degree := float64(annotation.Photos) / float64(t.photos)
	if 2*t.sparse > t.photos {
		degree *= math.Exp(float64(len(annotation.Concepts)))
	}
	return min(degree, 1)
}
