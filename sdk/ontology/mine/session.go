package mine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/descry-project/descry/sdk/ontology/mined"
	"github.com/descry-project/descry/sdk/photo"
)

// AddRecords counts a library's photos, given their encoded records.
func (m *Miner) AddRecords(records [][]byte) error {
	for _, encoded := range records {
		var record photo.Record
		if err := record.UnmarshalBinary(encoded); err != nil {
			return err
		}
		// The recognisers seek different names.
		m.Add(string(record.Recogniser), FromRecord(&record))
	}
	return nil
}

// A Session mines a library that is sent to it a page at a time, as the browser does.
type Session struct {
	miner *Miner
	roles *mined.Roles
}

type request struct {
	Records [][]byte
	// Shipped asks about the ontology that comes with Descry.
	Shipped bool
	// Proposals, if any, are all that the axioms should define.
	Proposals []string
}

// Handle answers a request in JSON, as the engine does.
//
//	method  request               reply
//	start
//	add     records
//	report  shipped               Report
//	axioms  shipped, proposals    dl.Ontology
func (s *Session) Handle(method string, text []byte, _ [][]byte) (reply []byte, buffers [][]byte, err error) {
	var r request
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, nil, fmt.Errorf("malformed request: %w", err)
	}
	result, err := s.answer(method, r)
	if err == nil {
		reply, err = json.Marshal(result)
	}
	return reply, nil, err
}

func (s *Session) answer(method string, r request) (any, error) {
	switch {
	case method == "start":
		*s = Session{miner: new(Miner)}
		return struct{}{}, nil
	case s.miner == nil && (method == "add" || !r.Shipped):
		return nil, errors.New("the ontology is no longer in memory: build it again")
	case method == "add":
		s.roles = nil
		return struct{}{}, s.miner.AddRecords(r.Records)
	}
	roles, err := s.rolesFor(r)
	switch {
	case err != nil:
		return nil, err
	case method == "report":
		return Describe(roles), nil
	case method != "axioms":
		return nil, fmt.Errorf("there is no method %.40q", method)
	case r.Proposals == nil:
		return Axioms(roles), nil
	}
	return Definitions(slices.DeleteFunc(Propose(roles), func(p Proposal) bool { return !slices.Contains(r.Proposals, p.ID) })), nil
}

func (s *Session) rolesFor(r request) (*mined.Roles, error) {
	if r.Shipped {
		return mined.Shipped(), nil
	}
	if s.roles == nil {
		o, err := s.miner.Ontology()
		if err != nil {
			return nil, err
		}
		s.roles = o.Roles()
	}
	return s.roles, nil
}
