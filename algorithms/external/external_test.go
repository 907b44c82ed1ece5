package external_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/algorithmtest"
	"github.com/swarmbench/swarmbench/algorithms/external"
)

func open(t *testing.T, args ...string) *external.Program {
	t.Helper()
	p, err := external.Open(t.Context(), "p", helper(args...), "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { check(p.Close()) })
	return p
}

func onALine(values ...float64) *algorithms.Data {
	data, err := algorithms.NewData(mat.NewDense(len(values), 1, values))
	check(err)
	return data
}

func pairs() *algorithms.Data { return onALine(0, 1, 10, 11) }

// play runs a trial with k=2 in which the program follows a script.
func play(
	ctx context.Context, p *external.Program, script string, data *algorithms.Data, o algorithms.Options,
) (algorithms.Result, error) {
	m, err := algorithms.Parse("p:script="+script, p)
	if err != nil {
		return algorithms.Result{}, err
	}
	o.K = 2
	return algorithms.Solve(ctx, m, data, o)
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v\nwant %q", err, part)
		}
	}
}

func TestConformance(t *testing.T) {
	for _, encoding := range []string{"text", "binary"} {
		t.Run(encoding, func(t *testing.T) {
			t.Parallel()
			algorithmtest.Run(t, open(t, encoding), "steps=50")
		})
	}
}

func TestAnswers(t *testing.T) {
	p := open(t, "text")
	for script, want := range map[string][]float64{
		"centers 2 1 0|0.5 10.5|?|done":                    {0.5, 10.5},
		"CENTERS  2 1 inf| 3\t4 |?|done":                   {3, 4},
		"centers 2 1 5|1 2|?|centers 2 1 6|3 4|?|done":     {1, 2},
		"centers 2 1 inf|1 2|?|centers 2 1 inf|3 4|?|done": {3, 4},
		"labels 4 1 1|0 0 1 1|?|done":                      {0.5, 10.5},
		"labels 1 4 1|2 1 1 2|?|done":                      {5.5, 5.5},
		"labels 4e+00 1 1|7 7 7 7|?|done":                  {5.5, 5.5},
	} {
		got, err := play(t.Context(), p, script, pairs(), algorithms.Options{})
		if err != nil || !slices.Equal(got.Centers, want) {
			t.Errorf("%q: got %v, %v; want %v", script, got.Centers, err, want)
		}
	}
}

// The script shows each reply on standard error, and crashes to let us read it.
func TestMeteredCalls(t *testing.T) {
	p := open(t, "text")
	for script, want := range map[string]string{
		"evaluate 2 2|0 10 0.5 10.5":          "[ok 2 1 1] [2 1]",
		"evaluate 4 2 sse|0 10 0 10 0 10 0 9": "[stop 4 1 0] [2 2 2 +Inf]",
		"evaluate 1 2|NaN 10":                 "[ok 1 1 2] [+Inf]",
		"evaluate 1 2 khm 2|0 10":             "[ok 1 1 2] [3.959216]",
		"evaluate 1 2 quantization|0 10":      "[ok 1 1 2] [0.5]",
		"refine 1 2 1|0 10":                   "[ok 1 3 2] [1 0.5 10.5]",
		"refine 1 2 1 KHM 2|0.5 10.5":         "[ok 1 3 1]",
		"charge 4":                            "[ok 0 0 2.5] []",
		"charge 25":                           "[stop 0 0 3] []",
	} {
		_, err := play(t.Context(), p, script+"|?|crash", pairs(), algorithms.Options{Budget: algorithms.Budget{Passes: 3}})
		wantError(t, err, want)
	}
}

func TestAFaultFailsOneTrial(t *testing.T) {
	t.Parallel()
	p := open(t, "text")
	for script, want := range map[string]string{
		"crash":                             "the program ended (exit status 3); its last error lines:\nit broke",
		"centers 2 1 0|0 10|?|crash":        "it broke",
		"babble|crash":                      "lines:\n[31mline 99989\n",
		"close|hang":                        "closed its standard output",
		"Iteration 1":                       `stray output "Iteration 1"`,
		"flood":                             "longer than 65536 bytes",
		"centers 2 1 0|flood":               "longer than",
		"done":                              "before it proposed",
		"centers 2 1 0|NaN 1":               `invalid answer: "centers 2 1 0": the centres hold NaN`,
		"centers 2 1 inf|1e200 1":           "beyond 1e120",
		"centers 2 1 0|NA 1":                `"NA" is not a number`,
		"centers 2 1 NaN|0 1":               "followed by the objective",
		"centers 2 1|0 1":                   "followed by the objective",
		"centers 1 2 0|0 1":                 "must be k × d, which is 2 × 1",
		"centers 2 1 0|0 1 2":               "has 3 numbers, and should have all 2",
		"centers 0.5 10.5":                  "rows and columns",
		"labels 3 1 0|0 0 1":                "which is 4 × 1",
		"labels 4 1 0|0 1 2 2":              "more than k=2",
		"labels 4 1 0|0 0 -1 1":             "row 3 has the label -1",
		"labels 4 1 0|0 NaN 1 1":            "row 2 has the label NaN",
		"evaluate 2 1|0 1":                  "k·d = 2",
		"evaluate 1e15 1e15":                "smaller batches",
		"evaluate 1 2 silhouette|0 1":       "unknown objective",
		"evaluate 1 2 khm 1|0 1|?|done":     "at least 2",
		"refine 1 2|0 1":                    "most steps",
		"refine 1 2 1 quantization|0 1":     "no descent",
		"fitness 1 2 sse|0 1":               "use evaluate",
		"clusters 1 5 0|0 0 1 1 5":          "are 1 × 6",
		"clusters 1 6 0|0 0 1 2 5 6|?|done": "invalid answer",
		"charge -1":                         "whole number",
	} {
		_, err := play(t.Context(), p, script, pairs(), algorithms.Options{})
		wantError(t, err, want)
		if got, err := play(t.Context(), p, "-", pairs(), algorithms.Options{}); err != nil || got.Objective != 1 {
			t.Errorf("after %q: got %+v, %v", script, got, err)
		}
	}
}

func TestMisdeedsAfterATrialDoNotFailTheNext(t *testing.T) {
	p := open(t, "text")
	for _, misdeed := range []string{"goodbye", "crash"} {
		for range 2 {
			if _, err := play(t.Context(), p, "centers 2 1 1|0 10|?|done|"+misdeed, pairs(), algorithms.Options{}); err != nil {
				t.Errorf("%s: %v", misdeed, err)
			}
		}
	}
}

func TestHangsTimeOut(t *testing.T) {
	t.Parallel()
	p := open(t, "text")
	p.SetPatience(100 * time.Millisecond)
	const soon = time.Second
	timesOut := func(ctx context.Context, script string, b algorithms.Budget, want ...string) {
		t.Helper()
		_, err := play(ctx, p, script, pairs(), algorithms.Options{Budget: b})
		wantError(t, err, want...)
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %v is not a time-out", script, err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), soon)
	defer cancel()
	timesOut(ctx, "hang", algorithms.Budget{}, "stuck here")
	timesOut(t.Context(), "hang", algorithms.Budget{Time: soon}, "no answer within the time budget", "stuck here")
	timesOut(t.Context(), "ignore", algorithms.Budget{Passes: 5}, `no "done" within`)

	timed := algorithms.Options{Budget: algorithms.Budget{Time: soon}}
	got, err := play(t.Context(), p, "centers 2 1 2|0 10|?|hang", pairs(), timed)
	if err != nil || got.Objective != 2 {
		t.Errorf("an answer given in time must stand: got %+v, %v", got, err)
	}
	p.SetStartTime(0)
	timesOut(t.Context(), "-", algorithms.Budget{}, "did not start within")
}

func TestAHangWithoutAnyTimeLimitFailsItsTrial(t *testing.T) {
	t.Parallel()
	p := open(t, "text")
	p.SetSilence(time.Second)
	_, err := play(t.Context(), p, "hang", pairs(), algorithms.Options{Budget: algorithms.Budget{Passes: 10}})
	wantError(t, err, "no message for 1s", "stuck here")
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("%v is not a time-out", err)
	}
}

func TestATimeoutReplacesTheLimitOnSilence(t *testing.T) {
	t.Parallel()
	p := open(t, "text")
	p.SetSilence(time.Second)
	_, err := play(t.Context(), p, "hang", pairs(), algorithms.Options{Timeout: 2 * time.Second})
	if !errors.Is(err, algorithms.ErrTimeout) {
		t.Errorf("got %v, want the trial's own time-out", err)
	}
}

func TestAProgramUnderItsOwnRuleIsToldOfNoLimit(t *testing.T) {
	_, err := play(t.Context(), open(t, "text"), "told BUDGET", pairs(), algorithms.Options{})
	wantError(t, err, `"told inf inf"`)
}

func TestReachingTheTargetEndsTheTrialAndKeepsTheProcess(t *testing.T) {
	p, data := open(t, "text"), pairs()
	p.SetPatience(time.Minute)
	stop := algorithms.Options{Budget: algorithms.Budget{Time: time.Hour}}
	stop.Observe = func(algorithms.Progress) bool { return true }
	const script = "identify|centers 2 1 0|5 5|?|refine 1 2 1|0 1|?|done"
	first, err := play(t.Context(), p, script, data, stop)
	check(err)
	second, err := play(t.Context(), p, script, data, stop)
	if err != nil || first.Objective == 0 || second.Objective != first.Objective {
		t.Errorf("got processes %v and %v, %v", first.Objective, second.Objective, err)
	}
}

// The script identify answers with the times that it was sent data and its
// threads as centres, and with its process id as the objective.
func TestOneProcessAndOneCopyOfTheDataPerWorker(t *testing.T) {
	t.Setenv("OMP_NUM_THREADS", "8")
	const workers = 3
	p, data := open(t, "text"), pairs()
	var processes sync.Map
	for range 4 {
		var arrived, trials sync.WaitGroup
		arrived.Add(workers)
		together := func(algorithms.Progress) bool { arrived.Done(); arrived.Wait(); return false }
		for range workers {
			trials.Go(func() {
				got, err := play(t.Context(), p, "identify|done", data, algorithms.Options{Observe: together})
				processes.Store(got.Objective, true)
				if err != nil || !slices.Equal(got.Centers, []float64{1, 1}) {
					t.Errorf("got %v loads and threads, %v", got.Centers, err)
				}
			})
		}
		trials.Wait()
	}
	started := 0
	for range processes.Range {
		started++
	}
	if started != workers {
		t.Errorf("%d workers used %d processes", workers, started)
	}
}

func TestParameters(t *testing.T) {
	p := open(t, "say", "swarmbench 1", "param Rate float 0.50 min=0 max=1 tune=0.1..1,log how fast",
		"param mode string a choices=a,B", "param fast bool TRUE", "ready")
	m, err := algorithms.Parse("P:RATE=0.5:mode=b", p)
	check(err)
	if m.Label() != "p:mode=B" || !strings.HasSuffix(m.Key(), ":rate=0.5:mode=B:fast=true:polish=false") {
		t.Fatalf("got %s with the key %s", m.Label(), m.Key())
	}
	if !m.Info().Unmetered || m.Parameters()[0].Help != "how fast" ||
		m.Parameters()[0].Tune != "0.1..1,log" {
		t.Errorf("got %+v with %+v", m.Info(), m.Parameters())
	}
	_, err = algorithms.Parse("p:rate=2", p)
	wantError(t, err, "must be 0 to 1")
	_, err = algorithms.Parse("p:rat=1", p)
	wantError(t, err, "did you mean rate?")
	_, err = play(t.Context(), open(t, "text"), "a\ntrial 1", pairs(), algorithms.Options{})
	wantError(t, err, "must be one line")
}

func TestBadStarts(t *testing.T) {
	for lines, want := range map[string]string{
		"Welcome!":                                                   `stray output "Welcome!"`,
		"swarmbench 3":                                               `version "3" of the protocol`,
		"swarmbench 1":                                               "exit status 0); its last error lines:\nstarting",
		"swarmbench 1|meterd":                                        `"meterd"`,
		"swarmbench 1|metered false":                                 "takes no value",
		"swarmbench 1|param a number 1":                              "TYPE is int",
		"swarmbench 1|param a:b int 1":                               "only letters",
		"swarmbench 1|param polish int 1":                            "another name",
		"swarmbench 1|param a int 1 min=x":                           "min must be a number",
		"swarmbench 1|param a int x|ready":                           "a=x: must be a whole number",
		"swarmbench 1|param a int 1|param A int 1|ready":             "twice",
		"swarmbench 2|param a int 1 min=1 tune=0..9|ready":           "cannot tune a=0..9",
		"swarmbench 2|objective contest|param objective int 1|ready": "parameter objective already",
		"swarmbench 1|source absent.py|ready":                        "absent.py",
	} {
		_, err := external.Open(t.Context(), "p", helper(strings.Split("say|"+lines, "|")...), "")
		wantError(t, err, "program p: ", want)
	}
	for want, command := range map[string][]string{"is empty": nil, "a word of its own": {"echo hello; exit"}} {
		_, err := external.Open(t.Context(), "p", command, "")
		wantError(t, err, want)
	}
}
