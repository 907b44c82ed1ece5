// Record stores a clustering as the best known of its instance, if it is one. It
// trusts no cost but its own. Run it from the module's root.
//
// With no arguments it reads the JSON of "swarmbench cluster", or any objects with
// "instance", "objective" and "centers":
//
//	swarmbench cluster u1060 -k 50 --time 60s --json | go run ./tools/record
//
// Given instances, it searches them itself, with several methods in turn:
//
//	go run ./tools/record -objective khm:p=3 -passes 1e6 iris glass:k=4
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"slices"

	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/proof"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

func main() {
	log.SetFlags(0)
	objective := flag.String("objective", "sse", "what to search for")
	passes := flag.Float64("passes", 1e5, "budget of each method on each instance")
	seed := flag.Uint64("seed", 1<<32, "seed of the search")
	flag.Parse()
	if flag.NArg() == 0 {
		for _, p := range fatal.Must(proof.ReadAll(os.Stdin)) {
			record(p)
		}
	}
	for _, spec := range flag.Args() {
		for _, p := range search(spec, *objective, *passes, *seed) {
			record(p)
		}
	}
}

func load(spec string) *datasets.Instance {
	return fatal.Must(datasets.NewLoader().Load(context.Background(), spec))
}

// withoutK drops the option k, except where it shapes the data.
func withoutK(spec string) string {
	name, options := param.Split(spec)
	if name == "blobs" {
		return spec
	}
	return param.Join(name, slices.DeleteFunc(options, func(o param.Option) bool { return o.Key == "k" }))
}
