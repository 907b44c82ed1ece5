//go:build full

package reports_test

import (
	"fmt"
	"strings"
	"testing"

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
	log := latextest.Compile(t, &build(t, res, reports.Options{Equivalence: &compare.Equivalence{Rope: 0.01}}).Document)
	log += latextest.Compile(t, &build(t, mesh(inOrder), reports.Options{}).Document)
	if _, rest, found := strings.Cut(log, `Overfull \hbox`); found {
		t.Errorf("something runs into the margin: %.400s", rest)
	}
}
