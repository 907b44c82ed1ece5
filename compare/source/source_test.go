package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/compare/source"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// read reads each text as a file named by its number.
func read(t testing.TB, o source.Options, texts ...string) ([]*source.Input, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	var paths []string
	for i, text := range texts {
		paths = append(paths, strconv.Itoa(i+1))
		if err := os.WriteFile(filepath.Clean(paths[i]), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return source.Read(t.Context(), paths, o)
}

func listed(in *source.Input) string {
	var runs []string
	for _, o := range in.Observations {
		value := fmt.Sprint(o.Value)
		if o.Failed {
			value = "failed"
		}
		runs = append(runs, o.Algorithm+" "+o.Instance+" "+value)
	}
	return strings.Join(runs, "; ")
}

func TestLayouts(t *testing.T) {
	const clean = "A p 1.5; B p 2; A q 3; B q 4"
	for name, c := range map[string]struct {
		text, want string
		o          source.Options
	}{
		"long":           {text: "algorithm,dataset,value\nA,p,1.5\nB,p,2\nA,q,3\nB,q,4\n", want: clean},
		"other headings": {text: "Data Set,Run,SCORE,Method\np,1,1.5,A\np,1,2,B\nq,1,3,A\nq,1,4,B\n", want: clean},
		"letter case":    {text: "algorithm,dataset,value\nA,p,1.5\nB,P,2\na,q,3\nb,Q,4\n", want: clean},
		"one number":     {text: "algorithm,dataset,cost\nA,p,1.5\nB,p,2\nA,q,3\nB,q,4\n", want: clean},
		"chosen column": {text: "algorithm,dataset,x,y\nA,p,0,1.5\nB,p,0,2\nA,q,0,3\nB,q,0,4\n", want: clean,
			o: source.Options{Measure: "Y"}},
		"wide": {text: "dataset,A,B\np,1.5,2\nq,3,4\n", want: clean},
		"spreadsheet": {text: "\ufeffMy results;;\r\n;;\r\nProblem;A;B\r\np;1,5;2\r\n;;\r\nq;3;4\r\nMean;2,25;3\r\n",
			want: clean},
		"tabs":   {text: "\tA\tB\np\t1.5\t2\nq\t3\t4\n", want: clean},
		"pandas": {text: ",name,A,B\n0,p,1.5,2\n1,q,3,4\n", want: clean},
		"R":      {text: "\"A\" \"B\"\n\"p\" 1.5 2\n\"q\" 3 4\n", want: clean},
		"sizes": {text: "dataset,n,D,Classes,AA,BB,Remarks\np,150,4,3,1,2,checked\nq,99,2,2,3,4,\n",
			want: "AA p 1; BB p 2; AA q 3; BB q 4"},
		"counted rows":    {text: "No.,dataset,A,B\n1,p,1.5,2\n2,q,3,4\n", want: clean},
		"index read back": {text: "Unnamed: 0,dataset,A,B\n7,p,1.5,2\n3,q,3,4\n", want: clean},
		"rows of ranks":   {text: "dataset,A,B\np,1.5,2\nq,3,4\nRank,1,2\nW/T/L,,2/0/0\n", want: clean},
		"Markdown":        {text: "| dataset | A | B |\n|:--|---:|---|\n| p | 1.5 | 2 |\n| q | 3 | 4 |\n", want: clean},
		"letters":         {text: "dataset,c,d\np,1,2\n", want: "c p 1; d p 2"},
		"accents":         {text: "algorithm,dataset,value\n\u00e9,p,1\ne\u0301,q,2\n", want: "\u00e9 p 1; \u00e9 q 2"},
		"transposed mean": {text: "algorithm,p,q,Mean\nA,1,3,2\nB,2,4,3\n", want: "A p 1; A q 3; B p 2; B q 4"},
		"statistics across": {text: "algorithm,p,q,Mean,Best,Rank\nA,1.5,2.5,2.0,1.5,1\nB,3.5,4.5,4.0,3.5,2\n",
			want: "A p 1.5; A q 2.5; B p 3.5; B q 4.5",
			o:    source.Options{Map: map[string]string{"dataset": "@header"}}},
		"a data set named Max":  {text: "dataset,A,B\nMax,1,2\nq,3,4\n", want: "A Max 1; B Max 2; A q 3; B q 4"},
		"a data set named ALL":  {text: "algorithm,p,ALL\nA,1,3\n", want: "A p 1; A ALL 3"},
		"margins of pandas":     {text: "dataset,A,B\np,1.5,2\nq,3,4\nAll,2.25,3\n", want: clean},
		"printed by pandas":     {text: "model  A  B\ndataset\np  1.5  2\nq  3  4\n", want: clean},
		"a method named GD":     {text: "dataset,GD,SGD\np,1,2\n", want: "GD p 1; SGD p 2"},
		"a size beside letters": {text: "dataset,d,A,B\np,4,1.5,2\nq,9,3,4\n", want: clean},
		"means by their stems": {text: "dataset,A_mean,A_sd,B (mean),B (sd)\np,1.5,9,2,9\nq,3,9,4,9\n", want: clean,
			o: source.Options{Algorithms: []string{"a", "B"}}},
		"hosts of numbered runs": {text: "algorithm,run,host,value\nA,1,u,1\nA,2,u,2\nA,3,v,3\nB,1,v,4\nB,2,v,5\nB,3,u,6\n",
			want: "A all runs 1; A all runs 2; A all runs 3; B all runs 4; B all runs 5; B all runs 6"},
		"a mean under ids":     {text: ",id,A,B\n0,1,1.5,2\n1,Mean,1.5,2\n", want: "A 0 1.5; B 0 2"},
		"widths and periods":   {text: "algorithm,dataset,value\nA,p,1.5\nB,p.,2\nA,q,3\nＢ,q,4\n", want: clean},
		"a phrase for a mean":  {text: "dataset,A,B\np,1.5,2\nq,3,4\nMean accuracy,2,3\nNo. of wins,0,2\n", want: clean},
		"a count of instances": {text: "dataset,Instances,A,B\np,150,1.5,2\nq,178,3,4\n", want: clean},
		"methods like settings": {text: "dataset,ID-PSO,Sample,Max-Min\np,1,2,3\n",
			want: "ID-PSO p 1; Sample p 2; Max-Min p 3"},
		"a longer heading of status": {text: "algorithm,dataset,run_status,sse\nA,p,ok,1\nB,p,failed,0\n",
			want: "A p 1; B p failed"},
		"measures that look alike": {text: "algorithm,dataset,gap,gap (%)\nA,p,1,2\n", want: "A p 2",
			o: source.Options{Measure: "gap (%)"}},
		"seeds across":     {text: "dataset,seed0,seed1\np,1,2\n", want: "1 p 1; 1 p 2"},
		"transposed":       {text: "algorithm,p,q\nA,1.5,3\nB,2,4\n", want: "A p 1.5; A q 3; B p 2; B q 4"},
		"numbers as names": {text: "dataset,10,20\np,1,2\nq,3,4\n", want: "10 p 1; 20 p 2; 10 q 3; 20 q 4"},
		"runs only": {text: "run,A,B\n1,1,2\n2,3,4\n",
			want: "A all runs 1; B all runs 2; A all runs 3; B all runs 4"},
		"unnumbered runs": {text: "algorithm,dataset,value\nA,p,1\nA,p,2\nB,p,3\nB,p,4\n",
			want: "A p 1; A p 2; B p 3; B p 4"},
		"several k":     {text: "algorithm,dataset,k,value\nA,p,2,1\nA,p,3,2\n", want: "A p:k=2 1; A p:k=3 2"},
		"sub-instances": {text: "algorithm,dataset,instance,value\nA,p,1,1\nA,q,1,2\n", want: "A p/1 1; A q/1 2"},
		"failed": {text: "dataset,A,B\np,1,2\nq,Timeout,4\nr,5,6\n",
			want: "A p 1; B p 2; A q failed; B q 4; A r 5; B r 6"},
		"failed status": {text: "algorithm,dataset,status,sse\n'=1+1,p,ok,1\nB,p,panic,\n", want: "=1+1 p 1; B p failed"},
		"groups":        {text: "algorithm,dataset,group,value\nA,p,x,1\nA,p,y,2\n", want: "A p (x) 1; A p (y) 2"},
		"one group": {text: "algorithm,dataset,group,value\nA,p,x,1\nA,p,y,2\n", want: "A p 2",
			o: source.Options{Group: "Y"}},
		"not benchmarks": {text: "dataset\tA\tB\tC\nBenchmark1\t1\t2\t3\n",
			want: "A Benchmark1 1; B Benchmark1 2; C Benchmark1 3"},

		"benchmarks": {text: "pkg: x\nBenchmarkF/n=1/alg=a%2Fb-8 1 2 sec/op\nBenchmarkF/n=1/alg=c-8 1 3 sec/op\nok x\n",
			want: "a/b F/n=1 2; c F/n=1 3"},
		"other key": {text: "BenchmarkF/impl=a 1 2 sec/op 5 B/op\n", want: "a F 5",
			o: source.Options{By: "/impl", Measure: "b/op"}},
		"ns/op": {text: "BenchmarkF/alg=a 1 2000000000 ns/op\n", want: "a F 2", o: source.Options{Measure: "ns/op"}},
		"procs": {text: "BenchmarkF/alg=a 1 2 sec/op\nBenchmarkF/alg=a-4 1 3 sec/op\n", want: "a F 2; a F-4 3"},
		"packages": {text: "pkg: x\nBenchmarkF/alg=a 1 2 sec/op\npkg: y\nBenchmarkF/alg=a 1 3 sec/op\n",
			want: "a x.F 2; a y.F 3"},
	} {
		t.Run(name, func(t *testing.T) {
			inputs, err := read(t, c.o, c.text)
			if err != nil {
				t.Fatal(err)
			}
			if got := listed(inputs[0]); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestErrorsGiveTheirPlace(t *testing.T) {
	const long, wide = "algorithm,dataset,value\nA,p,1\nB,p,2\n", "dataset,A,B\np,1,2\n"
	for text, want := range map[string]string{
		long + "A,q,\n":                     "1: line 4, column 3 (value): the cell is empty",
		long + ",q,3\n":                     "line 4, column 1 (algorithm): the cell is empty",
		long + "A,q,abc\n":                  `line 4, column 3 (value): "abc" is not a finite number`,
		long + "A,q,NaN\n":                  `line 4, column 3 (value): "NaN" is not a finite number`,
		long + "A,q,1e999\n":                "line 4, column 3 (value)",
		long + "a,p,1\n":                    "line 4 gives a result that line 2 has given",
		long + "A,Average,1\nB,Average,2\n": "omit=4-5 ",
		"algorithm,task_id,value\nA,31,1\nA,53,2\nB,31,3\nB,53,4\n": "Use:\n  --map dataset=task_id",
		"dataset,A,B,All\np,1,3,2\n":                                "All (by the heading)",
		"dataset,A_sse,A_time,B_sse,B_time\np,1,2,3,4\n":            "--alg A_sse,B_sse ",
		"command,mean,stddev,user,min\np,1,2,3,4\n":                 "Use:\n  --map algorithm=command,dataset=@none",
		"dataset,A,B,Mean,Best,Worst\np,1,3,2,1,3\n":                "Use:\n  --alg A,B ",
		"dataset,algorithm,value\np,A,1\n,B,2\nq,A,3\n,B,4\n":       "Use:\n  fill=dataset",
		"\\begin{tabular}{lrr}\nx & A & B \\\\\np & 1 & 2 \\\\\n":   "LaTeX",
		"dataset,A,B,C\np,1,2 kg,3\nq,3,4 kg,5\n":                   "B (words)",
		wide + "q,,4\n":  "line 3, column 2 (A): the cell is empty",
		wide + "q,3,x\n": `line 3, column 3 (B): "x" is not`,
		wide + "q,3\n":   "line 3",
		wide + "p,3,4\n": "line 3 gives a result that line 2 has given",

		"algorithm,seed,part,value\nA,1,u,1\nA,2,u,2\nA,3,v,3\nB,4,u,4\nB,5,u,5\nB,6,v,6\n": "(part)",

		"dataset,A,B\np,x,2\nq,3,4\n":                                  `line 2, column 2 (A): "x" is not`,
		"algorithm,dataset,value\nA,p,x\nB,p,2\n":                      `line 2, column 3 (value): "x" is not`,
		"algorithm,dataset,value\nA,p,\nB,p,2\n":                       "line 2, column 3 (value): the cell is empty",
		"algorithm,dataset,run,value\nA,p,1,1\nA,p,1,2\n":              "line 3 gives a result that line 2 has given",
		"algorithm,dataset,metric,value\nA,p,x,1\nA,p,y,2\n":           "--where metric=x",
		"algorithm,dataset,x,y\nA,p,1,2\n":                             "--measure x",
		"dataset,A,B,Average\np,1,3,2\n":                               "Average (by the heading)",
		"algorithm,p,q\nA,1,1\nB,3,3\nmean,2,2\n":                      `line 4, column 1 (algorithm): "mean" may`,
		"algorithm,F1,F2\nA,1,2\n":                                     "Use:\n  --map dataset=@header",
		"dataset,A,B\np,81%,85%\n":                                     "plain numbers",
		"dataset,A,a\np,1,2\n":                                         "column 3 (a) has values but no heading of its own",
		"dataset,A,\np,1,2\n":                                          "column 3 has values but no heading",
		"size,A,B\n10,1,2\n20,3,4\n":                                   "no column names the data sets",
		"p,1,2\nq,3,4\n":                                               "no header",
		"optimizer,case,outcome\nA,p,1\nA,q,2\n":                       "--map dataset=case",
		"algorithm,dataset,value\n":                                    "no rows",
		"":                                                             "1: ",
		"BenchmarkF 1 2 ns/op\nBenchmarkF 1 x ns/op\n":                 "1: line 2: ",
		"BenchmarkF 1 2 ns/op\nBenchmarkF 1 NaN ns/op\n":               "line 2: the value is NaN",
		"BenchmarkF 1 2 ns/op\n--- FAIL: BenchmarkG\n":                 "line 2: a benchmark failed",
		"BenchmarkF 1 2 B/op\n":                                        "B/op",
		"cpu: x\nBenchmarkF 1 2 ns/op\ncpu: y\nBenchmarkF 1 2 ns/op\n": "ran on x and y",
		"goos: linux\nPASS\n":                                          "no benchmark results",
	} {
		if _, err := read(t, source.Options{}, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestQuestionsStartWithTheirLikeliestAnswer(t *testing.T) {
	const long = "algorithm,dataset,"
	for _, c := range []struct{ text, want string }{
		{"dataset,A,B,C\np,OOM,2,3\nq,OOM,4,5\n", "--alg B,C"},
		{"dataset,A_train,A_test,B_train,B_test\np,1,2,3,4\n", "--alg A_test,B_test"},
		{"dataset,A,B,Mean of all\np,1,3,2\n", "--alg A,B"},
		{"who,p,q,r,s,t,u,v\nA,1,2,3,4,5,6,7\nB,2,3,4,5,6,7,8\n", "--map algorithm=who"},
		{long + "status,value\nA,p,ok,1\nB,p,ok,1\nC,p,,0\n", "--failed-status=empty"},
		{long + "evaluations,value\nA,p,100,1\nA,p,200,2\nB,p,100,3\nB,p,200,4\n", "--map dataset=dataset+evaluations"},
		{long + "control,value\nA,p,on,1\nA,p,off,2\nB,p,on,3\nB,p,off,4\n", "--where control=on"},
		{long + "split,value\nA,p,train80,1\nA,p,test20,2\n", "--where split=test20"},
		{long + "fold,seed,value\nA,p,1,7,1\nA,p,1,9,2\nA,p,2,7,3\nA,p,2,9,4\n", "--map run=fold+seed"},
		{long + "run,value\nA,p,1,1\nA,p,2,3\nA,p,std,1\nB,p,1,1\nB,p,2,3\nB,p,std,1\n", "omit=4+7"},
		{"dim,sse\n10,1\n30,2\n50,3\n", "--map dataset=dim"},
		{"algorithm,mean,stddev,median,user,system,min,max\nA,1,2,3,4,5,6,7\n", "--measure mean"},
		{long + "-x,-y\nA,p,1,2\n", "--measure=-x"},
		{"algorithm,objfname,value\nA,F1,1\nA,F2,2\n", "--map dataset=objfname"},
	} {
		_, err := read(t, source.Options{}, c.text)
		if err == nil || !strings.Contains(err.Error(), "Use:\n  "+c.want+" ") {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
	if _, err := read(t, source.Options{}, "dataset,A,B\np,0.7*,2\nq,0.8*,4\n"); err == nil ||
		!strings.Contains(err.Error(), `"0.7*" is not a number`) {
		t.Errorf("marked cells: got %v", err)
	}
}

func TestObjectiveSettlesNoDirection(t *testing.T) {
	for _, header := range []string{"algorithm,objective,R2", "algorithm,objective,value", "algorithm,metric,gain"} {
		inputs, err := read(t, source.Options{}, header+"\nA,sse,1\nB,sse,2\n")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := source.Pool(inputs); err == nil || !strings.Contains(err.Error(), "--higher-is-better") {
			t.Errorf("%s: got %v, want a question", header, err)
		}
	}
}

func TestDirections(t *testing.T) {
	const two = "\nA,p,1\nB,p,2\n"
	for measure, want := range map[string]compare.Measure{
		"Test Accuracy": {HigherIsBetter: true}, "F-measure": {HigherIsBetter: true}, "purity": {HigherIsBetter: true},
		"mean_squared_error": {}, "sse": {Relative: true}, "time (s)": {Relative: true},
	} {
		inputs, err := read(t, source.Options{}, "algorithm,dataset,"+measure+two)
		if err != nil {
			t.Fatal(err)
		}
		want.Name = measure
		if pool, err := source.Pool(inputs); err != nil || pool.Options.Measure != want {
			t.Errorf("%s: got %+v, %v", measure, pool, err)
		}
	}
	unsettled := "value score r2 fitness objective gamma neg_log_loss error_reduction 1-accuracy time_saved recall_error"
	for measure := range strings.FieldsSeq(unsettled) {
		inputs, err := read(t, source.Options{}, "algorithm,dataset,"+measure+two)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := source.Pool(inputs); err == nil || !strings.Contains(err.Error(), "--higher-is-better") {
			t.Errorf("%s: got %v, want a question", measure, err)
		}
	}
	for unit, higher := range map[string]bool{"MB/s": true, "B/op": false, "wins": true} {
		inputs, err := read(t, source.Options{Measure: unit}, "Unit wins better=higher\nBenchmarkF 1 2 MB/s 3 B/op 4 wins\n")
		if err != nil || inputs[0].Options.Measure.HigherIsBetter != higher {
			t.Errorf("%s: got %+v, %v", unit, inputs, err)
		}
	}
}

func TestPool(t *testing.T) {
	const header, benchmark = "algorithm,dataset,run,value\n", "BenchmarkF 1 2 sec/op\n"
	for _, c := range []struct {
		texts         []string
		overlap, want string
	}{
		{[]string{header + "A,p,1,1\n", header + "B,P,1,2\n"}, "", "A p 1; B p 2"},
		{[]string{header + "A,p,1,1\n", header + "A,p,1,1\nA,p,2,3\n"}, "1 and 2 both have A on p", "A p 1; A p 3"},
		{[]string{header + "A,p,1,1\n", header + "A,p,1,2\n"}, "1 and 2 both have A on p", "different values"},
		{[]string{header + "A,p,1,1\n", "algorithm,dataset,ari\nB,p,1\n"}, "", "1 measures value, but 2 measures ari"},
		{[]string{benchmark + "BenchmarkG/alg=a 1 3 sec/op\n"}, "", "a G 3"},
		{[]string{benchmark, benchmark, benchmark}, "", "1 F 2; 2 F 2; 3 F 2"},
		{[]string{"algorithm,dataset,group,value\nA,p,x,1\nA,p,y,2\n"}, "", "give --group one of 1 (x), 2 (y)"},
	} {
		inputs, err := read(t, source.Options{HigherIsBetter: new(false)}, c.texts...)
		if err != nil {
			t.Fatal(err)
		}
		pool, err := source.Pool(inputs)
		if overlap := source.Overlap(inputs); overlap != c.overlap {
			t.Errorf("%q: the overlap is %q", c.texts, overlap)
		}
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && listed(pool) != c.want {
			t.Errorf("%q: got %+v, %v; want %s", c.texts, pool, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("algorithm,dataset,run,value\nA,p,1,1\nB,p,1,2\n")
	f.Add(",name,A,B\n0,p,1.5,2\n1,q,failed,4\n")
	f.Add("algorithm;p;q\nA;1,5;3\nB;2;4\n")
	f.Add("BenchmarkF/group=g/alg=a-8 1 2 ns/op\n")
	f.Add("f,a_mean,a_std,dim,b\nx,1 ± 2,3,30,4\ny,2,1,30,5\nz,3,1,30,6\nMean,2,2,30,5\n")
	f.Add("fold:,0,1\nx,1,2\n")
	f.Add("algorithm,dataset,k,run,seed,status,cost,instance,group,budget,error,default_measure\n" +
		"A,p,2,1,5,ok,1,p,g,9,,cost\n")
	f.Add(`{"Action":"output","Output":"BenchmarkF 1 2 ns/op\n"}`)
	options := []source.Options{
		{}, {Measure: "value"}, {Algorithms: []string{"A"}}, {Where: []source.Condition{{Column: "1", Value: "A"}}},
		{Map: map[string]string{"algorithm": "@file", "dataset": "@header", "run": "@row"}},
		{Map: map[string]string{"algorithm": "1", "value": "last"}}, {Map: map[string]string{"run": "@header"}},
	}
	f.Fuzz(func(t *testing.T, text string) {
		o := options[len(text)%len(options)]
		o.Stdin = strings.NewReader(text)
		inputs, err := source.Read(t.Context(), []string{"-"}, o)
		if err != nil {
			return
		}
		if _, err := compare.Analyze(inputs[0].Observations, inputs[0].Options); err != nil {
			t.Errorf("%q was read, but: %v", text, err)
		}
	})
}

// BenchmarkReadAndAnalyze times what the compare command does with a long CSV.
func BenchmarkReadAndAnalyze(b *testing.B) {
	for _, instances := range []int{100, 1000} {
		b.Run(fmt.Sprintf("methods=20/instances=%d/runs=50", instances), func(b *testing.B) {
			var text strings.Builder
			text.WriteString("algorithm,dataset,run,value\n")
			random := repro.NewRand(1)
			for i := range 20 * instances * 50 {
				fmt.Fprintf(&text, "a%d,i%d,%d,%v\n", i/50%20, i/1000, i%50, random.Float64())
			}
			for b.Loop() {
				inputs, err := source.Read(b.Context(), []string{"-"}, source.Options{Stdin: strings.NewReader(text.String())})
				if err != nil {
					b.Fatal(err)
				}
				if _, err := compare.Analyze(inputs[0].Observations, inputs[0].Options); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
