package reports_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/doc"
)

func TestTheClassicTable(t *testing.T) {
	// b runs from 101 to 110, a is 10 lower on set1 and like b on set2, and c is 10 higher.
	res := madeUp(abc, 2, 10, func(method, instance, run int) float64 {
		return float64(best+run) + [][]float64{{-10, 0}, {0, 0}, {10, 10}}[method][instance]
	})
	p := render(t, build(t, res, reports.Options{Control: "b", Print: reports.Print{Digits: 4}}))
	p.table("Sum of squares over 10 runs").has("better (+) or worse (−) than b, or", "Wilcoxon rank-sum", `
| set1 | best | **91.00** | 101.0 | 111.0 |
| | mean | **95.50** | 105.5 | 115.5 |
| | worst | **100.0** | 110.0 | 120.0 |
| | SD | 3.028 | 3.028 | 3.028 |
| | test | + | | − |
| set2 | best | **101.0** | **101.0** | 111.0 |`, `
| | test | = | | − |
| total | +/=/− | 1/1/0 | | 0/0/2 |
| mean rank | | **1.25** | 1.75 | 3.00 |`) // R: sd(1:10) is 3.02765
	p.table("ARI over 10 runs; higher is better").has("| | test | + | | − |")
}

func TestBoldNeverStandsBesideAnEqualPlainNumber(t *testing.T) {
	random := repro.NewRand(1)
	res := madeUp(abc, 8, 9, func(method, _, _ int) float64 {
		return best + float64(random.IntN(2+method))*[]float64{1e-7, 1e-3, 0.1}[random.IntN(3)]
	})
	checked := 0
	for _, digits := range []int{0, 2, 5} {
		report := build(t, res, reports.Options{Print: reports.Print{Digits: digits}})
		for _, block := range slices.Concat(report.Blocks, report.Appendix) {
			table, ok := block.(doc.Table)
			if !ok || table.Columns[0].Title != "instance" {
				continue
			}
			for _, row := range table.Rows {
				bold := map[string]bool{}
				for _, cell := range slices.DeleteFunc(slices.Clone(row), func(c doc.Text) bool { return len(c) == 0 }) {
					value, isBold := strings.TrimPrefix(cell.String(), "†"), cell[0].Style == doc.Strong
					if was, seen := bold[value]; seen && was != isBold {
						t.Errorf("%s has %s both bold and plain in %v", table.ID, value, row)
					}
					bold[value] = isBold
					checked++
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no table was checked")
	}
}

func TestNamesAndOrderHoldEverywhere(t *testing.T) {
	res := madeUp([]string{"alpha", "beta:x=1", "gamma"}, 8, 10, inOrder)
	res.Print = model.Print{Rename: map[string]string{"gamma": "Ours"}, Order: []string{"alpha"}}
	printing := reports.Print{
		Rename: map[string]string{"ALPHA": "First", "beta": "Second", "set1": "Iris"},
		Order:  []string{"Ours", "beta"},
	}
	report := build(t, res, reports.Options{Print: printing})
	want := []string{"Ours", "Second", "First"}
	isMethod := func(name string) bool { return slices.Contains(want, name) }
	for _, block := range slices.Concat(report.Blocks, report.Appendix) {
		table, ok := block.(doc.Table)
		if !ok || strings.Contains(table.ID, "pairs") {
			continue
		}
		var across, down []string
		for _, column := range table.Columns {
			across = append(across, column.Title)
		}
		for _, row := range table.Rows {
			down = append(down, row[0].String())
		}
		for _, names := range [][]string{across, down} {
			if slices.ContainsFunc(names, isMethod) && !strings.Contains(strings.Join(names, " "), "Ours Second First") {
				t.Errorf("%s has the order %v", table.ID, names)
			}
		}
	}
	p := render(t, report)
	p.has("**First** has the best mean rank", "| Ours | Second | 0/0/8 |", "Second stands for `beta:x=1`.")
	p.text = regexp.MustCompile("stands for `.*|swarmbench report .*").ReplaceAllString(p.text, "")
	p.lacks("alpha", "beta", "gamma", "set1")

	colours := func(p page) []string {
		found := regexp.MustCompile(`#[0-9a-fA-F]{6}`).FindAllString(p.file("figures/convergence.svg").text, -1)
		return slices.Compact(slices.Sorted(slices.Values(found)))
	}
	if !slices.Equal(colours(p), colours(render(t, build(t, res, reports.Options{})))) {
		t.Error("renaming changes the colours")
	}
}

func TestOptionsForPrintThatDoNotFit(t *testing.T) {
	for want, printing := range map[string]reports.Print{
		"did you mean set1":          {Rename: map[string]string{"sett1": "x"}},
		"would both be printed as b": {Rename: map[string]string{"a": "b"}},
		"is empty":                   {Rename: map[string]string{"a": " "}},
		`the method "z"`:             {Order: []string{"z"}},
		"from 1 to 17":               {Digits: 18},
		"give 1 or 2":                {Columns: 3},
	} {
		_, err := reports.New(madeUp(abc, 2, 2, inOrder), reports.Options{Print: printing})
		if !errors.As(err, new(reports.OptionError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want a word of %s", printing, err, want)
		}
	}
}

func TestAMethodIsFoundAsItWasSpelled(t *testing.T) {
	res := madeUp([]string{"mine:w=2", "mine:w=3"}, 2, 6, inOrder)
	res.Methods[0].Label = "mine" // 2 is its default
	render(t, build(t, res, reports.Options{Methods: []string{"mine:w=2"}})).has("Only mine is ranked")
}
