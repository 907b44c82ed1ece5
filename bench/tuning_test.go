package bench_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/contest"
)

// marksman proposes random rows, moved by how far its aim is from 0.7. Its idle
// parameter changes which rows a seed gives, but not their chances.
type marksman struct {
	Aim  float64 `param:"aim" min:"0" max:"1" tune:"0..1"`
	Idle int     `param:"idle" tune:"1..1000,log"`

	onRun func()
}

func (marksman) Info() algorithms.Info {
	return algorithms.Info{Name: "marksman", Revision: 1, Objective: algorithms.SSE}
}

func (m marksman) Run(p *algorithms.Problem) error {
	if m.onRun != nil {
		m.onRun()
	}
	for range m.Idle {
		p.Rand().Uint64()
	}
	centers := p.RandomRows()
	low, high := p.Bounds()
	for i := range centers {
		centers[i] += 3 * (m.Aim - 0.7) * (high[i%len(high)] - low[i%len(low)])
	}
	p.Propose(centers, 0)
	return nil
}

func tuningStudy(t *testing.T, method string, trials int) *study.Study {
	t.Helper()
	s, err := study.NewTuning("t", method, []string{"iris", "ruspini", "wine"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	s.Tune.Trials = trials
	s.Groups[0].RunOnce = true
	return s
}

func tuneIn(ctx context.Context, dir string, s *study.Study, own marksman, workers int) (*model.Results, error) {
	plan, err := bench.NewPlan(ctx, s, bench.Environment{Algorithms: []algorithms.Algorithm{own}})
	if err != nil {
		return nil, err
	}
	_, err = plan.Run(ctx, dir, bench.RunOptions{Workers: workers})
	err = errors.Join(err, plan.Close())
	if err != nil {
		return nil, err
	}
	return store.Open(dir)
}

func mustTune(t *testing.T, dir string, s *study.Study, own marksman, workers int) *model.Results {
	t.Helper()
	res, err := tuneIn(t.Context(), dir, s, own, workers)
	if err != nil {
		t.Fatal(err)
	}
	return res
}

func TestTuningFindsTheParameterThatMatters(t *testing.T) {
	dir := t.TempDir()
	res := mustTune(t, dir, tuningStudy(t, "marksman", 400), marksman{Idle: 1}, 2)
	gain := contest.Gains(res, 0)[0]
	text, _ := res.FindMethod(gain.Tuned).Parameter("aim")
	aim, _ := strconv.ParseFloat(text, 64)
	if math.Abs(aim-0.7) > 0.06 || gain.Verdict != contest.Better || gain.Ablation[0].Parameter != "aim" {
		t.Errorf("got %s, %s, and the ablation %+v", gain.Tuned, gain.Verdict, gain.Ablation)
	}
	if len(gain.Instances) != 1 || gain.Instances[0].Instance.Label != "wine" {
		t.Errorf("tested on %+v, want the last of the data sets", gain.Instances)
	}

	races, err := store.Open(filepath.Join(dir, store.TuningDir))
	if err != nil {
		t.Fatal(err)
	}
	trials, seeds := 0, map[string]uint64{}
	for _, c := range races.Groups[0].Cells {
		for _, r := range c.Records {
			trials++
			block := fmt.Sprint(c.Instance.Label, r.Run)
			if seeds[block] != 0 && seeds[block] != r.Seed || c.Instance.Label == "wine" {
				t.Fatalf("run %d of %s has a seed of its own, or is held out", r.Run, c)
			}
			seeds[block] = r.Seed
		}
	}
	if trials != gain.Trials || trials > 400 || trials < 390 {
		t.Errorf("the folder has %d trials of the race, and the plan says %d of 400", trials, gain.Trials)
	}
}

func TestAStoppedRaceResumesToTheSameEnd(t *testing.T) {
	var whole, parts atomic.Int64
	s := tuningStudy(t, "marksman", 200)
	want := mustTune(t, t.TempDir(), s, marksman{Idle: 1, onRun: func() { whole.Add(1) }}, 8)

	dir := t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopping := marksman{Idle: 1, onRun: func() {
		if parts.Add(1) == 90 {
			stop()
		}
	}}
	_, err := tuneIn(ctx, dir, s, stopping, 1)
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	mustTune(t, dir, s, stopping, 1)
	got := mustTune(t, dir, s, stopping, 1)
	if !reflect.DeepEqual(got.Tunings, want.Tunings) {
		t.Errorf("got %+v, want %+v", got.Tunings[0], want.Tunings[0])
	}
	if parts.Load() != whole.Load()+1 {
		t.Errorf("three calls ran %d trials, and one %d; only the stopped one may run twice", parts.Load(), whole.Load())
	}
}

func TestAParameterWithNoEffectRarelyGains(t *testing.T) {
	// A wide level makes false claims common enough to count in few repetitions.
	const repetitions, level = 60, 0.3
	tested, gains := 0, 0
	for seed := range uint64(repetitions) {
		s := tuningStudy(t, "marksman:aim=0.7", 40)
		s.Groups[0].Seed = seed
		gain := contest.Gains(mustTune(t, t.TempDir(), s, marksman{Idle: 1}, 1), level)[0]
		if gain.Verdict != contest.Unchanged {
			tested++
		}
		if gain.Verdict == contest.Worse && gain.Best() != gain.Default {
			t.Errorf("seed %d: %s is worse than the defaults, and is called the best", seed, gain.Best())
		}
		if gain.Verdict == contest.Better {
			gains++
		}
	}
	if tested < repetitions/2 || float64(gains) > level*float64(tested) {
		t.Errorf("of %d winners that are not the defaults, %d claim a gain", tested, gains)
	}
}

func TestTuningRefuses(t *testing.T) {
	const head = "data = ['iris', 'wine']\nalgorithms = ['pso:swarm=10', 'kmeans']\n"
	for text, want := range map[string]string{
		"tune = { data = ['glass', 'IRIS'] }":                       "s.toml:3: iris is both tuned on and tested on",
		"tune = { data = ['glass'], trials = 5 }":                   "give from 20",
		"tune = { trials = 50 }":                                    "s.toml:3: tune names no data",
		"tune = 3":                                                  "must be a table",
		"tune = { data = 'glass', ranges = 'de:f=0..1' }":           `ranges for "de", which is not in the study`,
		"tune = { data = 'glass', ranges = 'pso:swarm=2..9' }":      "swarm has both a value and a range",
		"tune = { data = 'glass', ranges = 'pso:inertai=0..1' }":    "did you mean inertia",
		"tune = { data = 'glass', ranges = 'pso:c1=-1..1' }":        "must be at least 0",
		"tune = { data = 'glass', ranges = 'pso:objective=sse,x' }": "objective",
	} {
		s, err := study.Parse("s.toml", []byte(head+text))
		if err == nil {
			_, err = bench.NewPlan(t.Context(), s, bench.Environment{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func BenchmarkTune(b *testing.B) {
	for _, method := range []string{"pso", "de", "abc-pso-khm"} {
		b.Run(method, func(b *testing.B) {
			s, err := study.NewTuning("t", method, []string{"iris", "wine", "glass"}, []string{"ruspini"})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				_, err = tuneIn(b.Context(), b.TempDir(), s, marksman{}, 0)
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
