package table

import (
	"math"
	"math/rand/v2"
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

// Full digits and exact ties are where rounding can go wrong.
func TestLongNumbersRoundCorrectly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		tie := strconv.FormatUint(1<<53|random.Uint64N(1<<52)<<1|1, 10)
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(12), 10)
		mark := random.IntN(len(digits))
		for _, text := range []string{tie, tie + ".00", tie + ".001", digits[:mark] + "." + digits[mark:]} {
			want, _ := strconv.ParseFloat(text, 64)
			if got, err := pointNotation.parse([]byte(text)); err != nil || got != want {
				t.Fatalf("%s: got %v, %v; want %v", text, got, err, want)
			}
		}
	}
}

func TestTextDisarmsFormulas(t *testing.T) {
	for text, want := range map[string]string{"=1+1": "'=1+1", "@a": "'@a", "-x": "'-x", "-1.5": "-1.5", "a=b": "a=b",
		"": ""} {
		if got := Text(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
