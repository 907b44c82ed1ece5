//go:build full

package doc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/latextest"
)

func TestLaTeXCompilesWithAnyName(t *testing.T) {
	d := withName(strings.Join(awkwardNames, " "))
	for _, name := range awkwardNames {
		d.Add(withName(name).Blocks...)
	}
	for block := rune(0); block < 0x3100; block += 0x40 {
		var letters []rune
		for r := range rune(0x40) {
			letters = append(letters, block+r, ' ')
		}
		d.Add(doc.P(string(letters), doc.Bold(string(letters)), doc.Code(string(letters))))
	}
	long := doc.Table{Columns: []doc.Column{{Title: "n"}}}
	for i := range 200 {
		long.Row(i)
	}
	d.Add(long)
	latextest.Compile(t, d)
}

func TestReportCompilesInOneColumnOrTwo(t *testing.T) {
	for columns := 1; columns <= 2; columns++ {
		t.Run(fmt.Sprint(columns), func(t *testing.T) {
			d := paper()
			d.Layout.Columns = columns
			log := latextest.Compile(t, &d)
			if _, rest, found := strings.Cut(log, `Overfull \hbox`); found {
				t.Errorf("something runs into the margin: %.400s", rest)
			}
		})
	}
}

func TestTablesAndFiguresFitJournals(t *testing.T) {
	for i, class := range latextest.Classes {
		t.Run(class.String(), func(t *testing.T) {
			t.Parallel()
			d := paper()
			d.Layout.Monochrome = i == 1
			text := latextest.Paper(t, d, class)
			for _, want := range []string{"data-set-15", "set 39", "descent", "Test"} {
				if !strings.Contains(text, want) {
					t.Errorf("the paper lacks %q", want)
				}
			}
		})
	}
}
