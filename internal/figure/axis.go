package figure

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/swarmbench/swarmbench/internal/number"
)

// An Axis says how one quantity is shown. Its range comes from the data.
type Axis struct {
	Label string
	// Log spaces powers of ten evenly. Values of 0 or less then get a place of
	// their own at the low end, beyond a break in the axis.
	Log bool
	// Percent shows fractions as percentages.
	Percent bool
	// Include lists values that the range must cover, such as 0 and 1 for a share.
	Include []float64
	// Names, if any, label the values 0, 1, 2 and so on.
	Names []string
}

// A ruler is an axis fitted to data. Its coordinates are linear on the page.
type ruler struct {
	label    string
	min, max float64
	ticks    []plot.Tick
	place    func(value float64) float64
	noGrid   bool
	zero     float64 // where a log axis puts 0, or NaN
	breakAt  float64
}

func (a Axis) fit(spell speller, values ...[]float64) ruler {
	low, high, zeros, whole := math.Inf(1), math.Inf(-1), false, true
	for _, list := range append(values, a.Include) {
		for _, v := range list {
			switch {
			case !finite(v):
			case a.Log && v <= 0:
				zeros = true
			default:
				low, high, whole = min(low, v), max(high, v), whole && v == math.Round(v)
			}
		}
	}
	r := ruler{label: spell(a.Label), zero: math.NaN(), place: func(v float64) float64 { return v }}
	switch {
	case a.Names != nil:
		r.min, r.max = -0.5, float64(len(a.Names))-0.5
		for i, name := range a.Names {
			r.ticks = append(r.ticks, plot.Tick{Value: float64(i), Label: spell.fit(name, 0.8*width/vg.Length(len(a.Names)))})
		}
		return r
	case low > high:
		r.min, r.max, r.ticks = -1, 1, []plot.Tick{{Label: a.tick(0)}}
		r.place = func(float64) float64 { return 0 }
	case a.Log:
		a.fitLog(&r, low, high, zeros)
	default:
		a.fitLinear(&r, low, high, whole && !a.Percent)
	}
	pad := 0.03 * (r.max - r.min)
	r.min, r.max = r.min-pad, r.max+pad
	return r
}

func (a Axis) fitLinear(r *ruler, low, high float64, whole bool) {
	if high-low <= 1e-9*math.Abs(high) {
		pad := max(math.Abs(high), 1e-3)
		r.min, r.max, r.ticks = low-pad, high+pad, []plot.Tick{{Value: low, Label: a.tick(low)}}
		return
	}
	r.min, r.max = low, high
	rough := (high - low) / 7
	step := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < rough {
			step *= factor
		}
	}
	if whole {
		step = max(step, 1)
	}
	if whole && high-low <= 12 {
		step = 1
	}
	for i := math.Ceil(low/step - 1e-6); i <= high/step+1e-6; i++ {
		r.ticks = append(r.ticks, plot.Tick{Value: i * step, Label: a.tick(i * step)})
	}
}

func (a Axis) fitLog(r *ruler, low, high float64, zeros bool) {
	r.min, r.max = math.Log10(low), math.Log10(high)
	if zeros || r.max-r.min < 1 {
		r.min = math.Floor(r.min + 1e-9)
	}
	if r.max-r.min < 1 {
		r.max = r.min + 1
	}
	span := r.max - r.min
	multiples, every := []float64{1}, int(span/7)+1
	if span < 2 {
		multiples = []float64{1, 2, 5}
	}
	for exponent := int(math.Floor(r.min)); float64(exponent) <= r.max+1e-9; exponent++ {
		for _, m := range multiples {
			at := float64(exponent) + math.Log10(m)
			if exponent%every == 0 && at >= r.min-1e-9 && at <= r.max+1e-9 {
				r.ticks = append(r.ticks, plot.Tick{Value: at, Label: a.tick(m * math.Pow10(exponent))})
			}
		}
	}
	if zeros {
		r.zero, r.breakAt = r.min-0.16*span, r.min-0.08*span
		r.min = r.zero
		r.ticks = append(r.ticks, plot.Tick{Value: r.zero, Label: "0"})
	}
	zero := r.zero
	r.place = func(v float64) float64 {
		if v <= 0 {
			return zero
		}
		return math.Log10(v)
	}
}

func (a Axis) tick(v float64) string {
	suffix := ""
	if a.Percent {
		v, suffix = 100*v, "%"
	}
	// Twelve digits drop the error of multiplying a step.
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
	return number.Exact(v) + suffix
}

func (r ruler) gridLines() []float64 {
	if r.noGrid {
		return nil
	}
	lines := make([]float64, len(r.ticks))
	for i, t := range r.ticks {
		lines[i] = t.Value
	}
	return lines
}

func (r ruler) apply(axis *plot.Axis) {
	axis.Min, axis.Max, axis.Padding = r.min, r.max, 0
	axis.Label.Text, axis.Label.TextStyle.Font, axis.Label.Padding = r.label, sans(), 3
	axis.Tick.Marker, axis.Tick.Label.Font, axis.Tick.Length = plot.ConstantTicks(r.ticks), sans(), 3
	axis.LineStyle, axis.Tick.LineStyle = grey(0x66, 0.5), grey(0x66, 0.5)
}
