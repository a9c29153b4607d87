package main

import (
	"fmt"
	"strings"

	"github.com/descry-project/descry/sdk/bayes"
	"github.com/descry-project/descry/sdk/bayes/bif"
)

type bayesCommand struct {
	File     string   `arg:"" help:"A network in BIF or XMLBIF."`
	Variable string   `arg:"" help:"The variable to ask about."`
	Given    []string `sep:"none" placeholder:"NAME=STATE" help:"A variable whose state is known. Repeat it for each."`
	jsonOption
}

func (*bayesCommand) Help() string {
	return `Example:

    descry bayes weather.bif rain --given grass=wet --given sprinkler=off`
}

func (c *bayesCommand) Run(out *terminal) error {
	evidence, err := parseEvidence(c.Given)
	if err != nil {
		return err
	}
	network, err := readNetwork(c.File)
	if err != nil {
		return err
	}
	states, err := network.States(c.Variable)
	if err != nil {
		return err
	}
	posterior, err := network.Posterior(c.Variable, evidence)
	if err != nil {
		return err
	}
	if !c.JSON {
		for i, state := range states {
			out.print("%.6f  %s", posterior[i], state)
		}
		return nil
	}
	byState := map[string]float64{}
	for i, state := range states {
		byState[state] = posterior[i]
	}
	return out.printJSON(byState)
}

func parseEvidence(given []string) (bayes.Evidence, error) {
	states, evidence := map[string]string{}, bayes.Evidence{}
	for _, finding := range given {
		// A state may hold "=" itself, as ">=7.5" does.
		name, state, found := strings.Cut(finding, "=")
		if !found {
			return nil, fmt.Errorf("--given takes NAME=STATE, not %q", finding)
		}
		name, state = strings.TrimSpace(name), strings.TrimSpace(state)
		if earlier, repeated := states[name]; repeated && earlier != state {
			return nil, fmt.Errorf("%s is given as both %q and %q", name, earlier, state)
		}
		states[name], evidence[name] = state, bayes.Is(state)
	}
	return evidence, nil
}

func readNetwork(path string) (*bayes.Network, error) {
	return parseFile(path, bif.MaxSize, bif.Read)
}
