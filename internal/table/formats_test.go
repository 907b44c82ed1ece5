package table

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/xuri/excelize/v2"
)

func readText(ctx context.Context, r io.Reader, o Options) (*Table, error) {
	file, err := Open(ctx, r)
	if err != nil {
		return nil, err
	}
	if o.Header == "" {
		o.Header, o.Sep = "auto", "auto"
	}
	return file.Read(o)
}

// show writes a table as "names | row | row".
func show(t *Table) string {
	lines := []string{strings.Join(Titles(t.Columns), ",")}
	for row := range t.Rows {
		var cells []string
		for _, c := range t.Columns {
			cells = append(cells, c.Text(row))
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, " | ")
}

func zipped(files ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		member, _ := w.Create(files[i])
		_, _ = io.WriteString(member, files[i+1])
	}
	_ = w.Close()
	return b.String()
}

func array(width int, values ...float64) string {
	var b strings.Builder
	_ = WriteNPY(&b, values, width)
	return b.String()
}

// book makes a workbook with a sheet for each list of rows, named 1st, 2nd...
func book(sheets ...[][]any) string {
	f := excelize.NewFile()
	for i, rows := range sheets {
		name := []string{"1st", "2nd", "3rd"}[i]
		_, _ = f.NewSheet(name)
		for j, row := range rows {
			_ = f.SetSheetRow(name, fmt.Sprint("A", j+1), &row)
		}
	}
	_ = f.DeleteSheet("Sheet1")
	b, _ := f.WriteToBuffer()
	return b.String()
}

// withPart replaces a part of a workbook.
func withPart(workbook, name string, change func(string) string) string {
	r, _ := zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	var files []string
	for _, part := range r.File {
		opened, _ := part.Open()
		content, _ := io.ReadAll(opened)
		if strings.Contains(part.Name, name) {
			content = []byte(change(string(content)))
		}
		files = append(files, part.Name, string(content))
	}
	return zipped(files...)
}

const (
	arffTop = "@relation r\n@attribute 'a b' real % width\n@attribute c {u, 'v, w', '?', \"it\\'s\"}\n@data\n"
	tspTop  = "NAME: t\nDIMENSION : 2\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n"
)

func TestFormats(t *testing.T) {
	numbers := [][]any{{"a", "b"}, {0.123456789012345, 1e-20}, {}, {3, "4"}}
	for name, c := range map[string]struct {
		text, want string
		layout     Layout
	}{
		"ARFF, quotes": {text: arffTop + "1,'v, w'\n2 \"it's\"\n?,'?'\n", want: "a b,c | 1,v, w | 2,it's | ?,?"},
		"ARFF, sparse": {text: arffTop + "{1 'v, w'}\n{0 2}\n{}\n{0 ?}, {1}\n",
			want: "a b,c | 0,v, w | 2,u | 0,u | ?,u"},
		"ARFF, dates and text": {text: "@relation r\n@attribute d date 'y-M'\n@attribute s string\n@data\n2024-1,'a%b'\n",
			want: "d,s | 2024-1,a%b"},
		"ARFF, undeclared":      {text: arffTop + "1,U\n", want: `line 5, column 2 (c): "U" is not among its`},
		"ARFF, NA as a number":  {text: arffTop + "NA,u\n", want: `"NA" is not a number, as declared`},
		"ARFF, short":           {text: arffTop + "1,,\n", want: "line 5: it has 1 value for 2 attributes"},
		"ARFF, out of order":    {text: arffTop + "{1 u, 0 1}\n", want: "line 5: write a sparse row"},
		"ARFF, sparse weight":   {text: arffTop + "{1 u}, {0.5}\n", want: "line 5: the row has an instance weight"},
		"ARFF, empty number":    {text: arffTop + "'',u\n", want: `"" is not a number`},
		"ARFF, row after @data": {text: "@attribute a real\n@data 1\n2\n", want: "line 2: more follows @data"},
		"ARFF, no categories":   {text: "@attribute a real\n@attribute c {}\n@data\n1,?\n", want: "a,c | 1,?"},
		"ARFF, plain column":    {text: "@attribute c {u} {1}\n@data\n{}\n1\n", want: `"1" is not among`},
		"ARFF, column weight":   {text: "@attribute a real {0.5}\n@data\n1\n", want: `"a" has a weight other than 1`},
		"ARFF, open quote":      {text: arffTop + "1,'u\n", want: "line 5: a quote opens"},
		"ARFF, bags":            {text: "@relation r\n@attribute b relational\n", want: "relational"},

		"TSPLIB":            {text: tspTop + " 1 1.5e2 -2\n2\t3 4\nEOF\n", want: "x,y | 150,-2 | 3,4"},
		"TSPLIB, in space":  {text: tspTop + "1 1 2 3\n2 4 5 6\nDEMAND_SECTION\n1 0\n", want: "x,y,z | 1,2,3 | 4,5,6"},
		"TSPLIB, cut short": {text: tspTop + "1 1 2\n", want: "it has 1 node;"},
		"TSPLIB, no number": {text: tspTop + "1 1 2\n3 4\n", want: "line 6: a node is"},
		"TSPLIB, distances": {text: "NAME: t\nEDGE_WEIGHT_SECTION\n0 1\n1 0\n", want: "has no NODE_COORD_SECTION"},
		"TSPLIB, a tour":    {text: "NAME: t\nTOUR_SECTION\n1\n2\n-1\n", want: "has no NODE_COORD_SECTION"},

		"LIBSVM":             {text: "# c\n-1\n+1 qid:7 1:.5 3:2 # why\n", want: "x1,x2,x3,label | 0,0,0,-1 | 0.5,0,2,1"},
		"LIBSVM, from 0":     {text: "1 1:5\n2 0:7\n", want: "x1,x2,label | 0,5,1 | 7,0,2"},
		"LIBSVM, unsorted":   {text: "1 2:5 1:3\n", want: "line 1: its indices do not rise"},
		"LIBSVM, faulty":     {text: "1 1:5\n1 1:x\n", want: `line 2: "1:x" is not an index and a number`},
		"LIBSVM, too wide":   {text: "1 99999999999:5\n", want: "more than 100000 columns"},
		"LIBSVM, too much":   {text: strings.Repeat("1 100000:5\n", 3000), want: "more than 250000000 cells"},
		"LIBSVM, no label":   {text: "1 1:5\n 1:6 2:7\n", want: "line 2 has no label"},
		"LIBSVM, labels":     {text: "1,2,3 1:5\n2 1:6\n", want: "x1,label | 5,1,2,3 | 6,2"},
		"LIBSVM, like times": {text: "1 1:30\n2 2:5\n", want: "x1,x2,label | 30,0,1 | 0,5,2"},
		"times of day alone": {text: "1.5 10:30\n2.5 9:05\n", want: "x1,x2 | 1.5,10:30 | 2.5,9:05"},
		"times of day":       {text: "1 10:30 2.5\n2 10:45 3.5\n", want: "x1,x2,x3 | 1,10:30,2.5 | 2,10:45,3.5"},

		"npz": {text: zipped("y.npy", array(1, 7, 8), "X.npy", array(2, 1, 2, 3, 4), "s.npy", array(1, 9)),
			want: "x1,x2,y | 1,2,7 | 3,4,8"},
		"npz, several": {text: zipped("test.npy", array(2, 1, 2), "train.npy", array(2, 1, 2, 3, 4)),
			want: "Use:\n  array=train"},
		"npz, chosen": {text: zipped("a.npy", array(2, 1, 2), "b.npy", array(2, 3, 4)), want: "x1,x2 | 3,4",
			layout: Layout{Array: "b"}},
		"npz, SciPy's":           {text: zipped("format.npy", "", "shape.npy", "", "data.npy", ""), want: "sparse matrix"},
		"npz, with a graph":      {text: zipped("indptr.npy", array(1, 0, 1), "X.npy", array(2, 1, 2)), want: "x1,x2 | 1,2"},
		"npy, lines left out":    {text: array(1, 1, 2), want: "an array has none", layout: Layout{Omit: "1"}},
		"npy, a column of words": {text: strings.Replace(array(1, 0), "<f8", "|S8", 1), want: "x1 | "},
		"bzip2":                  {text: "BZh91AY&SY", want: "bzip2 -d"},
		"xz":                     {text: xzMagic, want: "xz -d"},
		"npz, lying": {text: zipped("a.npy", strings.Replace(array(1, 0), "(1, 1), }       ", "(99999999, 2), }", 1)),
			want: "ends before"},
		"npz, of zeros": {text: zipped("a.npy", array(1, make([]float64, 5<<20)...)), want: "expands more than 200-fold"},
		"another zip":   {text: zipped("a.csv", "1,2\n"), want: "unpack it"},

		"workbook": {text: book([][]any{{"About"}}, numbers),
			want: "a,b | 0.123456789012345,0.00000000000000000001 | 3,4"},
		"workbook, several": {text: book(numbers, numbers), want: "Use:\n  sheet=1st"},
		"workbook, named like a list": {text: withPart(book(numbers, numbers), "workbook.xml", func(s string) string {
			return strings.Replace(s, "1st", "A, B", 1)
		}), want: "Use:\n  sheet=1 "},
		"workbook, by number": {text: book(numbers, [][]any{{5, 6}}), want: "x1,x2 | 5,6", layout: Layout{Sheet: "2"}},
		"workbook, misspelt":  {text: book(numbers), want: "did you mean 1st?", layout: Layout{Sheet: "1sd"}},
		"workbook, ragged": {text: book([][]any{{"a", "b\t\"c\"", "note"}, {1, 2}, {3, 4, "x\ny"}}),
			want: `a,b "c",note | 1,2, | 3,4,x y`},
		"workbook, cut short": {text: withPart(book(numbers), "worksheets/", func(s string) string {
			return s[:len(s)-60]
		}), want: "cut short"},
		"workbook, old": {text: oleMagic + "\xa1\xb1", want: "save it as .xlsx"},
		"no workbook":   {text: "1,2\n", want: "sheet= is for Excel", layout: Layout{Sheet: "1"}},

		"first row cut short": {text: "u 1.5\nu 2.5 3.5\nv 1.5 4.5\n", want: "line 1"},
		"title with a number": {text: "Table 1\nu 2.5 3.5\nv 1.5 4.5\n", want: "x1,x2,x3 | u,2.5,3.5 | v,1.5,4.5"},

		"lines left out": {text: "a,b\ncm,cm\n1,2\n3,4\nTotal,6\n", want: "a,b | 1,2 | 3,4", layout: Layout{Omit: "2+5-9"}},
	} {
		table, err := readText(t.Context(), strings.NewReader(c.text), Options{Layout: c.layout})
		if err == nil && show(table) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			got := fmt.Sprint(err)
			if err == nil {
				got = show(table)
			}
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestUnreadClassesOfAnNPZAreNamed(t *testing.T) {
	objects := strings.Replace(array(1, 0, 0), "'<f8'", "'|O' ", 1)
	got, err := readText(t.Context(), rawZip{"X.npy": array(2, 1, 2, 3, 4), "y.npy": objects}.reader(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(strings.Join(got.Notes, " "), `The array "y" holds neither`) {
		t.Errorf("got the notes %q", got.Notes)
	}
}

func TestRowsKeepTheirLines(t *testing.T) {
	text := "Results\r\n\r\nmethod;value\r\n\"a;\r\nb\";1,50\r\n# later\r\nc;\r\nd;2\r\n"
	got, err := readText(t.Context(), iotest.OneByteReader(strings.NewReader(text)), Options{KeepText: true})
	if err != nil {
		t.Fatal(err)
	}
	value := got.Columns[1]
	if show(got) != "method,value | a; b,1,50 | c, | d,2" || value.Number(0) != 1.5 || value.Printed(0) != "1.50" {
		t.Errorf("got %s", show(got))
	}
	if got.Line(0) != 4 || got.Line(1) != 7 || got.Line(2) != 8 || len(got.Notes) != 2 {
		t.Errorf("got lines %v and notes %q", got.jumps, got.Notes)
	}
}

func TestRowsSurviveEveryBufferBoundary(t *testing.T) {
	const rows = 150_000 // longer than the head, and with more names than a column keeps
	var text strings.Builder
	text.WriteString("name,v\r\n")
	for i := range rows {
		fmt.Fprintf(&text, "\"n%d\",%d.5\r\n", i, i)
	}
	got, err := readText(t.Context(), strings.NewReader(text.String()), Options{})
	if err != nil || got.Rows != rows {
		t.Fatal(err)
	}
	if last := got.Columns[0].Text(rows - 1); !got.Columns[0].Overflowed || last != "n149999" {
		t.Errorf("the last name is %s", last)
	}
	for i, v := range got.Matrix(got.Columns[1:]) {
		if v != float64(i)+0.5 || got.Line(i) != i+2 {
			t.Fatalf("row %d is %v, on line %d", i, v, got.Line(i))
		}
	}
}

func TestLIBSVMRowsSurviveEveryBlockBoundary(t *testing.T) {
	const rows = 100_000
	var text strings.Builder
	for i := range rows {
		fmt.Fprintf(&text, "1 %d:%d 3:7\n", 1+i%2, i)
	}
	got, err := readText(t.Context(), strings.NewReader(text.String()), Options{})
	if err != nil || got.Rows != rows {
		t.Fatal(err)
	}
	for i := range rows {
		given, absent, last := got.Columns[i%2].Number(i), got.Columns[1-i%2].Number(i), got.Columns[2].Number(i)
		if given != float64(i) || absent != 0 || last != 7 {
			t.Fatalf("row %d has %v, %v and %v", i, given, absent, last)
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestEndlessLineIsRefusedEarly(t *testing.T) {
	for _, start := range []string{"", "a,b\n1,2\n", arffTop, tspTop, "1 1:2\n"} {
		r := &counter{Reader: io.MultiReader(strings.NewReader(start), endless('7'))}
		_, err := readText(t.Context(), r, Options{KeepText: true})
		if err == nil || !strings.Contains(err.Error(), "longer than 16 MB") || r.n > 3*maxLine {
			t.Errorf("after %q: got %v, from %d bytes", start, err, r.n)
		}
	}
}

// fuzz changes what follows a start that picks the format.
func fuzz(f *testing.F, start string, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		o := Options{KeepText: choice&1 > 0, Deviations: choice&2 > 0, KeepSpaces: choice&4 > 0, Layout: AutoLayout()}
		o.Header = []string{"auto", "auto", "yes", "no"}[choice>>3&3]
		o.Omit = []string{"", "", "1", "2-3"}[choice>>5&3]
		checkWhole(t, strings.NewReader(start+text), o)
	})
}

// checkWhole checks that a file is either refused or a whole table.
func checkWhole(t *testing.T, r io.Reader, o Options) {
	t.Helper()
	got, err := readText(t.Context(), r, o)
	if err != nil || got.Rows*len(got.Columns) > 1e5 {
		return
	}
	show(got)
	for j, c := range got.Columns {
		numbers, missing, words := c.Tally()
		if c.Index != j || numbers < 0 || numbers+missing+words > got.Rows || len(c.Levels().Of) != got.Rows {
			t.Fatalf("%s has %d numbers, %d gaps and %d words in %d rows", c, numbers, missing, words, got.Rows)
		}
	}
	first := got.Columns[0].Number(got.Rows - 1)
	matrix := got.Matrix(got.Columns)
	if last := matrix[(got.Rows-1)*len(got.Columns)]; last != first && !math.IsNaN(first) || math.IsInf(last, 0) {
		t.Fatalf("the last row starts with %v, but in the matrix with %v", first, last)
	}
}

func FuzzDelimited(f *testing.F) {
	fuzz(f, "", "a,b\n1,2\n", "t\n\n#a b\n1,5 2\n3 4\n", ";a;b;\n;\"x\"\"\n\";1.234,5;\n", "2 2\n1\t2\n3\t\t4\r",
		"\xff\xfe1\x00\n\x00", ",0,1\n0,1.5,2\n1,NA,3\n", "f,a,,b,\n,m,s,m,s\ni,,,,\nx,1 ± 2,3 (4),5,6\n")
}

func FuzzARFF(f *testing.F) {
	fuzz(f, "@relation r\n", arffTop+"{0 1}\n2,'v, w',{1}\n", "@attribute s string\n@outputs s\n@data\n'a\\n'\n<null>\n")
}

func FuzzTSPLIB(f *testing.F) { fuzz(f, "NAME: t\n", tspTop+"1 1 2\n2 3 4\nEOF\n") }

func FuzzLIBSVM(f *testing.F) { fuzz(f, "1 1:1\n", "-1 qid:3 2:.5 7:1e3 # c\n0\n") }

func FuzzNPY(f *testing.F) {
	plain := array(2, 1, math.NaN(), 3, 4)[len(npyMagic):]
	words := strings.NewReplacer("<f8", "<U2", "(2, 2)", "(4,)  ").Replace(plain)
	fuzz(f, npyMagic, plain, words, strings.NewReplacer("False", "True ", "<f8", ">i8").Replace(plain))
}

// FuzzNPZ changes the members, since a change to the zip file itself would only fail its checksum.
func FuzzNPZ(f *testing.F) {
	f.Add(array(2, 1, 2, 3, 4), array(1, 7, 8))
	f.Add(array(1, 1, 2), strings.Replace(array(1, 0, 0), "<f8", "<U2", 1))
	f.Fuzz(func(t *testing.T, first, second string) {
		checkWhole(t, rawZip{"X.npy": first, "y.npy": second}.reader(), Options{})
	})
}
