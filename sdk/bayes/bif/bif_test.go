package bif_test

import (
	_ "embed"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/descry-project/descry/sdk/bayes"
	"github.com/descry-project/descry/sdk/bayes/bif"
)

//go:embed testdata/weather.bif
var weather string

// oldWeather is the same network in the original style: no commas or bars, and whole tables.
const oldWeather = `// Why is the grass wet?
network "weather" { property "author; unknown"; }
probability ( "grass" "rain" "sprinkler" ) { table 1 .8 9e-1 0  0 .2 .1 1 ; }
VARIABLE "rain" { property position = (1, 2) ; TYPE discrete[2] { "yes" "no" }; }
variable "sprinkler" { type discrete[2] { "on" "off" }; property a|b; } /* tables
follow */
variable "grass" { type discrete[2] { "wet" "dry" }; }
probability ( "rain" ) { default 0.25 0.75; }
probability ( "sprinkler" "rain" ) { (no) 0.3 0.7; property x; default 0.1 0.9; }`

const xmlWeather = `<?xml version="1.0" encoding="US-ASCII"?>
<!DOCTYPE BIF [ <!ELEMENT BIF ( NETWORK )*> ]>
<BIF VERSION="0.3"><NETWORK><NAME> weather </NAME>
<VARIABLE TYPE="nature"><NAME>rain</NAME><OUTCOME>yes</OUTCOME><OUTCOME> no </OUTCOME><PROPERTY>x</PROPERTY></VARIABLE>
<VARIABLE><NAME>sprinkler</NAME><OUTCOME>on</OUTCOME><OUTCOME>off</OUTCOME></VARIABLE>
<VARIABLE><NAME>grass</NAME><OUTCOME>wet</OUTCOME><OUTCOME>dry</OUTCOME></VARIABLE>
<DEFINITION><FOR>grass</FOR><GIVEN>rain</GIVEN><GIVEN>sprinkler</GIVEN><TABLE>1 0 .8 .2 <!-- no rain --> .9 .1 0 1</TABLE></DEFINITION>
<DEFINITION><FOR>rain</FOR><TABLE>0.25 0.75</TABLE></DEFINITION>
<DEFINITION><FOR>sprinkler</FOR><GIVEN>rain</GIVEN><TABLE>0.1 0.9 0.3 0.7</TABLE></DEFINITION>
</NETWORK></BIF>`

func Example() {
	network, err := bif.Read([]byte(`
		variable sky { type discrete [2] { clear, cloudy }; }
		probability ( sky ) { table 0.4, 0.6; }`))
	if err != nil {
		panic(err)
	}
	fmt.Println(network.Posterior("sky", nil))
	// Output: [0.4 0.6] <nil>
}

func TestEverySpellingGivesTheSameNetwork(t *testing.T) {
	for _, file := range []string{weather, oldWeather, xmlWeather} {
		for _, saved := range []string{file, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), strings.ReplaceAll(file, "\n", "\r")} {
			network, err := bif.Read([]byte(saved))
			if err != nil {
				t.Fatalf("%v in\n%s", err, saved)
			}
			if got := string(bif.Write(network)); got != weather {
				t.Errorf("got\n%s\nfrom\n%s", got, saved)
			}
		}
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	var huge strings.Builder
	parents := ""
	for i := range 30 {
		fmt.Fprintf(&huge, "variable v%d { type discrete [2] { a, b }; }\n", i)
		parents += fmt.Sprintf(" v%d", i)
	}
	for _, c := range []struct{ file, old, replacement, cause string }{
		{"", "", "", "1 to 4096 variables"},
		{"\xff\xfen\x00", "", "", "UTF-8"},
		{strings.Repeat(" ", bif.MaxSize+1), "", "", "limit of 8 MiB"},
		{huge.String() + "probability (" + parents + ") { default 0.5, 0.5; }", "", "", "line 31: the table of \"v0\" takes the network past the limit"},
		{weather, "0.75;", "0.75", `line 14, column 1: unexpected token "}"`},
		{weather, "0.75", "many", `"many"`},
		{weather, "0.75", "NaN", "sum to 1"},
		{weather, "0.75", "0.5", `variable "rain": the row [0.25 0.5]`},
		{weather, "0.25, 0.75", "-0.25, 1.25", "not a set of probabilities"},
		{weather, "0.25, 0.75", "0,25, 0,75", "line 13, in the table of \"rain\": there are 4"},
		{weather, "[ 2 ]", "[ 3 ]", "line 3: variable \"rain\" should have 3 states"},
		{weather, "variable grass", "variable rain", "line 9: variable \"rain\" is declared twice"},
		{weather, "| rain )", "| snow )", "line 15: variable \"snow\" is not declared"},
		{weather, "(no)", "(maybe)", `no state "maybe"`},
		{weather, "(no)", "(yes)", "given twice"},
		{weather, "(no, off)", "(no)", "1 states for 2 parents"},
		{weather, "(no, off) 0, 1;", "", `lacks the row ("no", "off")`},
		{weather, "( rain ) {\n  table", "( rain | grass ) {\n  default", "cycle: rain depends on grass depends on rain"},
		{weather + "probability (rain) { table 1, 0; }", "", "", "two tables"},
		{weather[:strings.LastIndex(weather, "probability")], "", "", `"grass" has no table`},
		{"<html></html>", "", "", "expected element type <BIF>"},
		{"<BIF/>", "", "", "0 NETWORK"},
		{xmlWeather, "</NETWORK></BIF>", "", "line 10"},
		{xmlWeather, "nature", "decision", `"decision"`},
		{xmlWeather, "0.25 0.75", "0,25 0,75", "not a number"},
		{xmlWeather, "0.25 0.75", "", "no table"},
		{xmlWeather, "0.25 0.75", "1", "has 1 probabilities, and needs 2"},
		{xmlWeather, "> no <", ">yes<", `state "yes" twice`},
	} {
		_, err := bif.Read([]byte(strings.Replace(c.file, c.old, c.replacement, 1)))
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want an error about %s", err, c.cause)
		}
	}
}

func checkRoundTrips(network *bayes.Network) error {
	asXML, err := bif.WriteXML(network)
	if err != nil {
		return err
	}
	for _, file := range [][]byte{bif.Write(network), asXML} {
		if again, err := bif.Read(file); err != nil || !reflect.DeepEqual(again, network) {
			return fmt.Errorf("%s\nreads back differently: %w", file, err)
		}
	}
	return nil
}

func TestAwkwardNamesSurviveBothFormats(t *testing.T) {
	name := rapid.OneOf(
		rapid.SampledFrom([]string{"property", "table", "default", "variable", "network", "//", "/*", "a b", "a\u00a0b", "👨\u200d💻"}),
		rapid.StringMatching(`[a1é<&;,|(){}\[\]/*'\\=]{1,3}`))
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(name, 3, 3, rapid.ID).Draw(t, "names")
		p := rapid.Float64Range(0, 1).Draw(t, "p")
		network, err := bayes.New(names[0],
			bayes.Variable{Name: names[0], States: names, Parents: names[1:]},
			bayes.Variable{Name: names[1], States: names[1:], Table: []float64{p, 1 - p}},
			bayes.Variable{Name: names[2], States: names[:1]})
		if err != nil {
			t.Fatal(err)
		}
		if err := checkRoundTrips(network); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{weather, oldWeather, xmlWeather} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		network, err := bif.Read(file)
		if err != nil {
			return
		}
		if err := checkRoundTrips(network); err != nil {
			t.Fatal(err)
		}
		if _, err := network.Posteriors(nil); err != nil {
			t.Fatal(err)
		}
	})
}
