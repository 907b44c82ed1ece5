//go:build full

package bound_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/bound"
)

const randomInstances = 1000

// provedOptima are from Aloise, Hansen and Liberti (2012), at second hand. Some are cut off, and some rounded.
// For gr202 at k = 10 that copy has 3792.49, which docs/bounds.md shows to be a misprint.
var provedOptima = map[string]map[int]string{
	"gr202": {
		2: "23437.4", 3: "15327.4", 4: "11455.6", 5: "8894.90", 6: "6764.88", 7: "5817.57",
		8: "5006.10", 9: "4376.19", 10: "3794.49", 15: "2320.08", 20: "1523.51", 25: "1085.56",
		30: "799.311",
	},
	"gr666": {
		2: "1754012", 3: "772707", 4: "613995", 5: "485088", 6: "382676", 7: "323283",
		8: "285925", 9: "250989", 10: "224183", 20: "106276", 50: "35179.5",
	},
	"glass": {
		30: "63.2478", 35: "49.2386", 40: "39.4983", 45: "32.0395", 50: "26.7675",
	},
}

func TestNeverAboveAPublishedOptimum(t *testing.T) {
	for name, optima := range provedOptima {
		for k, printed := range optima {
			t.Run(fmt.Sprint(name, "/", k), func(t *testing.T) {
				_, decimals, _ := strings.Cut(printed, ".")
				optimum, lastDigit := must(strconv.ParseFloat(printed, 64)), math.Pow10(-len(decimals))
				r := proveAndCheck(t, load(t, name), bound.Options{K: k, Gap: 1e-7, Work: 1e9, Workers: 2})
				if r.Lower >= optimum+lastDigit || r.Upper < optimum-lastDigit || r.Lower < 0.75*optimum {
					t.Errorf("the optimum is %s, and the interval %v to %v", printed, r.Lower, r.Upper)
				}
			})
		}
	}
}
