package match

// A Report is all that a person needs to judge the proposed links.
type Report struct {
	Vocabularies []Vocabulary `json:"vocabularies"`
	Tables       []Table      `json:"tables"`
	Graph        *Graph       `json:"graph"`
}

// Report matches every pair of sources, and finds how they overlap.
func (c *Comparison) Report() (Report, error) {
	graph, err := c.Overlap()
	return Report{c.Vocabularies, c.Tables(), graph}, err
}
