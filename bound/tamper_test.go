package bound_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/bound/certificate"
)

type tampering = map[string]func(c *certificate.Certificate)

func refuseAll(t *testing.T, data *mat.Dense, genuine *certificate.Certificate, changes tampering) {
	t.Helper()
	for name, change := range changes {
		forged := throughJSON(t, genuine)
		change(forged)
		if forged.Check(t.Context(), data, 2) == nil {
			t.Errorf("%s: the check passes with %s", genuine.Objective, name)
		}
	}
}

func TestTamperedCertificatesFail(t *testing.T) {
	data := load(t, "iris")
	for _, objective := range []algorithms.Objective{{}, distance} {
		r := proveAndCheck(t, data, bound.Options{K: 3, Objective: objective, Gap: 1e-5})
		aboveOptimum := func(change func(c *certificate.Certificate)) func(*certificate.Certificate) {
			return func(c *certificate.Certificate) {
				c.Lower = r.Upper * 1.001
				change(c)
			}
		}
		refuseAll(t, data, r.Certificate, tampering{
			"a higher bound":         func(c *certificate.Certificate) { c.Lower *= 1.0001 },
			"a bound of NaN":         func(c *certificate.Certificate) { c.Lower = math.NaN() },
			"a greater k":            func(c *certificate.Certificate) { c.K++ },
			"a k of 0":               func(c *certificate.Certificate) { c.K = 0 },
			"an unknown objective":   func(c *certificate.Certificate) { c.Objective = "khm" },
			"a raised multiplier":    func(c *certificate.Certificate) { c.Multipliers[7] += 1.5 },
			"a lowered multiplier":   func(c *certificate.Certificate) { c.Multipliers[7] -= 0.1 },
			"a multiplier of NaN":    func(c *certificate.Certificate) { c.Multipliers[7] = math.NaN() },
			"a huge multiplier":      func(c *certificate.Certificate) { c.Multipliers[7] = math.MaxFloat64 },
			"a missing multiplier":   func(c *certificate.Certificate) { c.Multipliers = c.Multipliers[1:] },
			"reversed multipliers":   func(c *certificate.Certificate) { slices.Reverse(c.Multipliers) },
			"no axes":                func(c *certificate.Certificate) { c.Frame = &certificate.Frame{Origin: c.Frame.Origin} },
			"a short axis":           func(c *certificate.Certificate) { c.Frame.Axes[0] = c.Frame.Axes[0][1:] },
			"shares beyond 1":        aboveOptimum(func(c *certificate.Certificate) { c.Frame.Rest[3] = 1 }),
			"an axis counted twice":  aboveOptimum(func(c *certificate.Certificate) { c.Frame.Axes[3] = c.Frame.Axes[1] }),
			"everything made larger": aboveOptimum(enlarge),
		})
		other := mat.DenseCopyOf(data)
		other.SetRow(0, other.RawRowView(1))
		other.Scale(0.99, other)
		if r.Certificate.Check(t.Context(), other, 1) == nil {
			t.Error("the check passes on other data")
		}
	}
}

// enlarge would prove a bound 1% higher, if the axes' lengths went unchecked.
func enlarge(c *certificate.Certificate) {
	factor := 1.01
	floats.Scale(factor, c.Multipliers)
	if c.Objective == algorithms.SSE {
		factor = math.Sqrt(factor)
	}
	for _, axis := range c.Frame.Axes {
		floats.Scale(factor, axis)
	}
}

// leaves returns the cases that have multipliers.
func leaves(s *certificate.Split) (all []*certificate.Case) {
	for _, side := range []*certificate.Case{&s.AtLeast, &s.Fewer} {
		if side.Split == nil {
			all = append(all, side)
		} else {
			all = append(all, leaves(side.Split)...)
		}
	}
	return all
}

func TestTamperedBranchingFails(t *testing.T) {
	data := twoRings()
	r := proveAndCheck(t, data, bound.Options{K: 5, Gap: 1e-5, Work: 1e10})
	refuseAll(t, data, r.Certificate, tampering{
		"a higher bound":      func(c *certificate.Certificate) { c.Lower *= 1.0001 },
		"a higher root bound": func(c *certificate.Certificate) { c.Branching.RootLower = c.Lower },
		"no branching":        func(c *certificate.Certificate) { c.Branching = nil },
		"a missing case":      func(c *certificate.Certificate) { c.Branching.Split.Fewer = certificate.Case{} },
		"another count":       func(c *certificate.Certificate) { c.Branching.Split.Count++ },
		"an empty region":     func(c *certificate.Certificate) { c.Branching.Split.High = c.Branching.Split.Low },
		"sides exchanged": func(c *certificate.Certificate) {
			s := &c.Branching.Split
			s.AtLeast, s.Fewer = s.Fewer, s.AtLeast
		},
		"one side for both": func(c *certificate.Certificate) { c.Branching.Split.Fewer = c.Branching.Split.AtLeast },
		"no prices": func(c *certificate.Certificate) {
			for _, leaf := range leaves(&c.Branching.Split) {
				clear(leaf.Prices)
			}
		},
	})
}

// Whatever axes were searched, the multipliers prove the bound on the data as it is.
func TestMultipliersNeedNoFrame(t *testing.T) {
	data := load(t, "iris")
	r := proveAndCheck(t, data, bound.Options{K: 2, Gap: 0.02})
	if !slices.ContainsFunc(r.Certificate.Frame.Rest, func(share float64) bool { return share > 0 }) {
		t.Fatal("every axis was searched")
	}
	bare := certificate.Certificate{Objective: "sse", K: 2, Lower: r.Lower, Multipliers: r.Certificate.Multipliers}
	if err := bare.Check(t.Context(), data, 1); err != nil {
		t.Error(err)
	}
}
