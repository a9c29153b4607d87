package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/annotate"
	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/photo"
)

// A PhotoRequest names one photo.
type PhotoRequest struct {
	ID string `json:"id"`
}

// A View is one photo as people see it. In JSON, the fields of its facts and record stand beside its own.
type View struct {
	ID   string `json:"id,omitempty"`
	Path string `json:"path"`
	photo.Facts
	*photo.Record
	Description string `json:"description"`
	// Edits lists what people have said of the photo, oldest first, without the pixels.
	Edits []EditSummary `json:"edits,omitempty"`
	// Passages are what is written about the photo, and Mentions the labels that rest on them.
	Passages []pagetext.Passage `json:"passages,omitempty"`
	Mentions []photo.Mention    `json:"mentions,omitempty"`
}

// An EditSummary is an edit, with the regions that now lie in its area. It has none for the whole photo.
type EditSummary struct {
	Verdict photo.Verdict `json:"verdict"`
	Concept string        `json:"concept,omitempty"`
	Regions []int         `json:"regions,omitempty"`
}

// NewView presents a record that is in no library.
func NewView(path string, facts photo.Facts, record *photo.Record) View {
	shown := *record
	shown.Embedding, shown.Regions = nil, slices.Clone(record.Regions)
	for i := range shown.Regions {
		region := &shown.Regions[i]
		region.Embedding, region.Labels = nil, orEmpty(region.Labels)
	}
	shown.Links, shown.Faces, shown.Concepts = orEmpty(shown.Links), orEmpty(shown.Faces), orEmpty(shown.Concepts)
	return View{Path: path, Facts: facts, Record: &shown, Description: annotate.Describe(record)}
}

// orEmpty makes a list [] in JSON, and never null.
func orEmpty[S ~[]E, E any](list S) S {
	if list == nil {
		return S{}
	}
	return list
}

// View returns a photo of the library, with taught concepts and edits applied.
func (e *Engine) View(request PhotoRequest) (View, error) {
	return serve(e, func() (View, error) { return e.view(request.ID) })
}

func (e *Engine) view(id string) (View, error) {
	stored, record, err := e.load(id)
	if err != nil {
		return View{}, err
	}
	view := NewView(stored.name(), stored.Facts, record)
	view.ID, view.Passages, view.Mentions = id, stored.passages(), stored.mentions
	for _, edit := range stored.Edits {
		summary := EditSummary{Verdict: edit.Verdict, Concept: edit.Concept}
		if edit.Area != nil {
			summary.Regions = regionsIn(record, edit.Area, 0.5)
		}
		view.Edits = append(view.Edits, summary)
	}
	return view, nil
}

// MaxPage is the most photos that one [ListRequest] may ask for.
const MaxPage = 1000

// A ListRequest asks for the photos with some ids or, with none, for a page of the library in path order.
type ListRequest struct {
	IDs    []string `json:"ids"`
	Offset int      `json:"offset"`
	Limit  int      `json:"limit"`
}

// A ListReply holds the photos asked for, and the size of the library.
type ListReply struct {
	Photos []Summary `json:"photos"`
	Total  int       `json:"total"`
}

// A Summary is what a grid shows of a photo.
type Summary struct {
	ID      string        `json:"id"`
	Path    string        `json:"path"`
	Width   int           `json:"width"`
	Height  int           `json:"height"`
	Taken   string        `json:"taken,omitempty"`
	Colours [16]photo.RGB `json:"colours"`
	// Names are the regions' best labels, by the area that they fill.
	Names []string `json:"names"`
	Model string   `json:"model"`
}

// List summarises photos. It leaves out those that are gone or damaged.
func (e *Engine) List(request ListRequest) (ListReply, error) {
	if min(request.Offset, request.Limit) < 0 || max(request.Limit, len(request.IDs)) > MaxPage {
		return ListReply{}, fmt.Errorf("ask for 0 to %d photos at a time", MaxPage)
	}
	return serve(e, func() (ListReply, error) {
		ids, total, err := e.store.Page(request.Offset, request.Limit)
		if err != nil {
			return ListReply{}, err
		}
		if len(request.IDs) > 0 {
			ids = request.IDs
		}
		reply := ListReply{Photos: []Summary{}, Total: total}
		for _, id := range ids {
			stored, record, err := e.load(id)
			if errors.Is(err, ErrNoPhoto) || unreadable(err) {
				continue
			} else if err != nil {
				return ListReply{}, err
			}
			reply.Photos = append(reply.Photos, Summary{
				id, stored.name(), record.Width, record.Height, stored.Facts.Taken, record.Colours, namesByArea(record), record.Model,
			})
		}
		return reply, nil
	})
}

func namesByArea(record *photo.Record) []string {
	names, areas := []string{}, map[string]float32{}
	for _, region := range record.Regions {
		if len(region.Labels) > 0 {
			name := region.Labels[0].Concept
			if _, seen := areas[name]; !seen {
				names = append(names, name)
			}
			areas[name] += region.Area
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(areas[b], areas[a]) })
	return names
}
