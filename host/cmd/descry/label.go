package main

import (
	"github.com/descry-project/descry/sdk/engine"
	"github.com/descry-project/descry/sdk/photo"
)

type labelCommand struct {
	Action string `arg:"" enum:"confirm,reject,relabel,undo" help:"confirm, reject, relabel or undo."`
	Target string `arg:"" name:"photo[#region]" help:"A photo in the library, or some of its regions."`
	Label  string `arg:"" optional:"" help:"Any word, known or new. The default is the region's best label."`
	libraryOption
}

func (*labelCommand) Help() string {
	return `What you say always wins, and survives every later analysis. ` + targetHelp + `

Examples:

    descry label relabel beach.jpg#dog fox
    descry label confirm beach.jpg#3
    descry label reject beach.jpg person
    descry label undo beach.jpg`
}

func (c *labelCommand) Run(out *terminal) error {
	return c.withSession(out, func(s session) error {
		target, err := s.target(c.Target)
		if err != nil {
			return err
		}
		var change engine.Change
		if c.Action == "undo" {
			change, err = s.Undo(engine.PhotoRequest{ID: target.ID})
		} else {
			change, err = s.Label(engine.LabelRequest{Target: target, Verdict: photo.Verdict(c.Action), Concept: c.Label})
		}
		if err != nil {
			return err
		}
		out.note("Saved: %s %s%s.", c.Action, change.Concept, listRegions(target.Regions))
		return s.Sync()
	})
}

type teachCommand struct {
	Concept  string   `arg:"" help:"The new word."`
	Examples []string `arg:"" optional:"" name:"photo#region" help:"Regions that show it. Five or so do well."`
	Not      []string `sep:"none" placeholder:"PHOTO#REGION" help:"A region that does not. Repeat it for more."`
	libraryOption
}

func (*teachCommand) Help() string {
	return `The concept can be searched for at once, and no photo is read again. More examples, and each later ` +
		`'descry label' that confirms or rejects it, improve it. It needs photos indexed by the deep recogniser. ` + targetHelp + `

Example:

    descry teach lighthouse a.jpg#4 b.jpg#0.5,0.3 c.jpg#building --not d.jpg#2`
}

func (c *teachCommand) Run(out *terminal) error {
	return c.withSession(out, func(s session) (err error) {
		request := engine.TeachRequest{Concept: c.Concept}
		if request.Examples, err = s.targets(c.Examples); err != nil {
			return err
		}
		if request.CounterExamples, err = s.targets(c.Not); err != nil {
			return err
		}
		change, err := s.Teach(request)
		if err != nil {
			return err
		}
		out.note("Taught %s from %s.", change.Concept, describeLesson(change.Vocabulary.Lessons[change.Concept]))
		return s.Sync()
	})
}

func describeLesson(lesson engine.Lesson) string {
	return count(len(lesson.Examples), "example") + " and " + count(len(lesson.CounterExamples), "counter-example")
}
