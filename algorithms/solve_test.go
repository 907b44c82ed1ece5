package algorithms_test

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
)

// solveScript runs on a fake clock, on which only sleeping takes time.
func solveScript(t *testing.T, spec string, o algorithms.Options, s script) (result algorithms.Result, err error) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("trials are timed by the performance counter, which cannot be faked")
	}
	o.K = 2
	synctest.Test(t, func(t *testing.T) {
		result, err = algorithms.Solve(t.Context(), parse(t, spec, s), onALine(t, 0, 1, 10, 11), o)
	})
	return result, err
}

var oneSecond = algorithms.Options{Budget: algorithms.Budget{Time: time.Second}}

func TestALateAnswerDoesNotCount(t *testing.T) {
	got, err := solveScript(t, "script", oneSecond, func(p *algorithms.Problem) {
		p.Propose([]float64{0, 10}, 2)
		time.Sleep(2 * time.Second)
		p.Propose([]float64{0.5, 10.5}, 1)
	})
	if err != nil || got.Objective != 2 || got.Centers[0] != 0 {
		t.Errorf("got %+v, %v; want the first answer", got, err)
	}
	_, err = solveScript(t, "script", oneSecond, func(p *algorithms.Problem) {
		time.Sleep(2 * time.Second)
		p.Propose([]float64{0.5, 10.5}, 1)
	})
	if err == nil || !strings.Contains(err.Error(), "no centres within its time") {
		t.Errorf("got %v", err)
	}
}

func TestScoringIsOnNoClock(t *testing.T) {
	o := oneSecond
	o.Timeout = 2 * time.Second
	o.Observe = func(algorithms.Progress) bool {
		time.Sleep(time.Minute)
		return false
	}
	got, err := solveScript(t, "script", o, func(p *algorithms.Problem) {
		p.Propose([]float64{0, 10}, 2)
		p.Propose([]float64{0.5, 10.5}, 1)
		time.Sleep(time.Second)
	})
	if err != nil || got.Objective != 1 || got.Seconds != 1 {
		t.Errorf("got %+v, %v; want the second answer after one second", got, err)
	}
	got, err = solveScript(t, "script", o, func(p *algorithms.Problem) {
		p.Propose([]float64{0, 10}, 2)
		<-p.Context().Done()
	})
	if !errors.Is(err, algorithms.ErrTimeout) || got.Seconds != 2 {
		t.Errorf("got %+v, %v; want a timeout after two seconds", got, err)
	}
}

func TestAPolishThatHadNoTimeIsReported(t *testing.T) {
	for overrun, want := range map[time.Duration]float64{950 * time.Millisecond: 1, 2 * time.Second: 2} {
		got, err := solveScript(t, "script:polish=true", oneSecond, func(p *algorithms.Problem) {
			p.Propose([]float64{0, 10}, 2)
			time.Sleep(overrun)
		})
		if err != nil || got.Objective != want || got.CutShort != (want == 2) {
			t.Errorf("after %v: got %+v, %v", overrun, got, err)
		}
	}
}

func TestOnlyTheFirstRunCanBeCutShort(t *testing.T) {
	for passes, want := range map[float64]bool{1: true, 3: false} {
		o := algorithms.Options{Budget: algorithms.Budget{Passes: passes}}
		got, err := solveScript(t, "script", o, func(p *algorithms.Problem) {
			p.Cost(p.RandomRows())
			if !p.Charge(8) {
				p.CutShort()
			}
		})
		if err != nil || got.CutShort != want {
			t.Errorf("%v passes: got %+v, %v", passes, got, err)
		}
	}
}

func TestLabelsAreKeptAsGiven(t *testing.T) {
	labels := []int{0, 1, 1, 1} // the point 1 is nearer to the other mean
	data := onALine(t, 0, 1, 10, 13)
	got := play(t, data, func(p *algorithms.Problem) { p.ProposeLabels(labels, nil, 78) })
	if !slices.Equal(got.Labels, labels) || !slices.Equal(got.Centers, []float64{0, 8}) {
		t.Errorf("got %+v", got)
	}
	if sse := data.Labelled(got.Labels, 2).SSE; sse != 78 {
		t.Errorf("the sum of squares is %v, want 78", sse)
	}
	got = play(t, data, func(p *algorithms.Problem) {
		p.ProposeLabels(labels, nil, 78)
		p.Propose([]float64{0, 10}, 10)
	})
	if got.Labels != nil {
		t.Errorf("the labels %v outlived their answer", got.Labels)
	}
	for want, labels := range map[string][]int{"3 labels for 4 points": {0, 1, 1}, "point 4 is 2": {0, 1, 1, 2}} {
		_, err := solveScript(t, "script", algorithms.Options{}, func(p *algorithms.Problem) {
			p.ProposeLabels(labels, nil, 1)
		})
		if !errors.Is(err, algorithms.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheTreeIsPaidForOnce(t *testing.T) {
	r := newRunner(t, "kmeans", "t525") // 17 blocks, so five levels
	r.method = parse(t, "script", script(func(p *algorithms.Problem) {
		p.SpreadRows()
		p.SpreadRows()
	}))
	if got := r.run(t, 1).Passes; got != 5.0/7 {
		t.Errorf("it cost %v passes, want 5/7", got)
	}
}
