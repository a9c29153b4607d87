package engine

import (
	"slices"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/photo"
)

// passages returns all that is written about a photo, in its own file and in others.
func (p Photo) passages() (own []pagetext.Passage) {
	if p.Facts.Caption != "" {
		own = append(own, pagetext.Passage{Source: pagetext.Caption, Text: p.Facts.Caption})
	}
	if p.Facts.Title != "" {
		own = append(own, pagetext.Passage{Source: pagetext.Title, Text: p.Facts.Title})
	}
	return append(own, p.Text...)
}

func (e *Engine) applyText(stored Photo, record *photo.Record) []photo.Mention {
	passages := stored.passages()
	if len(passages) == 0 {
		return nil
	}
	recognised := slices.Concat(annotate.Concepts(record.Recogniser), e.plugins.Detected())
	return pagetext.Fuse(record, passages, pagetext.Lattice{Ontology: e.plugins.Ontology(), Recognised: recognised})
}

// mergeMentions follows the labels that a person has renamed throughout the library.
func (v Vocabulary) mergeMentions(mentions []photo.Mention) {
	for i := range mentions {
		for _, merge := range v.Merges {
			if mentions[i].Concept == merge.From {
				mentions[i].Concept = merge.Into
			}
		}
	}
}
