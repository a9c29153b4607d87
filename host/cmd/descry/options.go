package main

import (
	"errors"

	"github.com/descry-project/descry/host/analyser"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

type jsonOption struct {
	JSON bool `help:"Print one JSON object a line."`
}

type recogniserOption struct {
	Recogniser *photo.Recogniser `enum:"classic,deep" placeholder:"classic|deep" help:"The default is deep, where it is installed."`
}

func (o recogniserOption) analyser(notice func(string)) (*analyser.Analyser, error) {
	if o.Recogniser == nil {
		return analyser.New("", notice)
	}
	return analyser.New(*o.Recogniser, notice)
}

type libraryOption struct {
	Library string `env:"DESCRY_LIBRARY" placeholder:"L" help:"The library's file, or its folder. The default is your own."`
}

// A session is an open library with its engine.
type session struct {
	library *library.Library
	*engine.Engine
}

// withSession runs a job on a library that exists.
func (o libraryOption) withSession(out *terminal, job func(session) error) error {
	opened, err := library.Open(o.Library)
	if err != nil {
		return err
	}
	s := session{opened, opened.Engine()}
	return errors.Join(job(s), s.close(out))
}

// worthSaving is the number of photos that take about as long to index again as a large index takes to save.
const worthSaving = 32

func (s session) close(out *terminal) error {
	if s.Unsaved() >= worthSaving {
		if err := s.library.SaveIndex(s.Engine); err != nil {
			out.note("The search index was not saved, so the next search will be slower: %v", err)
		}
	}
	return s.library.Close()
}
