package mine

import (
	"cmp"
	"slices"

	"github.com/descry-project/descry/sdk/ontology/mined"
)

// A Report is an ontology as people browse it.
type Report struct {
	Photos int `json:"photos"`
	// Concepts are in the order of [mined.Ontology.Nodes].
	Concepts []Concept `json:"concepts"`
	// Annotations are the commonest sets of concepts.
	Annotations []Annotation `json:"annotations"`
	Proposals   []Proposal   `json:"proposals"`
}

// A Concept is a node of the hierarchy. Only a leaf has more than its id and parent.
type Concept struct {
	ID        string  `json:"id"`
	Parent    string  `json:"parent,omitempty"`
	Photos    int     `json:"photos,omitempty"`
	Frequency float64 `json:"frequency,omitempty"`
	Alone     float64 `json:"alone,omitempty"`
	// Companions are those that share a photo with it, the most photos first.
	Companions []Companion `json:"companions,omitempty"`
}

// A Companion holds the roles from one concept to another.
type Companion struct {
	ID     string  `json:"id"`
	Photos int     `json:"photos"`
	With   float64 `json:"with"`
	// Spatial is above, below, left of, right of, aligned with, close to and far from.
	Spatial [mined.RelationCount]float64 `json:"spatial"`
}

// An Annotation is a set of concepts, and how many photos have just those.
type Annotation struct {
	Concepts []string `json:"concepts"`
	Photos   int      `json:"photos"`
}

// Describe works out every role's degree.
func Describe(r *mined.Roles) Report {
	const mostAnnotations = 20
	report := Report{Photos: r.Photos, Annotations: []Annotation{}, Proposals: Propose(r)}
	for c, node := range r.Nodes {
		concept := Concept{ID: node.ID}
		if node.Parent >= 0 {
			concept.Parent = r.Nodes[node.Parent].ID
		}
		if c < r.Leaves {
			concept.Photos, concept.Companions = r.Together(c, c), companions(r, c)
			concept.Frequency, concept.Alone = rounded(r.Frequency(c)), rounded(r.Alone(c))
		}
		report.Concepts = append(report.Concepts, concept)
	}
	for _, source := range r.Sources {
		for _, annotation := range source.Annotations[:min(len(source.Annotations), mostAnnotations)] {
			var ids []string
			for _, c := range annotation.Concepts {
				ids = append(ids, r.Nodes[c].ID)
			}
			if ids != nil {
				report.Annotations = append(report.Annotations, Annotation{ids, annotation.Photos})
			}
		}
	}
	slices.SortStableFunc(report.Annotations, func(a, b Annotation) int { return b.Photos - a.Photos })
	return report
}

func companions(r *mined.Roles, c int) (found []Companion) {
	for other := range r.Leaves {
		if photos := r.Together(c, other); other != c && photos > 0 {
			companion := Companion{ID: r.Nodes[other].ID, Photos: photos, With: rounded(r.With(c, other))}
			for relation := range mined.RelationCount {
				companion.Spatial[relation] = rounded(r.Spatial(relation, c, other))
			}
			found = append(found, companion)
		}
	}
	slices.SortStableFunc(found, func(a, b Companion) int { return cmp.Compare(b.Photos, a.Photos) })
	return found
}
