//go:build unix

package pack

import (
	"testing"

	"github.com/swarmbench/swarmbench/bench/model"
)

func TestPathsLoseTheirFolders(t *testing.T) {
	m := &model.Manifest{Instances: []*model.Instance{{Spec: "/my data/x.csv:k=2"}, {Spec: "/other/x.csv"}}}
	rewrite := newRewriter(m, &sources{}, "results").from("/")
	for text, want := range map[string]string{
		"/my data/x.csv:k=2,/other/x.csv":        "x.csv:k=2,2/x.csv",
		`File "/opt/lib/python3/a.py", line 3`:   `File "a.py", line 3`,
		`--config=C:\Users\ann\mine.toml`:        "--config=mine.toml",
		"see https://example.org/other/x.csv":    "see https://example.org/other/x.csv",
		"c1=0..2/0.5, data/x.csv, value / total": "c1=0..2/0.5, data/x.csv, value / total",
	} {
		if got := rewrite(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}
