package mine

import (
	"github.com/descry-project/descry/sdk/exchange"
	"github.com/descry-project/descry/sdk/ontology"
	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// vocSpellings are VOC's names that run two words together.
var vocSpellings = map[string]string{"diningtable": "table", "pottedplant": "potted_plant", "tvmonitor": "tv"}

// ConceptOf returns the id for another tool's label: that of the built-in concept, where the label is one of its words.
func ConceptOf(label string) string {
	id := ontology.ID(label)
	if sense, known := ontology.Builtin().Lookup(id); known && !sense.Thesaurus && !sense.Adjective {
		return sense.Concept
	} else if vocSpellings[id] != "" {
		return vocSpellings[id]
	}
	return id
}

// FromSet returns the objects of another tool's photo, but for the difficult and the nameless. Their looks come from its record, which may be nil.
func FromSet(p exchange.Photo, record *photo.Record) Photo {
	converted := Photo{Aspect: float32(p.Width) / float32(max(p.Height, 1))}
	for _, boxed := range p.Objects {
		object := Object{Concept: ConceptOf(boxed.Name), Place: mined.PlaceOf(boxed.Box)}
		if record != nil {
			object.Look = lookIn(record, boxed.Box)
		}
		if object.Concept != "" && !boxed.Difficult {
			converted.Objects = append(converted.Objects, object)
		}
	}
	return converted
}
