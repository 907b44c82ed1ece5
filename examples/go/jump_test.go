package main

import (
	"testing"

	"github.com/swarmbench/swarmbench/algorithms/algorithmtest"
	"github.com/swarmbench/swarmbench/bench/benchtest"
)

func TestConformance(t *testing.T) { algorithmtest.Run(t, jump) }

func BenchmarkClustering(b *testing.B) { benchtest.Run(b, comparison, jump) }
