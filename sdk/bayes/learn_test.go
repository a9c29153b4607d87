package bayes_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/bayes"
)

func binary(number int, parents string, firstState ...float64) bayes.Variable {
	v := bayes.Variable{Name: strconv.Itoa(number), States: digits[:2], Parents: strings.Fields(parents)}
	for _, p := range firstState {
		v.Table = append(v.Table, p, 1-p)
	}
	return v
}

// collider has the arcs 0→2, 1→2 and 2→3, all of whose directions data can show, and a stray variable.
var collider = []bayes.Variable{binary(0, "", 0.3), binary(1, "", 0.6), binary(2, "0 1", 0.95, 0.7, 0.5, 0.05), binary(3, "2", 0.85, 0.2), binary(4, "", 0.5)}

// observe draws cases in which each variable is seen, missed, or seen by a detector that is right 9 times in 10.
func observe(variables []bayes.Variable, count int, missed, blurred float64) []bayes.Evidence {
	random := rand.New(rand.NewPCG(3, 4))
	cases := make([]bayes.Evidence, count)
	for i := range cases {
		var drawn []int
		left := random.Float64()
		enumerate(variables, nil, 1, func(states []int, probability float64) {
			if left >= 0 {
				drawn, left = slices.Clone(states), left-probability
			}
		})
		cases[i] = bayes.Evidence{}
		for v, state := range drawn {
			switch luck := random.Float64(); {
			case luck < missed:
			case luck >= missed+blurred:
				cases[i][variables[v].Name] = bayes.Is(digits[state])
			case (state == 0) == (random.Float64() < 0.9):
				cases[i][variables[v].Name] = bayes.Likelihood(9, 1)
			default:
				cases[i][variables[v].Name] = bayes.Likelihood(1, 9)
			}
		}
	}
	return cases
}

func untrained(variables []bayes.Variable, keepArcs bool) *bayes.Network {
	blank := slices.Clone(variables)
	for i := range blank {
		if blank[i].Table = nil; !keepArcs {
			blank[i].Parents = nil
		}
	}
	return must(bayes.New("untrained", blank...))
}

func arcs(network *bayes.Network) string {
	var list []string
	for _, v := range network.Variables() {
		for _, parent := range v.Parents {
			list = append(list, parent+">"+v.Name)
		}
	}
	slices.Sort(list)
	return strings.Join(list, " ")
}

func TestFitRecoversTablesFromMissingAndSoftFindings(t *testing.T) {
	fitted := must(untrained(collider, true).Fit(observe(collider, 5000, 0.2, 0.3), bayes.Learning{}))
	for i, v := range fitted.Variables() {
		if !near(v.Table, collider[i].Table, 0.04) {
			t.Errorf("%s: got %.2f, want %.2f", v.Name, v.Table, collider[i].Table)
		}
	}
}

func TestFitFindsAVariableThatIsNeverSeen(t *testing.T) {
	truth := []bayes.Variable{binary(0, "", 0.4), binary(1, "0", 0.9, 0.1), binary(2, "0", 0.8, 0.2), binary(3, "0", 0.1, 0.7)}
	cases := observe(truth, 2000, 0, 0)
	for _, evidence := range cases {
		delete(evidence, "0")
	}
	fitted, seen := must(untrained(truth, true).Fit(cases, bayes.Learning{})), bayes.Evidence{"1": bayes.Is("0"), "2": bayes.Is("0")}
	if got, want := must(fitted.Posterior("3", seen)), must(must(bayes.New("truth", truth...)).Posterior("3", seen)); !near(got, want, 0.04) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFitKeepsZeros(t *testing.T) {
	rule := must(bayes.New("rule", binary(0, "", 0.5), binary(1, "0", 1, 0.5)))
	cases := []bayes.Evidence{{"0": bayes.Is("0"), "1": bayes.Is("0")}}
	if got := must(rule.Fit(cases, bayes.Learning{})).Variables()[1].Table; !slices.Equal(got, []float64{1, 0, 0.5, 0.5}) {
		t.Errorf("got %v", got)
	}
	cases = append(cases, bayes.Evidence{"0": bayes.Is("0"), "1": bayes.Is("1")})
	if _, err := rule.Fit(cases, bayes.Learning{}); err == nil || !strings.Contains(err.Error(), "case 2: the evidence is impossible") {
		t.Errorf("a case against the rule gave %v", err)
	}
}

func TestLearnStructureRecoversTheArcs(t *testing.T) {
	for _, gaps := range []float64{0, 0.15} {
		learnt := must(untrained(collider, false).LearnStructure(observe(collider, 2000, gaps, gaps), bayes.Learning{}))
		if got := arcs(learnt); got != "0>2 1>2 2>3" {
			t.Errorf("with gaps of %v, got %s", gaps, got)
		}
	}
}

func TestLearnStructureKeepsToItsConstraints(t *testing.T) {
	start := must(bayes.New("start", binary(0, "4"), binary(1, ""), binary(2, ""), binary(3, ""), binary(4, "")))
	// Of the two parents of 2, 0 tells more.
	settings := bayes.Learning{Parents: 1, Allow: func(parent, child string) bool { return parent < child }}
	if got := arcs(must(start.LearnStructure(observe(collider, 2000, 0, 0), settings))); got != "0>2 2>3 4>0" {
		t.Errorf("got %s", got)
	}
}
