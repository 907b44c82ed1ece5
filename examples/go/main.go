// Command jump compares a method of its own with two built-in ones.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/study"
)

var comparison = study.New("jump", []string{"jump", "kmeanspp", "pso"}, []string{"iris", "wine", "glass", "vehicle"})

func main() {
	options := swarmbench.Options{Algorithms: []algorithms.Algorithm{jump}}
	outcome, err := swarmbench.Run(context.Background(), comparison, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(outcome.Report.Summary(), outcome.Path, "\n")
}
