package evaluation

import (
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/search"
)

// A Trial runs queries on one library.
type Trial struct {
	Engine *engine.Engine
	Names  Names
	Settings
}

// Run measures one query. The reply holds the notes and warnings that must be shown.
func (t Trial) Run(q Query) (Figures, engine.SearchReply, error) {
	request := engine.SearchRequest{Query: q.Text, Sketch: q.Sketch, MinScore: new(float32(0))}
	answers, err := t.answers(q)
	if err != nil {
		return Figures{}, engine.SearchReply{}, err
	}
	for i, name := range slices.Concat(q.Like, q.Unlike) {
		example := search.Example{Weight: 1}
		if example.ID, err = t.Names.find(name); err != nil {
			return Figures{}, engine.SearchReply{}, err
		}
		if i >= len(q.Like) {
			example.Weight = -1
		}
		// Finding the example itself is no achievement.
		request.Examples, answers[example.ID] = append(request.Examples, example), unsure
	}
	reply, err := t.Engine.Search(request)
	if err != nil {
		return Figures{}, reply, err
	}
	return t.Measure(rank(reply.Hits, answers, t.Names.Photos)), reply, nil
}

func (t Trial) answers(q Query) (map[string]Answer, error) {
	answers := map[string]Answer{}
	for answer, names := range [][]string{Relevant: q.Relevant, Decoy: q.Decoys, unsure: q.Unsure} {
		for _, name := range names {
			id, err := t.Names.find(name)
			if err != nil {
				return nil, err
			}
			if earlier, listed := answers[id]; listed && earlier != Answer(answer) {
				return nil, fmt.Errorf("%.200q, or a copy of it, is in more than one of relevant, unsure and decoys", name)
			}
			answers[id] = Answer(answer)
		}
	}
	return answers, nil
}

// rank scores every photo that counts. Those that were not found score 0.
func rank(hits []search.Hit, answers map[string]Answer, photos int) []Result {
	var results []Result
	for _, hit := range hits {
		results = append(results, Result{hit.Score, answers[hit.ID]})
		delete(answers, hit.ID)
	}
	for _, answer := range answers {
		results = append(results, Result{0, answer})
	}
	results = append(results, make([]Result, max(photos-len(results), 0))...)
	return slices.DeleteFunc(results, func(r Result) bool { return r.Answer == unsure })
}
