package engine

import (
	"errors"
	"strings"

	"github.com/descry-project/descry/sdk/oquel"
)

// A ComposeRequest gives a query as text, as text with a change to its tree, or as a form.
type ComposeRequest struct {
	Query string       `json:"query"`
	Graft *oquel.Graft `json:"graft"`
	Form  *oquel.Form  `json:"form"`
}

// A ComposeReply is one query in its three shapes. An empty query has no tree and no rows.
type ComposeReply struct {
	Query string        `json:"query"`
	Tree  *oquel.Branch `json:"tree,omitempty"`
	Form  oquel.Form    `json:"form"`
	// Choices holds the words for each of a row's fields.
	Choices map[oquel.Op][]string `json:"choices"`
}

// Compose keeps a query's text, tree and form in step.
func (e *Engine) Compose(request ComposeRequest) (ComposeReply, error) {
	return serve(e, func() (reply ComposeReply, err error) {
		if reply, err = e.compose(request); err != nil {
			// A diagnostic's place is in text that the person never saw.
			return reply, errors.New(err.Error())
		}
		return reply, nil
	})
}

func (e *Engine) compose(request ComposeRequest) (reply ComposeReply, err error) {
	reply = ComposeReply{Query: request.Query, Form: oquel.Form{Join: oquel.And, Rows: []oquel.Row{}}, Choices: map[oquel.Op][]string{}}
	for _, op := range []oquel.Op{oquel.Amount, oquel.Colour, oquel.Texture, oquel.Place, oquel.Relation} {
		reply.Choices[op] = oquel.Choices(op)
	}
	if request.Form != nil {
		reply.Query, err = request.Form.Text(e.queryWords)
	}
	if err != nil || strings.TrimSpace(reply.Query) == "" {
		return reply, err
	}
	query, err := oquel.Compile(reply.Query, e.queryWords)
	if err != nil {
		return reply, err
	}
	if request.Graft != nil {
		text, err := query.Grafted(*request.Graft)
		if err != nil {
			return reply, err
		}
		return e.compose(ComposeRequest{Query: text})
	}
	reply.Tree, reply.Form = new(query.Tree()), query.Form()
	return reply, nil
}
