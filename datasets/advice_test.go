package datasets

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/internal/table"
)

// follow takes the first answer to each question, and returns the options that this came to.
func follow(t *testing.T, text, options string) (*Instance, string, error) {
	t.Helper()
	for range 10 + strings.Count(text, "\n") + strings.Count(text, "\r") + len(text)/2 {
		in, err := fromText(t.Context(), text, options)
		q, asks := errors.AsType[*table.Question](err)
		if !asks {
			return in, options, err
		}
		next := strings.TrimPrefix(table.AddOption("-"+options, q.Answers[0].Option), "-")
		if next == options {
			break
		}
		options = next
	}
	t.Fatalf("the advice for %q never ends: %s", text, options)
	return nil, "", nil
}

func rowsOf(n int, row func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

func TestFirstAdviceLeadsToTheRightReading(t *testing.T) {
	three := rowsOf(12, func(i int) string { return fmt.Sprintf("%d.5,%d.25,%d.75", i%5, i%3, i%7) })
	spectra := rowsOf(12, func(i int) string {
		return fmt.Sprintf("%d.5,900.5,%d.25,300.5,%d.75", 100*i, 99*i, 1000-80*i)
	})
	for name, c := range map[string]struct{ text, options, want string }{
		"years":         {"1990,2000,2005\n" + three, ":header=yes", "12x3"},
		"falling years": {"2020,2015,2000\n" + three, ":header=yes", "12x3"},
		"doses":         {"0,5,20\n" + three, ":header=yes", "12x3"},
		"wavelengths":   {"400.1,402.3,404.6,406.8,409.1\n" + spectra, ":header=yes", "12x5"},
		"years beside names": {"Land,1990,2000,2005\n" + rowsOf(12, func(i int) string {
			return fmt.Sprintf("c%d,%d,%d,%d", i, 1500+i*37%900, 2500-i*91%900, 1400+i*53%900)
		}), ":header=yes", "12x3"},
		"two years": {"Land,2019,2020\n" + rowsOf(12, func(i int) string {
			return fmt.Sprintf("c%d,%d,%d", i, i*370%2900, i*910%2900)
		}), ":header=yes", "12x2"},
		"wavelengths over counts": {"400.5,410.7,420.1\n" + rowsOf(12, func(i int) string {
			return fmt.Sprintf("%d,%d,%d", i*370%900, i*910%700, i*170%800)
		}), ":header=yes", "12x3"},
		"units":        {"w,h,d\ncm,cm,cm\n" + three, ":omit=2", "12x3"},
		"totals":       {"name,w\na,1.5\nb,2\nTotal,3.5\n", ":omit=4", "2x1"},
		"footer":       {"w,h,d\n" + three + "Source: a survey\n", ":omit=14", "12x3"},
		"gaps":         {"w,h,d\n" + three + "1,,2\n", ":missing=drop", "12x3"},
		"mostly empty": {"w,h\n1.5,\n2,\n4,7\n", ":ignore=h", "3x1"},
		"thousands":    {"a;b\n1,5;2,5\n2.345;1,5\n", ":decimal=comma", "2x2"},
		"serial numbers": {"w,Kennung,h\n" + rowsOf(40, func(i int) string {
			return fmt.Sprintf("%d.5,%d,%d.25", i%3, 1001+i*7%40, i%2)
		}), ":ignore=Kennung", "40x2"},
		"several at once": {"1990,2000,2005,2010\n" + rowsOf(12, func(i int) string {
			return fmt.Sprintf("%d.5,%d.25,%d.5,%d", i%5, i%4, i%7, i%2)
		}) + "1,,2,1\n", ":header=yes:class=2010:missing=drop", "12x3"},
	} {
		in, options, err := follow(t, c.text, "")
		if err != nil {
			t.Errorf("%s: after %s: %v", name, options, err)
			continue
		}
		n, d := in.Data.Dims()
		if got := fmt.Sprintf("%dx%d", n, d); got != c.want || options != c.options {
			t.Errorf("%s: got %s with %s, want %s with %s", name, got, options, c.want, c.options)
		}
	}
}

func TestOnlyCategoryNeedsMoreToBeTheClasses(t *testing.T) {
	last := func(header string, class func(i int) int) string {
		return header + rowsOf(60, func(i int) string { return fmt.Sprintf("%d.5,%d.25,g%d", i%3*10+i%4, i%7, class(i)) })
	}
	for name, c := range map[string]struct {
		text string
		k    int
	}{
		"unrelated":  {last("a,b,sex\n", func(i int) int { return i / 3 % 2 }), 0},
		"separating": {last("a,b,flower\n", func(i int) int { return i % 3 }), 3},
		"sorted":     {last("a,b,flower\n", func(i int) int { return i / 15 }), 4},
		"first, and separating": {"flower,a,b\n" + rowsOf(60, func(i int) string {
			return fmt.Sprintf("g%d,%d.5,%d.25", i%3, i%3*10+i%4, i%7)
		}), 3},
		"no header": {last("", func(i int) int { return i / 3 % 2 }), 2},
	} {
		if in, err := fromText(t.Context(), c.text, ""); err != nil || in.K != c.k {
			t.Errorf("%s: got %+v, %v", name, in, err)
		}
	}
}

func TestNoiseAndSpellings(t *testing.T) {
	for _, c := range []struct{ classes, options, want, note string }{
		{"a Noise b a", "", "[0 -1 1 0]", `"Noise" is taken for noise (1 row)`},
		{"a Noise b a", ":noise=none", "[0 1 2 0]", ""},
		{"signal noise noise signal", "", "[0 1 1 0]", ""},
		{"-1 0 1 2", "", "[-1 0 1 2]", `"-1" is taken for noise`},
		{"-1 0 1 1", "", "[0 1 2 2]", ""},
		{"0 1 2 2", ":noise=0", "[-1 0 1 1]", ""},
		{"tab tAb tub tub", "", "[0 0 1 1]", `merged: "tAb" as "tab"`},
	} {
		text := "v,class\n1.5," + strings.Join(strings.Fields(c.classes), "\n2.5,")
		in, err := fromText(t.Context(), text, c.options)
		if err != nil || fmt.Sprint(in.Classes) != c.want || !strings.Contains(strings.Join(in.Notes, " "), c.note) {
			t.Errorf("%s%s: got %+v, %v", c.classes, c.options, in, err)
		}
	}
}

func TestRoundingIsNotScaledUp(t *testing.T) {
	for values, want := range map[string]string{
		"0.3 0.30000000000000004":                 "0; 0",
		"1 0.999999999999999":                     "0; 0",
		"0.30000001192092896 0.30000004172325134": "0; 0", // neighbours in float32
		"1000000000000000 1000000000000001":       "0; 1",
		"1e-300 2e-300":                           "0; 1",
		"0.3 0.3000000001":                        "0; 1",
	} {
		in, err := fromText(t.Context(), strings.ReplaceAll("v "+values, " ", "\n"), ":scale=minmax")
		if err != nil || show(in) != "v | "+want+" |" {
			t.Errorf("%s: got %+v, %v", values, in, err)
		}
	}
}

func TestControlCharactersAreSpelledOut(t *testing.T) {
	_, err := Load(t.Context(), "a\x1b[2J\n.csv")
	if err == nil || strings.ContainsAny(err.Error(), "\x1b\n") {
		t.Errorf("got %q", err)
	}
	path := filepath.Join(t.TempDir(), "b\x1b[2J.csv")
	if os.WriteFile(path, []byte("\x1b[31mw,h\n1.5,\n3,4\n"), 0o600) != nil {
		t.Skip("this system has no such names")
	}
	_, err = Load(t.Context(), path)
	in := mustLoad(t, path+":missing=drop")
	if said := fmt.Sprint(err, in.Label, in.Name, in.Notes, in.NeedK()); err == nil || strings.Contains(said, "\x1b") {
		t.Errorf("got %q", said)
	}
}

// An array in a file is hashed while it is read, and one from a pipe afterwards.
func TestArrayHasOneHash(t *testing.T) {
	want := mustLoad(t, "blobs:n=20000:d=7")
	var array strings.Builder
	path := filepath.Join(t.TempDir(), "a.npy")
	if err := errors.Join(want.WriteNPY(&array), os.WriteFile(path, []byte(array.String()), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, options := range []string{"", ":ignore=7", ":columns=2-3", ":scale=zscore"} {
		piped, err := fromText(t.Context(), array.String(), options)
		if err != nil || mustLoad(t, path+options).Hash != piped.Hash || (piped.Hash == want.Hash) != (options == "") {
			t.Errorf("%q: the hashes differ (%v)", options, err)
		}
	}
}
