package bayes_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/bayes"
)

var digits = []string{"0", "1", "2"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(a, b []float64, tolerance float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= tolerance })
}

// drawRow returns probabilities, some of which may be zero.
func drawRow(t *rapid.T, states int) []float64 {
	row := make([]float64, states)
	for range 8 {
		row[rapid.IntRange(0, states-1).Draw(t, "share")] += 1.0 / 8
	}
	return row
}

// drawVariables names each variable and state by its number, with parents first.
func drawVariables(t *rapid.T) []bayes.Variable {
	variables := make([]bayes.Variable, rapid.IntRange(1, 7).Draw(t, "variables"))
	for i := range variables {
		v := bayes.Variable{Name: strconv.Itoa(i), States: digits[:rapid.IntRange(1, 3).Draw(t, "states")]}
		rows := 1
		for _, parent := range rapid.Permutation(variables[:i]).Draw(t, "parents")[:rapid.IntRange(0, min(i, 3)).Draw(t, "count")] {
			v.Parents, rows = append(v.Parents, parent.Name), rows*len(parent.States)
		}
		for range rows {
			v.Table = append(v.Table, drawRow(t, len(v.States))...)
		}
		variables[i] = v
	}
	return variables
}

// enumerate visits every joint state with its probability.
func enumerate(variables []bayes.Variable, states []int, probability float64, visit func(states []int, probability float64)) {
	if len(states) == len(variables) {
		visit(states, probability)
		return
	}
	v, row := variables[len(states)], 0
	for _, name := range v.Parents {
		parent := must(strconv.Atoi(name))
		row = row*len(variables[parent].States) + states[parent]
	}
	for state := range v.States {
		enumerate(variables, append(states, state), probability*v.Table[row*len(v.States)+state], visit)
	}
}

// drawEvidence also returns each variable's finding as a likelihood.
func drawEvidence(t *rapid.T, variables []bayes.Variable) (bayes.Evidence, [][]float64) {
	evidence, likelihoods := bayes.Evidence{}, make([][]float64, len(variables))
	for i, v := range variables {
		switch rapid.IntRange(0, 3).Draw(t, "finding") {
		case 2:
			likelihoods[i] = drawRow(t, len(v.States))
			evidence[v.Name] = bayes.Likelihood(likelihoods[i]...)
		case 3:
			state := rapid.IntRange(0, len(v.States)-1).Draw(t, "state")
			likelihoods[i] = make([]float64, len(v.States))
			likelihoods[i][state], evidence[v.Name] = 1, bayes.Is(digits[state])
		default:
			likelihoods[i] = []float64{1, 1, 1}
		}
	}
	return evidence, likelihoods
}

func TestInferenceEqualsEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		variables := drawVariables(t)
		evidence, likelihoods := drawEvidence(t, variables)
		total, want := 0.0, make([][3]float64, len(variables))
		enumerate(variables, nil, 1, func(states []int, probability float64) {
			for v, state := range states {
				probability *= likelihoods[v][state]
			}
			total += probability
			for v, state := range states {
				want[v][state] += probability
			}
		})

		network := must(bayes.New("drawn", rapid.Permutation(variables).Draw(t, "order")...))
		all, errAll := network.Posteriors(evidence)
		for i, v := range variables {
			one, err := network.Posterior(v.Name, evidence)
			if total == 0 {
				if !errors.Is(err, bayes.ErrImpossible) || !errors.Is(errAll, bayes.ErrImpossible) {
					t.Fatalf("impossible evidence gave %v and %v", err, errAll)
				}
				return
			}
			posterior := []float64{want[i][0] / total, want[i][1] / total, want[i][2] / total}[:len(v.States)]
			if !near(one, posterior, 1e-12) || !near(all[v.Name], posterior, 1e-12) {
				t.Fatalf("%s: got %v (%v) and %v (%v), want %v", v.Name, one, err, all[v.Name], errAll, posterior)
			}
		}
		if got := must(network.LogProbability(evidence)); math.Abs(got-math.Log(total)) > 1e-9 {
			t.Fatalf("the log probability is %v, want %v", got, math.Log(total))
		}
	})
}

func TestThousandsOfFindingsDoNotUnderflow(t *testing.T) {
	variables, evidence := []bayes.Variable{{Name: "cause", States: digits[:2], Table: []float64{0.3, 0.7}}}, bayes.Evidence{}
	for i := range 2000 {
		name := strconv.Itoa(i)
		variables = append(variables, bayes.Variable{Name: name, States: digits, Parents: []string{"cause"}, Table: []float64{0.01, 0.02, 0.97, 0.02, 0.01, 0.97}})
		evidence[name] = bayes.Is(digits[i%2])
	}
	if got := must(must(bayes.New("star", variables...)).Posterior("cause", evidence)); !near(got, []float64{0.3, 0.7}, 1e-9) {
		t.Errorf("evidence that cancels out gave %v", got)
	}
}

func TestADenseNetworkIsRefusedUnlessTheQueryIsLocal(t *testing.T) {
	const side = 40
	var variables []bayes.Variable
	for i := range side * side {
		v := bayes.Variable{Name: strconv.Itoa(i), States: digits}
		if i%side > 0 && i > side {
			v.Parents = []string{strconv.Itoa(i - 1), strconv.Itoa(i - side)}
		}
		variables = append(variables, v)
	}
	grid := must(bayes.New("grid", variables...))
	if _, err := grid.Posterior(fmt.Sprint(side*side-1), nil); !errors.Is(err, bayes.ErrTooDense) {
		t.Errorf("the far corner gave %v", err)
	}
	if _, err := grid.Posterior(fmt.Sprint(2*side+2), nil); err != nil {
		t.Errorf("the near corner gave %v", err)
	}
}

func TestUnfitLikelihoodsAreRefused(t *testing.T) {
	network := must(bayes.New("one", bayes.Variable{Name: "x", States: digits[:2]}))
	for _, weights := range [][]float64{{1}, {1, -1}, {1, math.NaN()}, {1, math.Inf(1)}} {
		if _, err := network.Posterior("x", bayes.Evidence{"x": bayes.Likelihood(weights...)}); err == nil || !strings.Contains(err.Error(), "needs 2 likelihoods") {
			t.Errorf("%v gave %v", weights, err)
		}
	}
}

func TestARoundedTableCountsAlikeInEveryQuery(t *testing.T) {
	network := must(bayes.New("rounded",
		bayes.Variable{Name: "cause", States: digits[:2]},
		bayes.Variable{Name: "effect", States: digits, Parents: []string{"cause"}, Table: []float64{0.33333, 0.33333, 0.33333, 0.33, 0.33, 0.33}}))
	want := []float64{0.99999 / 1.99999, 1 / 1.99999}
	if one, all := must(network.Posterior("cause", nil)), must(network.Posteriors(nil)); !near(one, want, 1e-12) || !near(all["cause"], want, 1e-12) {
		t.Errorf("got %v and %v, want %v", one, all["cause"], want)
	}
}
