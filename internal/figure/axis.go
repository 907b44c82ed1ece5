package figure

import (
	"math"
	"slices"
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
	place    func(value float64) float64 // from a value to its coordinate
	noGrid   bool
	broken   bool // a log axis that shows 0
	breakAt  float64
}

const (
	mostTicks           = 7
	tickGap   vg.Length = 5    // the least space between labels
	tolerance           = 1e-9 // for rounding in the place of a tick
)

// An extent is the range of the values that an axis must show.
type extent struct {
	low, high float64 // low exceeds high if there is no value
	zeros     bool    // a log axis has values of 0 or less, besides those
	whole     bool    // every value is a whole number
}

func (a Axis) extent(lists [][]float64) extent {
	e := extent{low: math.Inf(1), high: math.Inf(-1), whole: !a.Percent}
	for _, v := range append(slices.Concat(lists...), a.Include...) {
		switch {
		case !finite(v):
		case a.Log && v <= 0:
			e.zeros = true
		default:
			e.low = min(e.low, v)
			e.high = max(e.high, v)
			e.whole = e.whole && v == math.Round(v)
		}
	}
	return e
}

func (a Axis) fit(p page, values ...[]float64) ruler {
	r := ruler{label: p.spell(a.Label), place: func(v float64) float64 { return v }}
	if a.Names != nil {
		a.fitNames(&r, p)
		return r
	}
	e := a.extent(values)
	switch {
	case e.low > e.high:
		r.min, r.max = -1, 1
		r.ticks = []plot.Tick{{Label: a.tick(0)}}
		r.place = func(float64) float64 { return 0 }
	case a.Log:
		a.fitLog(&r, e)
	default:
		a.fitLinear(&r, e)
	}
	padding := 0.03 * (r.max - r.min)
	r.min -= padding
	r.max += padding
	return r
}

func (a Axis) fitNames(r *ruler, p page) {
	r.min, r.max = -0.5, float64(len(a.Names))-0.5
	// Where names are many, every other is dropped before any is cut to nothing.
	room := max(4*fontSize, 0.8*p.width/vg.Length(len(a.Names)))
	for i, name := range a.Names {
		r.ticks = append(r.ticks, plot.Tick{Value: float64(i), Label: p.spell.fit(name, room)})
	}
}

func (a Axis) fitLinear(r *ruler, e extent) {
	if e.high-e.low <= tolerance*math.Abs(e.high) {
		padding := max(math.Abs(e.high), 1e-3)
		r.min, r.max = e.low-padding, e.high+padding
		const digits = 5
		r.ticks = []plot.Tick{{Value: e.low, Label: a.tick(roundTo(e.low, digits))}}
		return
	}
	r.min, r.max = e.low, e.high
	step := roundStep((e.high - e.low) / mostTicks)
	if e.whole && e.high-e.low <= 12 {
		step = 1
	}
	const slack = 1e-6 // of a step
	for i := math.Ceil(e.low/step - slack); i <= e.high/step+slack; i++ {
		r.ticks = append(r.ticks, plot.Tick{Value: i * step, Label: a.tick(i * step)})
	}
}

// roundStep rounds up to 1, 2 or 5 times a power of ten.
func roundStep(rough float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= rough {
			return multiple * power
		}
	}
	return 10 * power
}

func (a Axis) fitLog(r *ruler, e extent) {
	r.min, r.max = math.Log10(e.low), math.Log10(e.high)
	if e.zeros || r.max-r.min < 1 {
		r.min = math.Floor(r.min + tolerance)
	}
	r.max = max(r.max, r.min+1)
	decades := r.max - r.min
	zeroAt := r.min - 0.16*decades
	if e.zeros {
		r.ticks = []plot.Tick{{Value: zeroAt, Label: "0"}}
	}
	r.ticks = append(r.ticks, a.logTicks(r.min, r.max)...)
	if e.zeros {
		r.broken = true
		r.breakAt = (zeroAt + r.min) / 2
		r.min = zeroAt
	}
	r.place = func(v float64) float64 {
		if v <= 0 {
			return zeroAt
		}
		return math.Log10(v)
	}
}

// logTicks marks round values between two exponents.
func (a Axis) logTicks(from, to float64) []plot.Tick {
	multiples := []float64{1}
	if to-from < 2 {
		multiples = []float64{1, 2, 5}
	}
	every := int((to-from)/mostTicks) + 1
	var ticks []plot.Tick
	for exponent := int(math.Floor(from)); float64(exponent) <= to+tolerance; exponent++ {
		for _, multiple := range multiples {
			at := float64(exponent) + math.Log10(multiple)
			inside := at >= from-tolerance && at <= to+tolerance
			if inside && exponent%every == 0 {
				ticks = append(ticks, plot.Tick{Value: at, Label: a.tick(multiple * math.Pow10(exponent))})
			}
		}
	}
	return ticks
}

func (a Axis) tick(v float64) string {
	suffix := ""
	if a.Percent {
		v, suffix = 100*v, "%"
	}
	// Twelve digits drop the error of multiplying a step.
	v = roundTo(v, 12)
	const million = 1e6 // from which an exponent is shorter
	if math.Abs(v) >= million {
		return number.Scientific(v) + suffix
	}
	return number.Exact(v) + suffix
}

func roundTo(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return rounded
}

// thin keeps every second tick, or third and so on, until their labels stay
// apart along an axis of the given length.
func (r *ruler) thin(length vg.Length, size func(label string) vg.Length) {
	all := r.ticks
	for every := 2; r.crowded(length, size); every++ {
		r.ticks = nil
		for i := 0; i < len(all); i += every {
			r.ticks = append(r.ticks, all[i])
		}
	}
}

func (r *ruler) crowded(length vg.Length, size func(label string) vg.Length) bool {
	for i := 1; i < len(r.ticks); i++ {
		a, b := r.ticks[i-1], r.ticks[i]
		distance := length * vg.Length((b.Value-a.Value)/(r.max-r.min))
		if distance < (size(a.Label)+size(b.Label))/2+tickGap {
			return true
		}
	}
	return false
}

func (r *ruler) widestTick() vg.Length {
	var widest vg.Length
	for _, t := range r.ticks {
		widest = max(widest, textWidth(t.Label))
	}
	return widest
}

func (r *ruler) gridLines() []float64 {
	if r.noGrid {
		return nil
	}
	lines := make([]float64, len(r.ticks))
	for i, t := range r.ticks {
		lines[i] = t.Value
	}
	return lines
}

func (r *ruler) apply(axis *plot.Axis) {
	axis.Min, axis.Max = r.min, r.max
	axis.Padding = 0
	axis.LineStyle = grey(0x66, 0.5)

	axis.Label.Text = r.label
	axis.Label.TextStyle.Font = sans()
	axis.Label.Padding = 3

	axis.Tick.Marker = plot.ConstantTicks(r.ticks)
	axis.Tick.Label.Font = sans()
	axis.Tick.Length = 3
	axis.Tick.LineStyle = axis.LineStyle
}
