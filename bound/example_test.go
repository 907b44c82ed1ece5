package bound_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/bound"
)

func ExampleProve() {
	ctx := context.Background()
	data := mat.NewDense(6, 2, []float64{0, 0, 0, 2, 1, 1, 8, 0, 8, 2, 9, 1})
	result, err := bound.Prove(ctx, data, bound.Options{K: 2, Gap: bound.DefaultGap, Time: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("the optimum is from %.2f to %.2f\n", bound.RoundDown(result.Lower, 3), result.Upper)
	fmt.Println("check:", result.Certificate.Check(ctx, data, 1))
	// Output:
	// the optimum is from 5.33 to 5.33
	// check: <nil>
}
