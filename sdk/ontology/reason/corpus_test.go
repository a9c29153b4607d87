package reason_test

import (
	"context"
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/descry-project/descry/sdk/ontology/dl"
	"github.com/descry-project/descry/sdk/ontology/formats"
	"github.com/descry-project/descry/sdk/ontology/reason"
)

// expected returns the folder of a shared set of cases, and the rows of its table.
func expected(t *testing.T, set string) (folder string, rows []map[string]string) {
	folder = filepath.Join("../../../../shared/data/formats", set)
	file, err := os.Open(filepath.Join(folder, "expected.tsv"))
	if os.IsNotExist(err) && os.Getenv("CI") != "true" {
		t.Skip("the shared data is not beside the repository")
	} else if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma, table.LazyQuotes = '\t', true
	records, err := table.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return folder, rows
}

func contents(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readFile(t *testing.T, path ...string) *formats.Document {
	t.Helper()
	d, err := formats.Read(contents(t, path...))
	if err != nil {
		t.Fatal(path, err)
	}
	return d
}

// briefly cuts short the few cases that have no end. The counts below leave room for a slow machine.
func briefly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

func TestFuzzyDLSuite(t *testing.T) {
	folder, rows := expected(t, "fuzzydl")
	exact := 0
	for _, row := range rows {
		d := readFile(t, folder, row["file"])
		a := reason.New(d.Ontology).Ask(briefly(t), d.Queries[0])
		want, err := strconv.ParseFloat(row["expected"], 64)
		switch consistent := err == nil; {
		case !consistent && a.Consistent == reason.No, consistent && a.Consistent != reason.No && want-1e-3 < a.Lower && a.Upper < want+1e-3:
			exact++
		case !consistent && a.Consistent == reason.Yes, consistent && (a.Consistent == reason.No || want < a.Lower-1e-3 || want > a.Upper+1e-3):
			t.Errorf("%s: got %+v, want %s", row["file"], a, row["expected"])
		default:
			t.Logf("%s is open: %+v", row["file"], a)
		}
	}
	if t.Logf("%d of %d exact", exact, len(rows)); exact < 110 {
		t.Error("too few are exact")
	}
}

func TestW3CSuite(t *testing.T) {
	folder, rows := expected(t, "owl")
	decided := 0
	for _, row := range rows {
		premise, err := formats.Read(contents(t, folder, row["premise"]))
		if err != nil {
			t.Logf("%s is open: %v", row["test"], err)
			continue
		}
		r, want := reason.New(premise.Ontology), reason.No
		if row["verdict"] == "consistent" || row["verdict"] == "entailed" {
			want = reason.Yes
		}
		var a reason.Answer
		var conclusion *dl.Ontology
		if row["conclusion"] == "-" {
			a = r.Consistent(briefly(t))
		} else if conclusion = readFile(t, folder, row["conclusion"]).Ontology; len(conclusion.Unread) == 0 {
			a.Consistent = r.Entails(briefly(t), conclusion.Axioms...)
		}
		switch a.Consistent {
		case want:
			decided++
		case reason.Unknown:
			t.Logf("%s (%s) is open: %s", row["test"], row["verdict"], a.Obstacle)
		default:
			t.Errorf("%s: the verdict should be %s", row["test"], row["verdict"])
		}
	}
	if t.Logf("%d of %d decided", decided, len(rows)); decided < 280 {
		t.Error("too few are decided")
	}
}
