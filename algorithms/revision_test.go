package algorithms_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms"
)

// Stored trials are reused while a method's revision stands. A change that
// fails this test must raise the revision, and then add the new digest.
func TestResultsKeepTheirBits(t *testing.T) {
	digests := map[string]string{
		"pso-km@1":        "509fb9e7795c",
		"sopsc@2":         "c3409659588f",
		"khm@1":           "74749bb59d14",
		"psokhm@2":        "84e46df42fac",
		"abc-pso-khm@2":   "cb875f7259a8",
		"gsakhm@2":        "91f1a8856262",
		"pso@1":           "6f28e8ca4676",
		"abc@1":           "23aabcb7738c",
		"gwo@1":           "e2c8ba58f971",
		"woa@1":           "fcbd25baf8f5",
		"sca@1":           "ce6bb7768fa9",
		"hho@1":           "badf2481f102",
		"de@1":            "9968a336b331",
		"l-shade@1":       "90f049bcdfc8",
		"ga@1":            "f45d783d6b77",
		"cma-es@1":        "088a1aa5198e",
		"fcm@1":           "265eb452ace1",
		"kmeans@1":        "0648fff5d679",
		"kmeanspp@1":      "a02520d88f34",
		"random-search@1": "b83348fbda5d",
		"descent@1":       "0648fff5d679",
		"hartigan@1":      "35f74c50f571",
		"random-swap@1":   "e135215b2563",
		"breathing@1":     "e95091281c5e",
		"hg-means@1":      "cd2445e1388b",
		"guided-swap@2":   "7f8c637d01b5",
	}
	for _, a := range algorithms.All() {
		hash := sha256.New()
		for _, instance := range []string{"t525", "vehicle:k=20"} {
			r := newRunner(t, a.Info().Name, instance)
			r.budget.Passes = 400
			result := r.run(t, 1)
			fmt.Fprint(hash, result.Centers, result.Objective, result.Passes)
		}
		revision := fmt.Sprint(a.Info().Name, "@", a.Info().Revision)
		if got := fmt.Sprintf("%.6x", hash.Sum(nil)); got != digests[revision] {
			t.Errorf("%q: %q, but it was %q", revision, got, digests[revision])
		}
	}
}
