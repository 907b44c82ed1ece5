package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

// An attempt is what a user sees who types a command, and then what each refusal advises first.
type attempt struct {
	code           int
	stdout, stderr string
	// advice holds what each refusal said to type, and transcript all that was said.
	advice     []string
	transcript string
}

func followAdvice(t *testing.T, command string) attempt {
	t.Helper()
	const patience = 5
	args, err := shellquote.Split(command)
	if err != nil {
		t.Fatal(err)
	}
	var a attempt
	for range patience {
		var stdout, stderr strings.Builder
		a.code = run(args, strings.NewReader(""), &stdout, &stderr)
		a.stdout, a.stderr = stdout.String(), stderr.String()
		a.transcript += a.stderr
		_, answers, asks := strings.Cut(a.stderr, ". Use:\n")
		if a.code == exitOK || !asks {
			return a
		}
		first, _, _ := strings.Cut(answers, "  # ")
		words, err := shellquote.Split(first)
		if err != nil {
			t.Fatal(err)
		}
		a.advice = append(a.advice, strings.Join(words, " "))
		if words[0] == "swarmbench" {
			args = words[1:]
		} else {
			args[1] = words[0]
		}
	}
	t.Fatalf("the advice never ends:\n%s", a.transcript)
	return a
}

// A readingCase is a command, the last advice that it should get, if any, the
// reading that this should lead to, and a text that should be said on the way.
type readingCase struct{ command, advice, want, says string }

func checkCases(t *testing.T, dir string, cases []readingCase, describe func(output []byte) (string, error)) {
	t.Helper()
	t.Chdir(dir)
	var commands string
	for _, c := range cases {
		commands += c.command + " "
		a := followAdvice(t, c.command+" --json")
		got, advice := "refused", ""
		if a.code == exitOK {
			var err error
			got, err = describe([]byte(a.stdout))
			if err != nil {
				t.Fatalf("%s: %v", c.command, err)
			}
		}
		if len(a.advice) > 0 {
			advice = strings.Replace(a.advice[len(a.advice)-1], " --json", "", 1)
		}
		adviceIsRight := strings.HasSuffix(advice, c.advice) && (advice == "") == (c.advice == "")
		if got != c.want || !adviceIsRight || !strings.Contains(a.transcript, c.says) {
			t.Errorf("%s\ngot  %s, after %q\nwant %s, after %q, and to be told %q:\n%s",
				c.command, got, advice, c.want, c.advice, c.says, a.transcript)
		}
	}
	files, _ := os.ReadDir(".")
	for _, file := range files {
		if !strings.Contains(commands, file.Name()) {
			t.Errorf("no case reads %s", filepath.Join(dir, file.Name()))
		}
	}
}

func describeClustering(output []byte) (string, error) {
	var r struct {
		N, D, K     int
		ARI         *float64
		Labels      []*int
		Suggestions []struct{ K int }
	}
	err := json.Unmarshal(output, &r)
	text := fmt.Sprintf("%dx%d k=%d", r.N, r.D, r.K)
	switch {
	case r.Suggestions != nil:
		text = fmt.Sprintf("%dx%d k=%v", r.N, r.D, r.Suggestions)
	case r.ARI != nil:
		text += fmt.Sprintf(" ari=%.1f", *r.ARI)
	case r.N <= 8:
		text += " labels="
		for _, label := range r.Labels {
			text += fmt.Sprint(*label)
		}
	}
	return text, err
}

func TestDataCases(t *testing.T) {
	checkCases(t, "testdata/cases/data", []readingCase{
		{"cluster numeric-header.csv -k 2", "numeric-header.csv:header=yes", "30x4 k=2", ""},
		{"cluster id-number.csv", "", "8x2 k=2 ari=1.0", "IDNumber (an id)"},
		{"cluster id-unknown.csv", "id-unknown.csv:ignore=Kennung", "8x2 k=2 ari=1.0", "nearly all the variance"},
		{"cluster near-constant.csv:scale=zscore -k 2", "", "8x2 k=2 labels=00001111", ""},
		{"cluster near-constant.csv:scale=minmax -k 2", "", "8x2 k=2 labels=00001111", ""},
		{"cluster gender-as-class.csv -k 2", "", "8x2 k=2 labels=00001111", "class=Gender"},
		{"cluster class-among-numbers.csv -k 2", "class-among-numbers.csv:class=5", "16x2 k=2 ari=-0.1", ""},
		{"cluster noise-class.csv", "", "10x2 k=2 ari=1.0", "counts neither in k nor in the scores"},
		{"cluster class-case.arff", "", "6x2 k=3 ari=1.0", "k = 3, the number of classes"},
		{"cluster arff-comment.arff", "", "5x2 k=2 ari=1.0", ""},
		{"cluster arff-na.arff", "", "4x2 k=2 ari=1.0", ""},
		{"cluster arff-blanks.arff", "", "4x2 k=2 ari=1.0", ""},
		{"cluster arff-weights.arff", "", "refused", "instance weight"},
		{"cluster keel-null.dat", "keel-null.dat:missing=drop", "3x2 k=2 ari=1.0", ""},
		{"cluster tsplib.tsp -k 2", "", "4x2 k=2 labels=0011", ""},
		{"cluster libsvm.svm", "", "4x3 k=2 ari=1.0", "as the format declares"},
		{"cluster perfect-ch.csv -k 1..3", "", "7x1 k=[{3} {3} {3}]", ""},
	}, describeClustering)

	a := followAdvice(t, "cluster gender-as-class.csv")
	if len(a.advice) != 1 || !strings.Contains(a.transcript, "\n  gender-as-class.csv:class=Gender ") {
		t.Errorf("k was not asked for:\n%s", a.transcript)
	}
}

// describeRanking gives the methods from the best, and the numbers of instances and of runs on the first.
func describeRanking(output []byte) (string, error) {
	var r struct {
		Ranks     map[string]float64
		Instances []struct {
			Algorithms map[string]struct{ Runs int }
		}
	}
	if err := json.Unmarshal(output, &r); err != nil || len(r.Instances) == 0 || len(r.Ranks) == 0 {
		return "", fmt.Errorf("no ranking in %.300s (%w)", output, err)
	}
	methods := slices.Sorted(maps.Keys(r.Ranks))
	slices.SortStableFunc(methods, func(a, b string) int { return int(1000 * (r.Ranks[a] - r.Ranks[b])) })
	runs := r.Instances[0].Algorithms[methods[0]].Runs
	return fmt.Sprintf("%s %dx%d", strings.Join(methods, ">"), len(r.Instances), runs), nil
}

func TestResultsCases(t *testing.T) {
	const lower, higher = "--lower-is-better", "--higher-is-better"
	checkCases(t, "testdata/cases/results", []readingCase{
		{"compare direction.csv", "", "good>bad 7x1", ""},
		{"compare train-and-test.csv", "--where split=test", "honest>overfit 10x1", ""},
		{"compare setting-columns.csv", lower, "wolf>swarm 10x1", "Left out: Dim"},
		{"compare setting-unknown.csv " + lower, "--alg swarm,wolf", "wolf>swarm 4x1", "Vars (constant)"},
		{"compare mean-std-columns.csv " + lower, "--alg swarm,wolf", "wolf>swarm 9x1", "swarm_std, wolf_std (by"},
		{"compare strong_accuracy.csv weak_accuracy.csv", higher, "strong>weak 12x3", ""},
		{"compare shared-seed.csv --measure value", lower, "A>B 1x1", "not independent"},
		{"compare jmetal.csv", "--where IndicatorName=HV", "two>one 1x2", ""},
		{"compare jmetal.csv --where IndicatorName=GD", "", "one>two 1x2", ""},
		{"compare header-names.csv", "", "one>two 2x1", ""},
		{"compare plus-minus.csv", lower, "wolf>swarm 2x1", "deviation, is not used"},
		{"compare cv-results.csv", "--map algorithm=param_kernel " + higher, "rbf>poly 1x2", "a table is long"},
		{"compare bench-config-key.txt --by note", "", "before>after 1x1", ""},
		{"compare bench-json.json", "", "a>b 1x1", ""},
		{"compare bench-before.txt bench-panic.txt --fail-on-regression", "", "refused", "a benchmark failed"},
		{"compare bench-before.txt bench-killed.txt --fail-on-regression", "", "refused", "ends before its PASS"},
	}, describeRanking)
}

// The files come from testdata/layouts.py. In each, "good" is the best method.
func TestLayoutsOfOtherPrograms(t *testing.T) {
	const lower, higher = "--lower-is-better", "--higher-is-better"
	checkCases(t, "testdata/layouts", []readingCase{
		{"compare evocluster.csv --measure SSE", "", "good>bad 3x4", ""},
		{"compare evocluster.csv", "", "good>bad 3x4", "Values: the column SSE"},
		{"compare evocluster-objectives.csv", "--where objfname=SSE", "good>bad 3x4", ""},
		{"compare good_best_fit.csv bad_best_fit.csv " + lower,
			"--map algorithm=@file,dataset=@header,run=@row", "good>bad 3x4", ""},
		{"compare good-trials.csv bad-trials.csv " + lower, "--map algorithm=@file,dataset=@header", "good>bad 3x4", ""},
		{"compare good/results.csv bad/results.csv", "", "good>bad 3x4", ""},
		{"compare scmamp.csv " + lower, "--map algorithm=@header,dataset=Size+Radius,run=@row", "good>bad 4x4", ""},
		{"compare unknown-headings.csv", "value=Fehler " + lower, "good>bad 3x1", ""},
		{"compare unknown-runs.csv", "--map run=lauf", "good>bad 3x4", ""},
		{"compare dimensions.csv", "--map dataset=function+dim", "good>bad 6x4", ""},
		{"compare folds.csv", "--map run=repeat+fold", "good>bad 3x4", ""},
		{"compare runs-across.csv", lower, "good>bad 3x4", ""},
		{"compare two-line-header.csv " + lower, "--alg bad,good", "good>bad 3x1", ""},
		{"compare pandas-agg.csv " + lower, "--alg bad,good", "good>bad 3x1", ""},
		{"compare statistic-rows.csv " + lower, "--where Stat=Mean", "good>bad 3x1", ""},
		{"compare long-statistics.csv " + lower, "--measure mean", "good>bad 3x1", ""},
		{"compare unknown-deviations.csv " + lower, "--alg good,bad", "good>bad 3x1", "scale"},
		{"compare ranks.csv " + lower, "--alg good,bad", "good>bad 3x1", "sums up the other rows"},
		{"compare scheduler.csv", "--failed-status=OUT_OF_MEMORY", "good>bad 3x4", ""},
		{"compare no-header.csv " + lower, "--map algorithm=1,dataset=2,value=3", "good>bad 3x1", ""},
		{"compare scores.xlsx", "scores.xlsx:sheet=Accuracy " + higher, "good>bad 3x1", ""},
		{"compare scores.xlsx:sheet=runs", "", "good>bad 3x4", ""},
	}, describeRanking)
}
