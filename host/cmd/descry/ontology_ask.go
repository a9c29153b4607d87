package main

import (
	"context"

	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/tools"
)

type ontologyAskCommand struct {
	File    string  `arg:"" help:"A fuzzyDL file with queries. Any other ontology is asked whether it is consistent."`
	Seconds float64 `default:"10" help:"The time that all the queries share."`
	Explain bool    `help:"Show the axioms behind each answer."`
	jsonOption
}

func (*ontologyAskCommand) Help() string {
	return `Example:

    echo '(related a b R 0.5) (instance b C 0.9) (min-instance? a (some R C))' > kb.txt
    descry ontology ask kb.txt --explain`
}

func (c *ontologyAskCommand) Run(ctx context.Context, out *terminal) error {
	answers, err := parseFile(c.File, formats.MaxSize, func(file []byte) ([]tools.Answer, error) {
		return tools.Ask(ctx, tools.AskRequest{Seconds: c.Seconds, Explain: c.Explain}, file)
	})
	if err != nil {
		return err
	}
	for _, answer := range answers {
		if !c.JSON {
			printAnswer(out, answer.Query, answer)
		} else if err := out.printJSON(answer); err != nil {
			return err
		}
	}
	return nil
}

func printAnswer(out *terminal, question string, a tools.Answer) {
	switch {
	case a.Members != nil:
		out.print("%s", question)
		for _, member := range a.Members {
			printAnswer(out, "  "+member.Individual, member)
		}
		return
	case a.Consistent != nil && *a.Consistent:
		out.print("%s  consistent", question)
	case a.Consistent != nil:
		out.print("%s  inconsistent", question)
	case a.Lower == nil:
		out.print("%s  %s", question, a.Unsupported)
	case a.Open != "":
		out.print("%s  from %g to %g (%s)", question, *a.Lower, *a.Upper, a.Open)
	default:
		out.print("%s  %g", question, *a.Lower)
	}
	for _, axiom := range a.Because {
		out.print("    %s", axiom)
	}
}
