package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/ontology/alignment"
	"github.com/descry-project/descry/sdk/oquel"
)

// Links lists the links between vocabularies that people have accepted or rejected, oldest first.
func (e *Engine) Links() ([]alignment.Link, error) {
	vocabulary, err := e.store.Vocabulary()
	return orEmpty(vocabulary.Links), err
}

// A DecideRequest holds links with their verdicts.
type DecideRequest struct {
	Links []alignment.Link `json:"links"`
}

// Decide keeps each link in place of any other between its terms. One with no verdict is forgotten.
func (e *Engine) Decide(request DecideRequest) (Change, error) {
	latest := map[[2]string]int{}
	for i, link := range request.Links {
		if err := link.Validate(); err != nil {
			return Change{}, err
		}
		latest[link.Pair()] = i
	}
	return serve(e, func() (Change, error) {
		return e.reword("", func(v *Vocabulary) error {
			links := slices.DeleteFunc(slices.Clone(v.Links), func(l alignment.Link) bool {
				_, replaced := latest[l.Pair()]
				return replaced
			})
			for i, link := range request.Links {
				if link.Verdict != "" && latest[link.Pair()] == i {
					links = append(links, link)
				}
			}
			if len(links) > alignment.MaxLinks {
				return fmt.Errorf("a library keeps at most %d links", alignment.MaxLinks)
			}
			v.Version, v.Links = vocabularyVersion, links
			return nil
		})
	})
}

// An InstancesRequest asks for the photos with some ids, and their records. With no ids, it asks for a page of the library, without records.
type InstancesRequest = ListRequest

// An Instance is what matching needs of a photo. Its record has taught concepts and edits applied.
type Instance struct {
	ID       string   `json:"id"`
	Path     string   `json:"path"`
	Keywords []string `json:"keywords,omitempty"`
	Record   []byte   `json:"record,omitempty"`
}

// An InstancesReply leaves out the photos that are gone or damaged. Total is the size of the library.
type InstancesReply struct {
	Photos []Instance `json:"photos"`
	Total  int        `json:"total"`
}

// Instances returns photos to populate a vocabulary with.
func (e *Engine) Instances(request InstancesRequest) (InstancesReply, error) {
	if min(request.Offset, request.Limit) < 0 || max(request.Limit, len(request.IDs)) > MaxPage {
		return InstancesReply{}, fmt.Errorf("ask for 0 to %d photos at a time", MaxPage)
	}
	return serve(e, func() (InstancesReply, error) {
		ids, total, err := e.store.Page(request.Offset, request.Limit)
		if len(request.IDs) > 0 {
			ids = request.IDs
		}
		reply := InstancesReply{[]Instance{}, total}
		for i := 0; i < len(ids) && err == nil; i++ {
			var instance Instance
			if instance, err = e.instance(ids[i], len(request.IDs) > 0); err == nil {
				reply.Photos = append(reply.Photos, instance)
			} else if errors.Is(err, ErrNoPhoto) || unreadable(err) {
				err = nil
			}
		}
		return reply, err
	})
}

func (e *Engine) instance(id string, withRecord bool) (Instance, error) {
	if !withRecord {
		stored, err := e.store.Photo(id)
		return Instance{id, stored.name(), stored.Facts.Keywords, nil}, err
	}
	stored, record, err := e.load(id)
	if err != nil {
		return Instance{}, err
	}
	encoded, err := record.MarshalBinary()
	return Instance{id, stored.name(), stored.Facts.Keywords, encoded}, err
}

// bridges leads from each word to those whose photos it should find: a wider word finds a narrower, but not the reverse.
func (v Vocabulary) bridges() (bridges []oquel.Bridge) {
	for _, l := range v.Links {
		if l.Verdict != alignment.Accepted || l.Validate() != nil {
			continue
		}
		if l.Relation == alignment.Same || l.Relation == alignment.Broader {
			bridges = append(bridges, oquel.Bridge{Word: l.From.Name, Other: l.To.Name, Source: l.To.Source})
		}
		if l.Relation == alignment.Same || l.Relation == alignment.Narrower {
			bridges = append(bridges, oquel.Bridge{Word: l.To.Name, Other: l.From.Name, Source: l.From.Source})
		}
	}
	return bridges
}
