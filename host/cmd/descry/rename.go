package main

import "github.com/descry-project/descry/sdk/engine"

type renameCommand struct {
	From string `arg:"" help:"A label, or a word that you taught or defined."`
	To   string `arg:"" help:"Its new name. If that is a label already, the two become one."`
	libraryOption
}

func (*renameCommand) Help() string {
	return `A label that the recogniser gives can be merged into another that Descry knows. That holds for photos added later too, ` +
		`until 'descry forget' withdraws it.

Examples:

    descry rename lighthuose lighthouse
    descry rename bush tree`
}

func (c *renameCommand) Run(out *terminal) error {
	return c.withSession(out, func(s session) error {
		change, err := s.Rename(engine.RenameRequest{From: c.From, To: c.To})
		if err != nil {
			return err
		}
		out.note("Renamed %s to %s.", c.From, change.Concept)
		return s.Sync()
	})
}
