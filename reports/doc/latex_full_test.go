//go:build full

package doc_test

import (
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
