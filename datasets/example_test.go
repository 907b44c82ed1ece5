package datasets_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/swarmbench/swarmbench/datasets"
)

func ExampleLoad() {
	iris, err := datasets.Load(context.Background(), "iris")
	if err != nil {
		log.Fatal(err)
	}
	n, d := iris.Data.Dims()
	best, _ := iris.Best(iris.K)
	fmt.Printf("%d by %d, classes %v, best %.4f (%s)\n", n, d, iris.ClassNames, best.SSE, best.Status)
	// Output: 150 by 4, classes [setosa versicolor virginica], best 78.8514 (proved)
}

func ExampleLoader_Load() {
	loader := datasets.NewLoader()
	loader.Stdin = strings.NewReader("id;height;species\n1;1,5;oak\n2;2,5;ash\n3;3,5;oak\n")
	trees, err := loader.Load(context.Background(), "-:scale=minmax")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trees.Notes[0])
	row := trees.Data.RawRowView(1)
	fmt.Println(row, "was", trees.Scaling.Restore(row))
	// Output:
	// Using 1 of 3 columns: height. Set aside: id (an id), species (2 classes).
	// [0.5] was [2.5]
}
