package reports_test

import (
	"testing"

	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// BenchmarkReport analyses and writes a study of the default one's shape, and
// one of a million trials.
func BenchmarkReport(b *testing.B) {
	methods := []string{"pso-km", "sopsc", "khm", "psokhm", "abc-pso-khm", "kmeanspp"}
	for _, c := range []struct {
		name    string
		runs    int
		formats []doc.Format
	}{
		{"trials=1440/format=md", 20, []doc.Format{doc.Markdown}},
		{"trials=1440/format=all", 20, []doc.Format{doc.Markdown, doc.HTML, doc.LaTeX}},
		{"trials=1M/format=md", 13_889, []doc.Format{doc.Markdown}},
	} {
		b.Run(c.name, func(b *testing.B) {
			random := repro.NewRand(1)
			res := madeUp(
				methods,
				12,
				c.runs,
				func(method, _, _ int) float64 { return best + max(0, random.Normal()+0.3*float64(method)) },
			)
			dir := b.TempDir()
			for b.Loop() {
				if _, err := build(b, res, reports.Options{}).Write(dir, c.formats...); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
