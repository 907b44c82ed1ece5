package table

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The variants of files are tested where they get their meaning, in datasets.

func TestNumbersAgreeWithStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[-+]?[0-9]{0,12}\.?[0-9]{0,12}([eE][-+]?[0-9]{1,2})?`).Draw(t, "text")
		want, wantErr := strconv.ParseFloat(text, 64)
		for _, mark := range ".," {
			got, err := notation{decimal: byte(mark)}.parse([]byte(strings.Replace(text, ".", string(mark), 1)))
			if (err == nil) != (wantErr == nil) || err == nil && math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("with %c: got %v, %v; want %v, %v", mark, got, err, want, wantErr)
			}
		}
	})
}

func TestTextDisarmsFormulas(t *testing.T) {
	for text, want := range map[string]string{"=1+1": "'=1+1", "@a": "'@a", "-x": "'-x", "-1.5": "-1.5", "a=b": "a=b", "": ""} {
		if got := Text(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
