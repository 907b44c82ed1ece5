package datasets

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func fromText(ctx context.Context, text, options string) (*Instance, error) {
	return (&Loader{Stdin: strings.NewReader(text)}).Load(ctx, "-"+options)
}

// show writes an instance as "columns | rows | classes".
func show(in *Instance) string {
	var rows, classes []string
	for row := range slices.Chunk(in.Data.RawMatrix().Data, len(in.Columns)) {
		rows = append(rows, strings.Trim(fmt.Sprint(row), "[]"))
	}
	for _, c := range in.Classes {
		classes = append(classes, in.ClassNames[c])
	}
	return strings.TrimSpace(strings.Join(in.Columns, ",") + " | " + strings.Join(rows,
		"; ") + " | " + strings.Join(classes, ","))
}

func gzipped(text string) string {
	var b bytes.Buffer
	z, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	_, _ = io.WriteString(z, text)
	_ = z.Close()
	return b.String()
}

func TestVariantsReadAsTheCleanFile(t *testing.T) {
	const want = "w,h | 1.5 2; -3 4.25; 5 6 | a,b,a"
	const clean = "w,h,kind\n1.5,2,a\n-3,4.25,b\n5,6,a\n"
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"clean":                 clean,
		"gzip":                  gzipped(clean),
		"byte-order mark":       "\ufeff" + clean,
		"CRLF":                  swap("\n", "\r\n"),
		"CR":                    swap("\n", "\r"),
		"no last line end":      strings.TrimSpace(clean),
		"tabs":                  swap(",", "\t"),
		"pipes":                 swap(",", " | "),
		"semicolons":            swap(",", ";"),
		"decimal commas":        swap(",", ";", ".", ","),
		"tabs, decimal commas":  swap(",", "\t", ".", ","),
		"blanks, decimal comma": swap(",", " ", ".", ","),
		"comma and blank":       swap(",", ", "),
		"trailing separator":    swap("\n", ",\n"),
		"trailing on rows only": swap("a\n", "a,\n", "b\n", "b,\n"),
		"empty first column":    "," + swap("\n", "\n,"),
		"empty rows":            "\n" + swap("\n", "\n\n,,\n  \n"),
		"comments":              "# made by \"me\n% on 2024-01-02\n" + swap("b\n", "b\n# 7,8,c\n// end\n"),
		"title":                 "Survey of 2024, part 2\n" + clean,
		"padded title":          "Survey,,\n,,\n" + clean,
		"title with a quote":    "\"Big\" survey\n" + clean,
		"keys and values":       "Rows,3\nAuthor,me\n\n" + clean,
		"Excel's hint":          "sep=;\n" + swap(",", ";"),
		"n and d":               "3 2\n" + swap(",", " "),
		"header in a comment":   "# " + clean,
		"quotes":                "\"w\",\"h\",\"kind\"\n\"1.5\",\"2\",\"a\"\n\"-3\", \"4.25\" ,b\n5,6,\"a\"\n",
		"quoted decimal commas": "w,h,kind\n\"1,5\",2,a\n-3,\"4,25\",b\n5,6,a\n",
		"aligned":               "   w     h  kind\n 1.5     2  a\n  -3  4.25  b  \n   5     6  a\n",
		"aligned by tabs":       "w\th\tkind\n1.5\t\t2\ta\n-3\t4.25\tb\n5\t\t\t6\ta\n",
		"other notations":       "w,h,kind\n15e-1,+2.,a\n−3,0.425D+01,b\n5.000,6E0,a\n",
		"index":                 ",w,h,kind\n7,1.5,2,a\n2,-3,4.25,b\n9,5,6,a\n",
		"row names":             "w,h,kind\nx,1.5,2,a\ny,-3,4.25,b\nz,5,6,a\n",
		"ids":                   "SampleID,w,h,plot_id,kind\n17,1.5,2,4,a\n3,-3,4.25,4,b\n99,5,6,5,a\n",
		"remarks":               "w,h,kind,remark\n1.5,2,a,\"one, \"\"two\"\";\nthree\"\n-3,4.25,b,\n5,6,a,\n",
		"dates": "when,w,h,kind\n2024-01-02 10:00,1.5,2,a\n2024-01-02 10:00,-3,4.25,b\n" +
			"2024-01-03 11:00,5,6,a\n",
		"dates with dots": "when,w,h,kind\n02.01.2024,1.5,2,a\n03.01.2024,-3,4.25,b\n04.01.2024,5,6,a\n",
		"empty column":    "w,gap,h,kind\n1.5,,2,a\n-3,,4.25,b\n5,,6,a\n",
		"ARFF": "% c\n@RELATION r\n@attribute 'w' REAL\n@Attribute h numeric\n" +
			"@attribute kind{a,b}\n@data\n1.5,2,a\n% c\n-3, 4.25, 'b'\n{0 5, 1 6}\n",
	} {
		if in, err := fromText(t.Context(), text, ""); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := show(in); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestColumnsAndOptions(t *testing.T) {
	const coded = "1.5,2.5,1\n2.5,3.5,1\n3.5,4.5,1\n4.5,5.5,2\n5.5,6.5,2\n6.5,7.5,2\n"
	for _, c := range []struct{ text, options, want string }{
		{"0\n1\n10\n11\n", "", "x1 | 0; 1; 10; 11 |"},
		{"0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n", "", "x1 | 0; 1; 2; 3; 4; 5; 6; 7; 8; 9 |"},
		{"0,1\n0,0\n1,0\n1,1\n", "", "x1,x2 | 0 1; 0 0; 1 0; 1 1 |"},
		{"1,2,3\n4,5,6\n", "", "x1,x2,x3 | 1 2 3; 4 5 6 |"},
		{"1,2,3\n2,5,6\n3,1,1\n", "", "x1,x2,x3 | 1 2 3; 2 5 6; 3 1 1 |"},
		{"x,y\n1,1\n2,1\n3,2\n4,2\n5,1\n6,2\n", "", "x,y | 1 1; 2 1; 3 2; 4 2; 5 1; 6 2 |"},
		{"1.5,2\n", "", "x1,x2 | 1.5 2 |"},
		{"3 2\n1 5\n2 7\n9 9\n", "", "x1,x2 | 1 5; 2 7; 9 9 |"},
		{"5 2\n1 5\n2 7\n", "", "x1,x2 | 5 2; 1 5; 2 7 |"},
		{"3 2\n1 5\n2 7\n9 9\n", ":header=no", "x1,x2 | 3 2; 1 5; 2 7; 9 9 |"},
		{"Some data\n1 2 3\n4 5 6\n", "", "x1,x2,x3 | 1 2 3; 4 5 6 |"},
		{"Some data\n1.5,2\n4,5\n", "", "x1,x2 | 1.5 2; 4 5 |"},
		{"leaf width  leaf height\n1  2\n4  5\n", "", "leaf width,leaf height | 1 2; 4 5 |"},
		{"name,value\nSample 1,5\nSample 2,7\n", "", "value | 5; 7 |"},
		{"1,5 2,5\n3,5 4,5\n", "", "x1,x2 | 1.5 2.5; 3.5 4.5 |"},
		{"x\n1,5\n2\n3,25\n", "", "x | 1.5; 2; 3.25 |"},
		{"x\n1,5\n3,25\n", ":sep=semicolon", "x | 1.5; 3.25 |"},
		{"a;b\n1.234,5;2\n7;1 000\n", "", "a,b | 1234.5 2; 7 1000 |"},
		{"a,b\n\"1,234\",2.5\n7,1\n", "", "a,b | 1234 2.5; 7 1 |"},
		{"a;b\n1,234;2\n7;1\n", ":decimal=comma", "a,b | 1.234 2; 7 1 |"},
		{"a;b\n1,234;2\n7;1\n", ":DECIMAL=Point", "a,b | 1234 2; 7 1 |"},
		{"name,2020,2021\na,1,2\nb,3,4\n", "", "2020,2021 | 1 2; 3 4 |"},
		{"400,410,420\n1,2,3\n", ":header=yes", "400,410,420 | 1 2 3 |"},
		{"%fat,%water\n1,2\n3,4\n", "", "fat,%water | 1 2; 3 4 |"},
		{"#,a,b\n5,1,2\n3,3,4\n", "", "a,b | 1 2; 3 4 |"},
		{"a,b,Class\n1,2,1\n3,4,1.0\n5,6,other\n", "", "a,b | 1 2; 3 4; 5 6 | 1,1,other"},
		{"a,target,target_name\n1,0,u\n3,1,v\n", "", "a | 1; 3 | 0,1"},
		{"a,species,label\n1,u,x\n3,v,x\n", "", "a | 1; 3 | u,v"},
		{"a,class\n1,u\n2,\n3,v\n4,\n", ":fill=class", "a | 1; 2; 3; 4 | u,u,v,v"},
		{"a;b\n1,5;1\n;2\nNA;3\n;4\n", ":fill=a:missing=drop", "a,b | 1.5 1; 1.5 2 |"},
		{"a,target\n1,0.5\n3,1.5\n", "", "a | 1; 3 |"},
		{"a,b\n1,Rose\n2,rose.\n3,Aa\n4,AA\n5,Rose\n", ":class=b", "a | 1; 2; 3; 4; 5 | Rose,Rose,Aa,AA,Rose"},
		{"a,sex,town\n1,f,u\n2,m,u\n3,f,v\n", "", "a | 1; 2; 3 |"},
		{"a,sex,town\n1,f,u\n2,m,u\n3,f,v\n", ":class=TOWN", "a | 1; 2; 3 | u,u,v"},
		{"2,3,,\na,b,c,d\n1,2,3,4\n5,6,7,8\n", "", "a,b,c,d | 1 2 3 4; 5 6 7 8 |"},
		{"a  b\n1  1,5\n", "", "a,b | 1 1.5 |"},
		{"CUSTOMERID,lipid\n907,1\n312,2\n", "", "lipid | 1; 2 |"},
		{"@relation r\n@attribute a real\n@attribute b {0,1}\n@data\n5,0\n7,1\n", "", "a | 5; 7 | 0,1"},
		{"@relation r\n@attribute group real\n@attribute b {u,v}\n@data\n0,u\n0,v\n1,u\n1,v\n", "",
			"group | 0; 0; 1; 1 | u,v,u,v"},
		{"'leaf width',h'\n1,2\n3,4\n", "", "leaf width,h' | 1 2; 3 4 |"},
		{"\"a\nb\" 1.5 2\n\"c\" 3.5 4\n\"d\" 5.5 6\n", "", "x2,x3 | 1.5 2; 3.5 4; 5.5 6 |"},
		{"1 2\n3 4\n", "", "x1,x2 | 1 2; 3 4 |"},
		{"label,a\nu,9\nv,9\nw,9\nx,9\ny,9\nz,9\n", "", "a | 9; 9; 9; 9; 9; 9 |"},
		{"NO,NO2\n1.5,2\n3.5,4\n", "", "NO,NO2 | 1.5 2; 3.5 4 |"},
		{coded, "", "x1,x2 | 1.5 2.5; 2.5 3.5; 3.5 4.5; 4.5 5.5; 5.5 6.5; 6.5 7.5 | 1,1,1,2,2,2"},
		{coded, ":class=none:ignore=1-2", "x3 | 1; 1; 1; 2; 2; 2 |"},
		{"id,a,b-c,class\n1,2,3,4\n5,6,7,8\n", ":columns=ID+b-c", "id,b-c | 1 3; 5 7 | 4,8"},
		{"id,a,b,class\n1,2,3,4\n5,6,7,8\n", ":columns=b..class:class=first", "b,class | 3 4; 7 8 | 1,5"},
		{"a,b,c\n1,oops,3\n4,5,\n", ":columns=1", "a | 1; 4 |"},
		{"a,b,class\n1,2,u\n#N/A,2,v\n3,NaN,v\n4,5,?\n6,7,w\n", ":missing=drop", "a,b | 1 2; 6 7 | u,w"},
		{"a,b\n1,7\n3,7\n5,7\n", ":scale=Min-Max", "a,b | 0 0; 0.5 0; 1 0 |"},
		{"a,b\n1000000001,7\n1000000005,7\n", ":scale=zscore", "a,b | -1 0; 1 0 |"},
	} {
		if in, err := fromText(t.Context(), c.text, c.options); err != nil {
			t.Errorf("%q%s: %v", c.text, c.options, err)
		} else if got := show(in); got != c.want {
			t.Errorf("%q%s: got %q, want %q", c.text, c.options, got, c.want)
		}
	}
}

func npy(header string, values ...float64) string {
	b := binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header)))
	b, _ = binary.Append(append(b, header...), binary.LittleEndian, values)
	return string(b)
}

func npyOf(shape string, values ...float64) string {
	return npy("{'descr': '<f8', 'fortran_order': False, 'shape': ("+shape+"), }", values...)
}

func TestFaultsNameTheirCause(t *testing.T) {
	many := strings.Repeat("1.5,2.5\n", 2000) // more than the sample
	for _, c := range []struct{ text, options, want string }{
		{"", "", "no rows"},
		{"a,b\n", "", "no column of numbers"},
		{"PK\x03\x04\x00\x00", "", "cut short"},
		{"a,b\n1,2\n3,oops\n5,6\n", "", `row 2 (line 3), column 2 (b): "oops" is not a number`},
		{"a,b\n1,2\n3,oops\n5,6\n", ":missing=drop", `"oops" is not a number`},
		{"a,b\n1,n.d.\n3,n.d.\n5,6\n", "", `"n.d." is not a number`},
		{"a,b\n1,oops\n3,4\n5,6\n", "", `row 1 (line 2), column 2 (b): "oops"`},
		{"1,oops\n3,4\n5,6\n", "", `line 1: column 2 holds "oops"`},
		{"oops,2\n3,4\n5,6\n", "", `line 1: column 1 holds "oops"`},
		{"oops,u\n3,u\n5,v\n", "", `line 1: column 1 holds "oops"`},
		{"name,v\nA,oops\nB,2\n", "", `row 1 (line 2), column 2 (v): "oops"`},
		{"who,v\n\nA,oops\n\nB,2\n", "", "lines 1 and 3 both look like a header"},
		{"x\noops\n3\n5\n", "", "lines 1 and 2 both look like a header"},
		{"w,h\ncm,cm\n3,4\n", "", "lines 1 and 2 both look like a header"},
		{many + "1,oops\n", "", "row 2001, column 2"},
		{"a,b\n1,2\na,b\n3,4\n", "", "row 2 (line 3)"},
		{"a,b\n1,0x10\n3,4\n", "", `"0x10" is not a number`},
		{"a,b\n1,1_0\n3,4\n", "", `"1_0" is not a number`},
		{"a,b\n1,$5\n3,$7\n4,$5\n", "", `"$5" is not a number`},
		{"[1.5,2,3.5]\n[2.5,4,0.5]\n", "", `"[1.5" is not a number`},
		{"name,a\n" + strings.Repeat("p,1\nSubtotal,1\n", 500), "", "one of 500; remove them"},
		{"a,b\n1,5.5 cm\n3,7.5 cm\n", "", `"5.5 cm" is not a number`},
		{"a,b\n1,2\n3,\n", "", "row 2 (line 3), column 2 (b): the value is missing"},
		{"1,\n3,4\n5,6\n", "", "row 1, column 2: the value is missing"},
		{"NA,NA\n3,4\n5,6\n", "", "row 1, column 1: the value is missing"},
		{"a,b\nNA,NA\n3,4\n", "", "row 1 (line 2), column 1 (a): the value is missing"},
		{"1,2\n#N/A,4\n", "", "row 2, column 1: the value is missing"},
		{"a,b\n" + strings.Repeat("1.5,\n", 2000) + "1,2\n", "", "Use:\n  -:ignore=b"},
		{"a,b\n1,\n,2\n", ":missing=drop", "every row"},
		{"1,2\n3,NaN\n", "", "row 2, column 2"},
		{"1,2\n3,-Inf\n", ":missing=drop", `row 2, column 2: "-Inf" is too large`},
		{"1,2\n1e200,4\n", "", `row 2, column 1: "1e200" is too large`},
		{"1e999,2\n1,4\n", "", `row 1, column 1: "1e999" is too large`},
		{"1,2,3\n4,5\n6,7,8\n", "", "line 2 has 2 cells, but the table has 3 columns"},
		{"1,2\n4,5,6\n6,7,8\n", "", "line 1"},
		{"1,2,3\n4,5\n6,7\n", "", "line 1 has 3 cells"},
		{"7\n1.5 2.5\n3.5 4.5\n", "", "line 1 has 1 cell"},
		{"a,b\n1.5,2,3\n4.5,5,6\n", "", "line 1 has 2 cells, but the rows have 3"},
		{"leaf width leaf height\n1 2\n4 5\n", "", "in quotes if it holds spaces"},
		{"a,b\n1,\"2\n3,4\n", "", "line 2: a quote opens"},
		{"a;b\n1,234;2\n7;1\n", "", "decimals or for thousands"},
		{"a;b\n1.234;2\n7;1\n", "", "decimals or for thousands"},
		{"a;b\n1,5;2,5\n2.345;1,5\n", "", `"2.345" is not written like the other numbers`},
		{"x\n1,5\n3,25\n", "", "-:sep=semicolon"},
		{"400,410,420\n1,2,3\n", "", "-:header=yes"},
		{"0,1\n523,412\n530,398\n541,405\n", "", "-:header=yes"},
		{"1.5,2.5,1\n2.5,3.5,2\n3.5,4.5,1\n4.5,5.5,2\n5.5,6.5,1\n6.5,7.5,2\n", "", "-:class=3"},
		{"507,1,2\n903,2,2\n101,1,3\n405,1,2\n332,2,2\n771,1,2\n640,3,2\n288,1,2\n859,1,1\n194,1,2\n", "",
			"column 1 may hold ids"},
		{"name,a\ns1,1\n#2,3\ns3,4\n", "", "line 3 is either a comment or a row"},
		{"name,a\ns1,1\ns2,3\nTotal,4\n", "", `line 4 is a row of "Total"`},
		{"id,a\n1,1\n2,3\nSum,4\n", "", `line 4 is a row of "Sum"`},
		{"5 3\n1 2 3\n4 5 6\n", "", "announces 5 rows, but the file has 2"},
		{"1000000000 2\n1 2\n4 5\n", "", "announces 1,000,000,000 rows"},
		{"3000 2\n" + strings.Repeat("1 2\n", 2000), "", "announces 3,000 rows, but the file has 2,000"},
		{"width,b\n1,2\n", ":class=widht", "did you mean width?"},
		{"a,class\n1,u\n2,\n3,v\n4,\n", "", "Use:\n  -:fill=class"},
		{"a,class\n1,\n2,u\n", ":fill=class", "nothing to repeat"},
		{"a,a\n1,2\n", ":columns=a", "both named"},
		{"a,b\n1,2\n", ":class=b:columns=1-2", "cannot be in columns= too"},
		{"a,b\n1,u\n2,v\n", ":columns=1-2", `"u" is not a number`},
		{"a,b\n1,2\n", ":scael=zscore", "did you mean scale?"},
		{"@relation r\n@attribute a numeric\n", "", "no @data"},
		{"@relation r\n@attribute a numeric\n@data\n1\n?\n", "", "row 2 (line 5), column 1 (a): the value is missing"},
		{"@relation r\n@attribute a numeric\n@data\n{5 1}\n", "", "line 4: write a sparse row"},
		{gzipped(many)[:40], "", "cut short"},
		{npyOf("2, 2", 1, 2, 3, math.NaN()), "", "row 2, column 2: the value is missing"},
		{npyOf("2, 2", 1, 2, 3), "", "ends before"},
		{npyOf("1, 2", 1, 2, 3), "", "more follows"},
		{npyOf("1, 1, 2", 1, 2), "", "3 dimensions"},
		{npyOf("1000000000, 20"), "", "which is the limit"},
		{npyOf("99999999999999999999, 99999999999999999999"), "", "which is the limit"},
		{npy("{'descr': '|O', 'fortran_order': False, 'shape': (1,), }"), "", "astype(float)"},
		{strings.Repeat("1,", 100_001), "", "more than 100000 cells"},
		{strings.Repeat("1", 17<<20), "", "longer than 16 MB"},
		{strings.Repeat(gzipped(strings.Repeat("0"+strings.Repeat(" ", 1<<10)+"\n", 1<<10)), 2000), "",
			"expands more than 200-fold"},
	} {
		in, err := fromText(t.Context(), c.text, c.options)
		if err == nil {
			t.Errorf("%.60q%s: read as %.80q, want %q", c.text, c.options, show(in), c.want)
		} else if !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q%s: got %q, want %q", c.text, c.options, err, c.want)
		}
	}
}

// The files come from testdata/make_files.py.
func TestFilesThatOtherProgramsWrote(t *testing.T) {
	iris := mustLoad(t, "iris")
	var values []float64
	for _, first := range []int{0, 50, 100} {
		values = append(values, iris.Data.RawMatrix().Data[4*first:][:16]...)
	}
	classes := []int{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2}
	paths, _ := filepath.Glob("testdata/written/*")
	if len(paths) < 20 {
		t.Fatalf("only %d files", len(paths))
	}
	for _, path := range paths {
		spec, want := path, classes
		if name := filepath.Base(path); strings.HasPrefix(name, "classes") {
			spec = "testdata/written/bare-c.npy:classes=" + path
		} else if strings.HasPrefix(name, "bare") {
			want = nil
		}
		if in, err := Load(t.Context(), spec); err != nil {
			t.Error(err)
		} else if !slices.Equal(in.Data.RawMatrix().Data, values) || !slices.Equal(in.Classes, want) {
			t.Errorf("%s: read as %s", path, show(in))
		}
	}
}

func TestNumPyTypes(t *testing.T) {
	want := map[byte]string{'f': "0 -1; 2.5 100", 'i': "0 -1; 2 100", 'u': "0 1; 2 100"}
	for kind := range strings.FieldsSeq("f2 f4 i1 i2 i4 i8 u1 u8") {
		if got := show(mustLoad(t, "testdata/types/"+kind+".npy")); got != "x1,x2 | "+want[kind[0]]+" |" {
			t.Errorf("%s: %s", kind, got)
		}
	}
}

func TestFileOfClasses(t *testing.T) {
	for classes, want := range map[string]string{
		"Iris setosa\nclass 2\nIris setosa\n": "x1 | 5; 7; 9 | Iris setosa,class 2,Iris setosa",
		"flower\nu\nv\nu\n":                   "x1 | 5; 7; 9 | u,v,u",
		"1\nNA\n2\n":                          "x1 | 5; 9 | 1,2",
		"1\n2\n":                              "there are 2 for 3 rows",
		"1\n2\n1\n2\n":                        "there are 4 for 3 rows",
		"id,kind\n3,u\n1,v\n2,u\n":            "not in rising order",
	} {
		path := filepath.Join(t.TempDir(), "classes.txt")
		if err := os.WriteFile(path, []byte(classes), 0o600); err != nil {
			t.Fatal(err)
		}
		in, err := fromText(t.Context(), "5\n7\n9\n", ":missing=drop:classes="+path)
		got := fmt.Sprint(err)
		if err == nil {
			got = show(in)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", classes, got, want)
		}
	}
}

func TestDroppedRowsAreCounted(t *testing.T) {
	in, err := fromText(t.Context(), "Title\nid,a,b\n1,1,2\n2,,3\n\n3,4,5\n4,6,?\n", ":missing=drop")
	if err != nil {
		t.Fatal(err)
	}
	notes := []string{"Using 2 of 3 columns: a, b. Set aside: id (an id).", "Skipped line 1 as a title.",
		"Dropped 2 of 4 rows for missing values."}
	rows := maps.Collect(in.InputRows())
	if !slices.Equal(in.Dropped, []int{1, 3}) || !maps.Equal(rows, map[int]int{0: 0, 1: -1, 2: 1, 3: -1}) ||
		!slices.Equal(in.Notes, notes) {
		t.Errorf("dropped %v, rows %v, notes %q", in.Dropped, rows, in.Notes)
	}
}

func TestSilentPipeCanBeInterrupted(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(w, "1,2\n")
		cancel()
	}()
	if _, err := (&Loader{Stdin: r}).Load(ctx, "-"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Whatever the values and the way of saving them, they come back to the bit or
// the file is refused as ambiguous.
func TestNothingIsMisread(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, d := rapid.IntRange(1, 5).Draw(t, "n"), rapid.IntRange(2, 4).Draw(t, "d")
		value := rapid.OneOf(rapid.Float64Range(-1e9, 1e9), rapid.Map(rapid.IntRange(-9999, 9999), func(i int) float64 {
			return float64(i) / 1000
		}))
		values := rapid.SliceOfN(value, n*d, n*d).Draw(t, "values")
		sep := rapid.SampledFrom([]string{",", ", ", ";", "\t", "  ", "|"}).Draw(t, "separator")
		mark := "."
		if sep[0] != ',' && rapid.Bool().Draw(t, "decimal comma") {
			mark = ","
		}
		lines := []string{
			rapid.SampledFrom([]string{"", "# note", "Measurements"}).Draw(t, "title"),
			strings.Join([]string{"a", "b", "c", "d"}[:d], sep),
		}
		for row := range slices.Chunk(values, d) {
			var cells []string
			for _, v := range row {
				cells = append(cells, strings.Replace(strconv.FormatFloat(v, 'g', -1, 64), ".", mark, 1))
			}
			lines = append(lines, strings.Join(cells, sep))
		}
		text := strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n", "\n\n"}).Draw(t, "line end"))
		in, err := fromText(t.Context(), text, ":columns=1-last")
		if err != nil && !strings.Contains(err.Error(), "decimals or for thousands") {
			t.Fatalf("%q: %v", text, err)
		}
		if err == nil && !slices.Equal(in.Data.RawMatrix().Data, values) {
			t.Fatalf("%q: read as %s", text, show(in))
		}
	})
}

func FuzzRead(f *testing.F) {
	paths, _ := filepath.Glob("testdata/written/*")
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(content), uint8(len(path)))
	}
	f.Add("@relation r\n@attribute a real\n@attribute b {u,v}\n@data\n{0 1}\n2,'v'\n", uint8(0))
	f.Add("2 2\n1,5 \"2\"\n#c\n3 NA\n", uint8(1))
	options := []string{"", ":missing=drop", ":class=last", ":columns=1", ":header=yes", ":header=no",
		":sep=space:decimal=comma", ":scale=zscore"}
	f.Fuzz(func(t *testing.T, text string, option uint8) {
		in, _, err := follow(t, text, options[int(option)%len(options)])
		if err != nil {
			return
		}
		n, d := in.Data.Dims()
		if len(in.Columns) != d || in.Classes != nil && len(in.Classes) != n {
			t.Fatalf("%d by %d, with %d names and %d classes", n, d, len(in.Columns), len(in.Classes))
		}
		if slices.ContainsFunc(in.Data.RawMatrix().Data, func(v float64) bool { return !(math.Abs(v) <= largestValue) }) {
			t.Fatal(show(in))
		}
	})
}

func BenchmarkRead(b *testing.B) {
	values := mustLoad(b, "blobs:n=100000:d=20").Data.RawMatrix().Data
	for _, digits := range []int{6, 17} {
		var text []byte
		for i, v := range values {
			if text = append(strconv.AppendFloat(text, v, 'g', digits, 64), ','); i%20 == 19 {
				text[len(text)-1] = '\n'
			}
		}
		b.Run(fmt.Sprint("digits=", digits), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := (&Loader{Stdin: bytes.NewReader(text)}).Load(b.Context(), "-"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkReadArray loads embeddings as they are usually stored, hash included.
func BenchmarkReadArray(b *testing.B) {
	const rows, width = 50_000, 768
	content := []byte(npy(fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), }", rows, width)))
	for i := range rows * width {
		content = binary.LittleEndian.AppendUint32(content, math.Float32bits(float32(i%1009)/7+0.1))
	}
	path := filepath.Join(b.TempDir(), "embeddings.npy")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(content)))
	b.ReportAllocs()
	for b.Loop() {
		mustLoad(b, path)
	}
}
