package external_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/external"
)

func ExampleOpen() {
	data, err := algorithms.NewData(mat.NewDense(4, 1, []float64{0, 1, 10, 11}))
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	command := helper("text") // such as []string{"python3", "pso.py"}
	program, err := external.Open(ctx, "mine", command, "")
	if err != nil {
		log.Fatal(err)
	}
	defer program.Close()

	method, err := algorithms.Parse("mine:steps=5", program)
	if err != nil {
		fmt.Println(err)
		return
	}
	result, err := algorithms.Solve(ctx, method, data, algorithms.Options{K: 2, Budget: algorithms.Budget{Passes: 20}})
	fmt.Println(method.Label(), result.Objective, result.Passes, err)
	// Output: mine:steps=5 1 20 <nil>
}
