package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/descry-project/descry/host/internal/corpus"
)

// A knownPosterior is one state's probability, as pyAgrum computed it.
type knownPosterior struct {
	file, query, variable, state string
	given                        []string
	probability                  float64
}

func knownPosteriors(tb testing.TB) []knownPosterior {
	tb.Helper()
	folder := corpus.Path(tb, "formats/bayes")
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		tb.Fatal(err)
	}
	var known []knownPosterior
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(strings.TrimSpace(line), "\t")
		k := knownPosterior{file: filepath.Join(folder, row[0]), query: row[1], variable: row[3], state: row[4]}
		if row[2] != "-" {
			k.given = strings.Split(row[2], ";")
		}
		if k.probability, err = strconv.ParseFloat(row[5], 64); err != nil {
			tb.Fatal(err)
		}
		known = append(known, k)
	}
	return known
}

func askBayes(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var results bytes.Buffer
	out := &terminal{results: bufio.NewWriter(&results), messages: &results}
	err := run(t.Context(), out, append([]string{"bayes"}, args...))
	if err := out.flush(); err != nil {
		t.Fatal(err)
	}
	return results.String(), err
}

func TestBayesAgreesWithPyAgrum(t *testing.T) {
	var asked []string
	var answer map[string]float64
	for _, k := range knownPosteriors(t) {
		args := []string{k.file, k.variable, "--json"}
		for _, finding := range k.given {
			args = append(args, "--given", finding)
		}
		if !slices.Equal(args, asked) {
			asked, answer = args, nil
			if output, err := askBayes(t, args...); err != nil || json.Unmarshal([]byte(output), &answer) != nil {
				t.Fatalf("%v: %q, %v", args, output, err)
			}
		}
		if got, found := answer[k.state]; !found || math.Abs(got-k.probability) > 1e-6 {
			t.Errorf("%v: got %v, want %v for %s", args, answer, k.probability, k.state)
		}
	}
}

func TestBayesMessages(t *testing.T) {
	const network = "../../../sdk/bayes/bif/testdata/weather.bif"
	for args, want := range map[string]string{
		"rain --given grass=wet":  "0.503067  yes\n0.496933  no\n",
		"Rain":                    `did you mean "rain"?`,
		"rain --given grass":      "takes NAME=STATE",
		"rain --given grass=damp": "it has wet, dry",
		"rain --given grass=wet --given grass=dry":                     "both",
		"rain --given grass=wet --given sprinkler=off --given rain=no": "impossible",
	} {
		got, err := askBayes(t, append([]string{network}, strings.Fields(args)...)...)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
}

// BenchmarkBayes times each network's ten queries, for scripts/bench-bayes.
func BenchmarkBayes(b *testing.B) {
	queries := slices.CompactFunc(knownPosteriors(b), func(x, y knownPosterior) bool { return x.file == y.file && x.query == y.query })
	for ten := range slices.Chunk(queries, 10) {
		network, err := readNetwork(ten[0].file)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(filepath.Base(ten[0].file), func(b *testing.B) {
			for b.Loop() {
				for _, k := range ten {
					evidence, _ := parseEvidence(k.given)
					if _, err := network.Posterior(k.variable, evidence); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
