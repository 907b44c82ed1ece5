package algorithmtest

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
)

type problem = *algorithms.Problem

type fake struct {
	info algorithms.Info
	run  func(problem)
}

func (f fake) Info() algorithms.Info { return f.info }

func (f fake) Run(p problem) error {
	f.run(p)
	return nil
}

func method(run func(problem)) fake {
	return fake{algorithms.Info{Name: "fake", Objective: algorithms.SSE}, run}
}

func lloyd(p problem) {
	centers := p.RandomRows()
	p.Propose(centers, p.Lloyd(centers, 100))
}

// climb keeps the nudges that help, each of about the size that step returns.
func climb(step func(low, high float64) float64) fake {
	return method(func(p problem) {
		low, high := p.Bounds()
		best, least := p.RandomRows(), math.Inf(1)
		for i := 0; i < 400 && !p.Done(); i++ {
			next, at := slices.Clone(best), p.Rand().IntN(len(best))
			next[at] += step(low[at%len(low)], high[at%len(low)]) * p.Rand().Normal()
			if cost := p.Cost(next); cost < least {
				best, least = next, cost
				p.Propose(best, least)
			}
		}
	})
}

func TestSoundMethodsPass(t *testing.T) {
	t.Run("lloyd", func(t *testing.T) { Run(t, method(lloyd)) })
	t.Run("climb", func(t *testing.T) { Run(t, climb(func(low, high float64) float64 { return (high - low) / 5 })) })
}

func TestBrokenMethodsFail(t *testing.T) {
	released := make(chan struct{})
	defer close(released)
	deaf := method(func(p problem) { lloyd(p); <-released })
	var calls atomic.Int64
	stateful := method(func(p problem) {
		centers := p.RandomRows()
		centers[0] += float64(calls.Add(1)) / 1e6
		p.Propose(centers, p.Cost(centers))
	})
	caught := map[string]bool{}
	for _, c := range []struct {
		rule, want string
		broken     fake
	}{
		{"name", "comma or colon", fake{algorithms.Info{Name: "a,b", Objective: "x"}, lloyd}},
		{"name", "Objective is empty", fake{algorithms.Info{Name: "a"}, lloyd}},
		{"own-rule", "still running", method(func(p problem) {
			for !p.Done() {
				time.Sleep(time.Millisecond)
			}
		})},
		{"own-rule", "panic", method(func(p problem) { _ = p.RandomRows()[1000] })},
		{"own-rule", "changed the data", method(func(p problem) { lloyd(p); firstValue(p)[0]++ })},
		{"budget", "p.Charge", method(func(p problem) { p.RandomRows() })},
		{"budget", "proposed no centres", method(func(p problem) {
			_, d := p.Dims()
			if centers := make([]float64, p.K()*d); p.Cost(centers) < math.Inf(1) {
				p.Propose(centers, 1)
			}
		})},
		{"time", "still running", deaf},
		{"cancellation", "still running", deaf},
		{"replay", "did not replay", stateful},
		{"workers", "disagree", stateful},
		{"objective", "claims a sum of squares of 0", method(func(p problem) {
			centers := p.RandomRows()
			p.Propose(centers, min(0, p.Cost(centers)))
		})},
		{"objective", "no finite objective", method(func(p problem) { p.Cost(p.RandomRows()) })},
		{"known-optima", "should be 0", method(func(p problem) {
			centers := slices.Repeat(p.Point(nil, 0), p.K())
			p.Propose(centers, p.Cost(centers))
		})},
		{"constant-column", "NaN", method(func(p problem) {
			low, high := p.Bounds()
			centers := p.RandomRows()
			for i := range centers {
				span := high[i%len(low)] - low[i%len(low)]
				centers[i] = centers[i] / span * span
			}
			p.Propose(centers, min(p.Cost(centers), math.MaxFloat64))
		})},
		{"offset", "median sum of squares", climb(func(_, high float64) float64 { return high / 5 })},
		{"units", "median sum of squares", climb(func(_, _ float64) float64 { return 2 })},
	} {
		caught[c.rule] = true
		t.Run(c.rule+"/"+c.want, func(t *testing.T) {
			s, err := newSubject(c.broken, nil)
			if err != nil {
				t.Fatal(err)
			}
			if c.want == "still running" {
				s.patience = 50 * time.Millisecond
			}
			all := rules()
			err = all[slices.IndexFunc(all, func(r rule) bool { return r.name == c.rule })].check(s)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v", err)
			}
		})
	}
	for _, r := range rules() {
		if !caught[r.name] {
			t.Errorf("no broken method tries the rule %s", r.name)
		}
	}
}

// firstValue reaches the data behind a problem, as only the built-in methods can.
func firstValue(p problem) []float64 {
	points := reflect.ValueOf(p).Elem().FieldByName("data").Elem().FieldByName("points")
	points = reflect.NewAt(points.Type().Elem(), points.UnsafePointer())
	row, _ := reflect.TypeAssert[[]float64](points.MethodByName("Row").Call([]reflect.Value{reflect.ValueOf(0)})[0])
	return row
}
