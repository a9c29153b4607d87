package photo

// An Origin says what a label rests on. A label without a [Mention] rests on the pixels alone.
type Origin string

// The origins of a mention.
const (
	FromText Origin = "text"
	FromBoth Origin = "both"
)

// A Mention is what the text about a photo did to one of its labels.
type Mention struct {
	Concept string `json:"concept"`
	// Region is 0 for the photo as a whole.
	Region int `json:"region,omitempty"`
	// Word is the text's narrower word for the concept: cathedral, for a building.
	Word   string `json:"word,omitempty"`
	Origin Origin `json:"origin"`
	// Pixels is the score before the text was weighed, and Score the one after.
	Pixels float32 `json:"pixels"`
	Score  float32 `json:"score"`
	// Replaces is the name that the recogniser gave the region, if that was another.
	Replaces string `json:"replaces,omitempty"`
	// Passage is the index of the passage that says so.
	Passage int `json:"passage"`
}
