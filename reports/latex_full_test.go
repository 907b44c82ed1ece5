//go:build full

package reports_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/internal/latextest"
)

func TestLaTeXCompiles(t *testing.T) {
	names := []string{`a|b_<i>$x&%#`, "=1+1", "роевой 群"}
	for i := len(names); i < 16; i++ {
		names = append(names, fmt.Sprint("method-", i))
	}
	res := madeUp(names, 2, 8, inOrder)
	res.Instances[0].Label = `[x]\{`
	o := reports.Options{Equivalence: &compare.Equivalence{Rope: 0.01}}
	log := latextest.Compile(t, &build(t, res, o).Document)
	log += latextest.Compile(t, &build(t, mesh(inOrder), reports.Options{}).Document)
	if _, rest, found := strings.Cut(log, `Overfull \hbox`); found {
		t.Errorf("something runs into the margin: %.400s", rest)
	}
}

func TestEveryTableAndFigureFitsAJournal(t *testing.T) {
	res := twoObjectives()
	res.Methods[1].Limits = &model.Limits{}
	res.Methods[1].Citation = "A. Dąbrowski and B. Müller (2020). Sums & squares. Some Journal 1(2), 3-4."
	printing := reports.Print{Columns: 2, Rename: map[string]string{"b": "Dąbrowski"}}
	report := build(t, res, reports.Options{Instances: []string{"set1", "set2", "set3"}, Print: printing})
	for _, class := range latextest.Classes {
		latextest.Paper(t, report.Document, class)
	}
}
