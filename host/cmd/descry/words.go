package main

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/descry-project/descry/sdk/engine"
)

type defineCommand struct {
	Word  string   `arg:"" help:"The new word or phrase."`
	Query []string `arg:"" help:"What it stands for."`
	libraryOption
}

func (*defineCommand) Help() string {
	return `Example:

    descry define seascape "sky above water, no people"`
}

func (c *defineCommand) Run(out *terminal) error {
	return c.withSession(out, func(s session) error {
		query := strings.Join(c.Query, " ")
		change, err := s.Define(engine.Macro{Word: c.Word, Query: query})
		if err != nil {
			return out.diagnose(query, err)
		}
		out.note("Defined %s.", change.Concept)
		return nil
	})
}

type forgetCommand struct {
	Word string `arg:"" help:"A word that you defined or taught, or a label that you merged into another."`
	libraryOption
}

func (c *forgetCommand) Run(out *terminal) error {
	return c.withSession(out, func(s session) error {
		change, err := s.Forget(engine.ForgetRequest{Word: c.Word})
		if err != nil {
			return err
		}
		out.note("Forgot %s.", change.Concept)
		return s.Sync()
	})
}

type wordsCommand struct {
	libraryOption
	jsonOption
}

func (c *wordsCommand) Run(out *terminal) error {
	return c.withSession(out, func(s session) error {
		counts, err := s.Concepts()
		vocabulary, vocabularyErr := s.Vocabulary()
		if err := errors.Join(err, vocabularyErr); err != nil {
			return err
		}
		line := func(value any, format string, args ...any) {
			if c.JSON {
				err = errors.Join(err, out.printJSON(value))
			} else {
				out.print(format, args...)
			}
		}
		for _, concept := range counts {
			line(concept, "%7d  %s", concept.Photos, concept.Name)
		}
		for _, macro := range vocabulary.Macros {
			line(macro, "defined  %s = %s", macro.Word, macro.Query)
		}
		for _, merge := range vocabulary.Merges {
			line(merge, " merged  %s into %s", merge.From, merge.Into)
		}
		for _, concept := range slices.Sorted(maps.Keys(vocabulary.Lessons)) {
			lesson := vocabulary.Lessons[concept]
			line(map[string]any{"word": concept, "examples": len(lesson.Examples), "counterExamples": len(lesson.CounterExamples)},
				" taught  %s, from %s", concept, describeLesson(lesson))
		}
		return err
	})
}
