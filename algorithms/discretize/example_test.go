package discretize_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms/discretize"
)

func Example() {
	x := mat.NewDense(5, 2, []float64{
		1, 10,
		2, 30,
		3, 20,
		4, 20,
		2, 10,
	})
	table, err := discretize.NewTable(x, []int{0, 1, 2, 2, 0})
	if err != nil {
		log.Fatal(err)
	}
	method, err := discretize.Parse(discretize.Default)
	if err != nil {
		log.Fatal(err)
	}
	cuts, err := method.Learn(context.Background(), table, 1)
	if err != nil {
		log.Fatal(err)
	}
	gamma, _ := table.Gamma(cuts)
	fmt.Println(cuts, gamma)
	// Output: [[2.5] [15]] 1
}

func ExampleCuts_Interval() {
	cuts := discretize.Cuts{{2.5, 4}}
	for _, value := range []float64{-100, 2.5, 2.6, 4, 100} {
		fmt.Println(value, "is in interval", cuts.Interval(0, value))
	}
	// Output:
	// -100 is in interval 0
	// 2.5 is in interval 0
	// 2.6 is in interval 1
	// 4 is in interval 1
	// 100 is in interval 2
}
