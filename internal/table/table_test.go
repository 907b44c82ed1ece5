package table

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

// The variants of files are tested where they get their meaning, in datasets.

func TestReadAllKeepsLines(t *testing.T) {
	text := "Results\r\n\r\nmethod;value\r\n\"a;\r\nb\";1,5\r\n# later\r\nc;\r\n"
	got, err := ReadAll(iotest.OneByteReader(strings.NewReader(text)), Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := []Row{{4, []string{"a; b", "1,5"}}, {7, []string{"c", ""}}}
	if !reflect.DeepEqual(got.Rows, want) || !reflect.DeepEqual(got.Header, []string{"method", "value"}) || len(got.Notes()) != 2 {
		t.Errorf("got %q, %v, %q", got.Header, got.Rows, got.Notes())
	}
	if v, err := got.Number("1,5"); v != 1.5 || err != nil {
		t.Errorf("1,5 is %v, %v", v, err)
	}
	if _, err := got.Number(""); !errors.Is(err, ErrMissing) {
		t.Errorf("an empty cell gives %v", err)
	}
}

func TestRowsSurviveEveryBufferBoundary(t *testing.T) {
	const rows = 150_000 // longer than the head
	got, err := ReadAll(strings.NewReader("name,v\r\n"+strings.Repeat("\"a\",1.5\r\n", rows)), Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, row := range got.Rows {
		if row.Line != i+2 || row.Cells[0] != "a" || row.Cells[1] != "1.5" || len(got.Rows) != rows {
			t.Fatalf("row %d of %d is %v", i, len(got.Rows), row)
		}
	}
}

func TestNumbersAgreeWithStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[-+]?[0-9]{0,12}\.?[0-9]{0,12}([eE][-+]?[0-9]{1,2})?`).Draw(t, "text")
		want, wantErr := strconv.ParseFloat(text, 64)
		for _, mark := range ".," {
			got, err := notation{decimal: byte(mark)}.Parse([]byte(strings.Replace(text, ".", string(mark), 1)))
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

func FuzzReadAll(f *testing.F) {
	for _, seed := range []string{
		"a,b\n1,2\n", "t\n\n#a b\n1,5 2\n3 4\n", ";a;b;\n;\"x\"\"\n\";1.234,5;\n", "2 2\n1\t2\n3\t\t4\r", "\xff\xfe1\x00\n\x00",
		"@relation r\n@attribute 'a b' real\n@attribute c {u,v}\n@data\n{0 1}\n2,'v\\''\n", ",0,1\n0,1.5,2\n1,NA,3\n",
	} {
		f.Add(seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, header uint8) {
		got, err := ReadAll(strings.NewReader(text), Options{Header: Header(header % 3), KeepSpaces: header > 127})
		if err != nil {
			return
		}
		previous := 0
		for _, row := range got.Rows {
			if len(row.Cells) != len(got.Numeric) || got.Header != nil && len(got.Header) != len(row.Cells) || row.Line <= previous {
				t.Fatalf("row %v under %q", row, got.Header)
			}
			previous = row.Line
		}
	})
}
