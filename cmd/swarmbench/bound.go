package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/bound/certificate"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/param"
)

type boundCmd struct {
	Data        string      `arg:"" help:"A data set, a file, or - for standard input, with options as for cluster."`
	K           *int        `short:"k" placeholder:"K" help:"The number of clusters (default: the number of classes)."`
	Objective   string      `placeholder:"sse|distance" help:"The cost to bound (default: sse)."`
	Gap         *float64    `placeholder:"1e-4" help:"Stop once 1 - lower/upper is this small (default: 1e-4)."`
	Time        span        `placeholder:"10s" help:"Stop after this long (default: 10s)."`
	Workers     workerCount `placeholder:"N" help:"Processors to use (default: all)."`
	Seed        uint64      `default:"1" placeholder:"S" help:"The seed (default: 1)."`
	Certificate string      `placeholder:"FILE" help:"Write the proof, as JSON."`
	Check       string      `placeholder:"FILE" help:"Verify such a proof, and search for nothing."`
	JSON        bool        `help:"Print JSON in place of the summary."`
}

const (
	defaultBoundTime = 10 * time.Second
	boundDigits      = 10
)

func (*boundCmd) Help() string {
	return `Finds the best clustering, and proves a cost that no clustering can beat.
Ctrl-C ends the proof, and gives the bound so far.

Examples:

    swarmbench bound iris
    swarmbench bound plants.csv -k 4 --objective distance --gap 1e-3 --time 1m
    swarmbench bound glass --certificate glass.json
    swarmbench bound glass --check glass.json`
}

func (cmd *boundCmd) Run(ctx context.Context, c *console) error {
	objective, err := cmd.checkFlags()
	if err != nil {
		return err
	}
	in, err := newLoader(c).Load(ctx, cmd.Data)
	if err != nil {
		return err
	}
	c.notices(in.Notes)
	if cmd.Check != "" {
		return cmd.check(ctx, c, in)
	}
	return cmd.prove(ctx, c, in, objective)
}

func (cmd *boundCmd) checkFlags() (algorithms.Objective, error) {
	objective, err := algorithms.ParseObjective(cmp.Or(cmd.Objective, algorithms.SSE))
	switch {
	case err != nil:
		return objective, usageError{err}
	case !bound.Supports(objective):
		return objective, usageErrorf("bounds can be proved for sse and distance, but not for %s", objective.Name())
	case cmd.K != nil && *cmd.K < 1:
		return objective, usageErrorf("-k is %d; it must be at least 1", *cmd.K)
	case cmd.Gap != nil && !(*cmd.Gap >= 0 && *cmd.Gap < 1):
		return objective, usageErrorf("--gap is %v; give a fraction below 1, such as 1e-4 for 0.01%%", *cmd.Gap)
	case cmd.Check != "" && (cmd.Certificate != "" || cmd.Gap != nil || cmd.Time != 0):
		return objective, usageErrorf("--check searches for nothing, so it takes no --certificate, --gap or --time")
	}
	return objective, checkOutputs("--json and --certificate", cmd.JSON, []string{cmd.Certificate})
}

func (cmd *boundCmd) workers() int { return cmp.Or(int(cmd.Workers), runtime.GOMAXPROCS(0)) }

func (cmd *boundCmd) prove(ctx context.Context, c *console, in *datasets.Instance, o algorithms.Objective) error {
	k := *cmp.Or(cmd.K, &in.K)
	if k == 0 {
		return usageErrorf("%s has no classes from which to take k; give -k 3, say", in.Label)
	}
	if cmd.K == nil && in.WhyK() != "" {
		c.notice(in.WhyK())
	}
	outputs := []string{cmd.Certificate}
	err := spareInput(in, outputs)
	if err != nil {
		return err
	}
	status := newBoundStatus(c.stderr)
	result, err := bound.Prove(ctx, in.Data, bound.Options{
		K:         k,
		Objective: o,
		Gap:       *cmp.Or(cmd.Gap, new(bound.DefaultGap)),
		Time:      cmp.Or(time.Duration(cmd.Time), defaultBoundTime),
		Workers:   cmd.workers(),
		Seed:      cmd.Seed,
		Progress:  status.show,
	})
	status.clear()
	if err != nil {
		return fmt.Errorf("%s: %w", in.Label, err)
	}
	// The answer goes first, so that a full disk does not lose it.
	writeJSON := func(w io.Writer) error { return writeBoundJSON(w, in, result) }
	err = writeMain(c, cmd.JSON, outputs, writeJSON, summarizeBound(in, o, result))
	if err != nil {
		return err
	}
	return writeTo(c, cmd.Certificate, func(w io.Writer) error { return json.NewEncoder(w).Encode(result.Certificate) })
}

func lowerText(lower float64) string {
	return number.Digits(bound.RoundDown(lower, boundDigits), boundDigits)
}

func summarizeBound(in *datasets.Instance, o algorithms.Objective, r bound.Result) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, k = %d, %s\n\n", in.Label, r.Certificate.K, o.Title())
	fmt.Fprintf(&b, "best found   %s\n", number.Digits(r.Upper, boundDigits))
	fmt.Fprintf(&b, "lower bound  %s\n", lowerText(r.Lower))
	fmt.Fprintf(&b, "proof took   %s\n", number.Seconds(r.Seconds))
	if r.Cases > 1 {
		fmt.Fprintf(&b, "cases        %s\n", number.Count(r.Cases))
	}
	fmt.Fprintf(&b, "\nThe best clustering found is optimal to within %s.\n", bound.Within(r.Gap()))
	if !r.Reached {
		fmt.Fprintln(&b, r.Reason)
	}
	return b.String()
}

func writeBoundJSON(w io.Writer, in *datasets.Instance, r bound.Result) error {
	_, d := in.Data.Dims()
	var centers [][]float64
	for j := range r.Certificate.K {
		centers = append(centers, in.Scaling.Restore(r.Centers[j*d:][:d]))
	}
	return json.NewEncoder(w).Encode(map[string]any{
		"instance":  in.Label,
		"k":         r.Certificate.K,
		"objective": r.Certificate.Objective,
		"upper":     r.Upper,
		"lower":     r.Lower,
		"gap":       r.Gap(),
		"seconds":   r.Seconds,
		"reached":   r.Reached,
		"reason":    r.Reason,
		"cases":     r.Cases,
		"centers":   centers,
	})
}

// askedK returns the k that the command line gives, by -k or as the data's option, or else 0.
func (cmd *boundCmd) askedK(in *datasets.Instance) int {
	_, options := param.Split(cmd.Data)
	if cmd.K == nil && !slices.ContainsFunc(options, func(o param.Option) bool { return o.Key == "k" }) {
		return 0
	}
	return *cmp.Or(cmd.K, &in.K)
}

func (cmd *boundCmd) check(ctx context.Context, c *console, in *datasets.Instance) error {
	text, err := os.ReadFile(cmd.Check)
	if err != nil {
		return err
	}
	proof := certificate.Certificate{Lower: math.NaN()} // which stays if the file has no such key
	err = json.Unmarshal(text, &proof)
	switch {
	case err != nil:
		return fmt.Errorf("%s is not a certificate: %w", cmd.Check, err)
	case proof.Multipliers == nil:
		return fmt.Errorf("%s is not a certificate: it has no multipliers; write one with --certificate", cmd.Check)
	case math.IsNaN(proof.Lower):
		return fmt.Errorf(`%s is not a certificate: it has no key "lower", and so claims nothing`, cmd.Check)
	case cmd.askedK(in) != 0 && cmd.askedK(in) != proof.K:
		return fmt.Errorf("%s is for k = %d, not %d", cmd.Check, proof.K, cmd.askedK(in))
	case cmd.Objective != "" && !strings.EqualFold(cmd.Objective, proof.Objective):
		return fmt.Errorf("%s is for the objective %q, not %s", cmd.Check, proof.Objective, cmd.Objective)
	}
	began := time.Now()
	err = proof.Check(ctx, in.Data, cmd.workers())
	if errors.Is(err, context.Canceled) {
		return err
	}
	if err != nil {
		return fmt.Errorf("%s does not prove its bound for %s: %w", cmd.Check, in.Label, err)
	}
	writeJSON := func(w io.Writer) error {
		return json.NewEncoder(w).Encode(map[string]any{
			"instance":  in.Label,
			"k":         proof.K,
			"objective": proof.Objective,
			"lower":     proof.Lower,
			"valid":     true,
			"seconds":   time.Since(began).Seconds(),
		})
	}
	summary := fmt.Sprintf("The certificate is valid: with k = %d, no clustering of %s has %s below %s.\n",
		proof.K, in.Label, proof.Objective, lowerText(proof.Lower))
	return writeMain(c, cmd.JSON, nil, writeJSON, summary)
}

// A boundStatus shows the interval so far: on one line of a terminal, or now and then in a log.
type boundStatus struct {
	w        io.Writer
	terminal bool
	shown    time.Time
}

const eraseLine = "\r\x1b[K"

func newBoundStatus(w io.Writer) *boundStatus {
	f, isFile := w.(*os.File)
	return &boundStatus{w: w, terminal: isFile && term.IsTerminal(int(f.Fd())), shown: time.Now()}
}

func (s *boundStatus) show(p bound.Progress) {
	start, end, pause := "", "\n", 2*time.Second
	if s.terminal {
		start, end, pause = eraseLine, "", 0
	}
	if p.Overdue {
		s.clear()
		fmt.Fprintln(s.w, "The time is up, but the first bound needs the data's principal axes. Ctrl-C stops without it.")
		return
	}
	if time.Since(s.shown) < pause {
		return
	}
	s.shown = time.Now()
	fmt.Fprintf(s.w, "%s%s: optimum from %s to %s, gap %s%s", start, number.Seconds(p.Seconds),
		lowerText(p.Lower), number.Digits(p.Upper, boundDigits), bound.Within(p.Gap()), end)
}

func (s *boundStatus) clear() {
	if s.terminal {
		fmt.Fprint(s.w, eraseLine)
	}
}
