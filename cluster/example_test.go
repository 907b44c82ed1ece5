package cluster_test

import (
	"context"
	"fmt"
	"log"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/cluster"
	"github.com/swarmbench/swarmbench/datasets"
)

func ExampleRun() {
	ctx := context.Background()
	ruspini, err := datasets.Load(ctx, "ruspini")
	if err != nil {
		log.Fatal(err)
	}
	method, err := algorithms.Parse(algorithms.Default)
	if err != nil {
		log.Fatal(err)
	}
	result, err := cluster.Run(ctx, ruspini, method, cluster.Options{Ks: []int{3, 4, 5}})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range result.Clusterings {
		fmt.Printf("k=%d: %.0f, silhouette %.2f\n", c.K, c.SSE, c.Silhouette)
	}
	// Output:
	// k=3: 51063, silhouette 0.63
	// k=4: 12881, silhouette 0.74
	// k=5: 10127, silhouette 0.70
}
