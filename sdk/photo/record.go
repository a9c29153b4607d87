// Package photo holds what Descry knows about one photo: its regions, their
// mask and graph, the facts of its file, and a person's edits.
//
// Positions and sizes are fractions of the upright photo, with the origin at
// its top left corner.
package photo

// A Recogniser names a way of labelling photos.
type Recogniser string

// The recognisers.
const (
	Classic Recogniser = "classic"
	Deep    Recogniser = "deep"
)

// A Record is what a recogniser said about one photo.
type Record struct {
	Recogniser Recogniser `json:"recogniser"`
	// Model identifies the weights, so that a library can tell a stale record.
	Model string `json:"model"`
	// Width and Height are the photo's size in pixels, as displayed.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Colours is a 4×4 grid of mean sRGB, row by row.
	Colours [16]RGB `json:"colours"`
	Mask    Mask    `json:"mask"`
	// Regions[i] has ID i+1.
	Regions []Region `json:"regions"`
	// Links is the region graph: one entry for each pair that touches.
	Links []Link `json:"links"`
	Faces []Face `json:"faces"`
	// Concepts score the photo as a whole, best first: scenes, places, and the
	// presence of things that regions may also be named for.
	Concepts  []Label   `json:"concepts"`
	Embedding Embedding `json:"embedding,omitempty"`
	// Revisions say why the ontology moved some of the Concepts' scores.
	Revisions []Revision `json:"revisions,omitempty"`
}

// A Region is a set of pixels that show one thing. It need not be connected.
type Region struct {
	ID int `json:"id"`
	// Labels are the region's name, then its rivals, best first. Their scores sum to at
	// most 1, so a wider concept scores the sum of its kinds. An unnamed region has none.
	Labels []Label `json:"labels"`
	// Guesses holds the rival names of a region too doubtful to be named. Search still ranks by them.
	Guesses []Label `json:"guesses,omitempty"`
	// Materials say what the region is made of, whatever it is named: brick, wood, skin.
	Materials []Label `json:"materials,omitempty"`
	// ColourNames holds colours (red) and tones (dark), each with its own degree.
	ColourNames []Label `json:"colourNames,omitempty"`
	Textures    []Label `json:"textures,omitempty"`
	// Taught holds the concepts that a person taught by example. They do not compete with the name.
	Taught []Label `json:"taught,omitempty"`
	// Revisions say why the ontology changed the region's name.
	Revisions []Revision `json:"revisions,omitempty"`
	// Instance is shared by the regions of one countable thing, and is 0 elsewhere.
	Instance int `json:"instance,omitempty"`

	Geometry
	Colour    Colour    `json:"colour"`
	Texture   Texture   `json:"texture"`
	Shading   Shading   `json:"shading"`
	Embedding Embedding `json:"embedding,omitempty"`
}

// Names returns the region's labels, or its guesses where it is unnamed.
func (r *Region) Names() []Label {
	if len(r.Labels) > 0 {
		return r.Labels
	}
	return r.Guesses
}

// A Label is a concept id with a calibrated score from 0 to 1.
type Label struct {
	Concept string  `json:"concept"`
	Score   float32 `json:"score"`
}

// A Revision is a change to a concept's score, by one stage of reasoning.
type Revision struct {
	Stage   string  `json:"stage"`
	Concept string  `json:"concept"`
	Before  float32 `json:"before"`
	After   float32 `json:"after"`
	// Because is a clause in plain words: "blue sky seldom lies below sea".
	Because string `json:"because"`
}

// A Face is found, never identified.
type Face struct {
	Box   Box     `json:"box"`
	Score float32 `json:"score"`
}

// RGB is a colour in sRGB.
type RGB [3]uint8

// Colour describes the spread of a region's pixels in sRGB.
type Colour struct {
	Mean RGB `json:"mean"`
	// Covariance is RR, GG, BB, RG, RB, GB, for channels from 0 to 1.
	Covariance [6]float32 `json:"covariance"`
}

// Texture describes the ridge features in a region.
type Texture struct {
	// Density is the share of pixels that lie on a ridge.
	Density float32 `json:"density"`
	// Orientation is the ridges' main direction, in radians from 0 (horizontal) to π.
	Orientation float32 `json:"orientation"`
	// Coherence is 1 where all ridges are parallel, and 0 where no direction leads.
	Coherence float32 `json:"coherence"`
}

// Shading describes how brightness varies over a region.
type Shading struct {
	// Kind is flat, slope, bowl, dome, ridge, fold or saddle, and empty for a textured region.
	Kind string `json:"kind,omitempty"`
	// Slope is the change in brightness, from 0 to 1, over one standard deviation in x and in y.
	Slope [2]float32 `json:"slope"`
	// Curvature holds the two principal curvatures on that scale, the larger first.
	Curvature [2]float32 `json:"curvature"`
}

// An Embedding is a direction in the deep recogniser's feature space. Classic records have none.
type Embedding []int8

// Facts are what a file says about its photo.
type Facts struct {
	// Taken is the camera's local time, as 2006-01-02T15:04:05.
	Taken     string   `json:"taken,omitempty"`
	Latitude  *float64 `json:"latitude,omitempty"`
	Longitude *float64 `json:"longitude,omitempty"`
	Keywords  []string `json:"keywords,omitempty"`
	Caption   string   `json:"caption,omitempty"`
	Title     string   `json:"title,omitempty"`
}
