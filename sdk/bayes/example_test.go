package bayes_test

import (
	"fmt"

	"github.com/descry-project/descry/sdk/bayes"
)

func Example() {
	yesNo := []string{"yes", "no"}
	network, err := bayes.New("seasons",
		bayes.Variable{Name: "winter", States: yesNo, Table: []float64{0.2, 0.8}},
		bayes.Variable{Name: "snow", States: yesNo, Parents: []string{"winter"}, Table: []float64{0.6, 0.4, 0.05, 0.95}})
	if err != nil {
		panic(err)
	}
	certain, _ := network.Posterior("winter", bayes.Evidence{"snow": bayes.Is("yes")})
	likely, _ := network.Posterior("winter", bayes.Evidence{"snow": bayes.Likelihood(4, 1)})
	fmt.Printf("%.2f %.2f\n", certain, likely)
	// Output: [0.75 0.25] [0.38 0.62]
}

func ExampleNetwork_Fit() {
	untrained, _ := bayes.New("coin", bayes.Variable{Name: "side", States: []string{"heads", "tails"}})
	heads := bayes.Evidence{"side": bayes.Is("heads")}
	fitted, _ := untrained.Fit([]bayes.Evidence{heads, heads, heads, {}}, bayes.Learning{})
	fmt.Println(fitted.Variables()[0].Table)
	// Output: [0.875 0.125]
}
