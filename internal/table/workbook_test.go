package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
)

// A rawZip is the members of a zip file by name, such as the XML parts of a workbook.
type rawZip map[string]string

const (
	sheetPart    = "xl/worksheets/sheet1.xml"
	stylesPart   = "xl/styles.xml"
	workbookPart = "xl/workbook.xml"
	stringsPart  = "xl/sharedStrings.xml"

	mainSpace = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	linkSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)

// newRawBook has one sheet. Its style 1 has the number format 164, and its style 2 the built-in date.
func newRawBook(rows ...string) rawZip {
	link := func(kind, target string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="r1" Type="` + linkSpace + "/" + kind + `" Target="` + target + `"/></Relationships>`
	}
	return rawZip{
		"_rels/.rels":                link("officeDocument", workbookPart),
		"xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
		workbookPart: `<workbook` + mainSpace + ` xmlns:r="` + linkSpace + `">` +
			`<sheets><sheet name="s" sheetId="1" r:id="r1"/></sheets></workbook>`,
		stylesPart: `<styleSheet` + mainSpace + `><numFmts><numFmt numFmtId="164" formatCode="CODE"/></numFmts>` +
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
		stringsPart: `<sst` + mainSpace + `><si><r><t>ri</t></r><r><rPr><b/></rPr><t>ch</t></r>` +
			`<rPh><t>sound</t></rPh></si></sst>`,
		sheetPart: `<worksheet` + mainSpace + `><sheetData><row>` + strings.Join(rows, "</row><row>") +
			`</row></sheetData></worksheet>`,
	}
}

func (b rawZip) with(part, old, replacement string) rawZip {
	b = maps.Clone(b)
	b[part] = strings.Replace(b[part], old, replacement, 1)
	return b
}

func (b rawZip) reader() io.Reader {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(b)) {
		part, _ := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		_, _ = io.WriteString(part, b[name])
	}
	_ = w.Close()
	return &packed
}

func words(texts ...string) string {
	return `<c t="inlineStr"><is><t>` + strings.Join(texts, `</t></is></c><c t="inlineStr"><is><t>`) + `</t></is></c>`
}

func stored(values ...string) string {
	return `<c><v>` + strings.Join(values, `</v></c><c><v>`) + `</v></c>`
}

func merged(b rawZip, ranges ...string) rawZip {
	list := `<mergeCell ref="` + strings.Join(ranges, `"/><mergeCell ref="`) + `"/>`
	return b.with(sheetPart, "</sheetData>", "</sheetData><mergeCells>"+list+"</mergeCells>")
}

func TestWorkbookCells(t *testing.T) {
	// one has a cell to try in column b.
	one := func(cell string) rawZip { return newRawBook(words("a", "b"), stored("1")+cell) }
	shownAs := func(code string) rawZip { return one(`<c s="1"><v>45293</v></c>`).with(stylesPart, "CODE", code) }
	awaiting := func(b rawZip) rawZip {
		return b.with(workbookPart, "</sheets>", `</sheets><calcPr fullCalcOnLoad="1"/>`)
	}
	date, zero := one(`<c s="2"><v>45293.5</v></c>`), `<c><f>A2</f><v>0</v></c>`
	commas := newRawBook(words("a", "b"), stored("1.234")+words("1.000,5"))
	for name, c := range map[string]struct {
		book   rawZip
		want   string
		layout Layout
	}{
		"date":            {book: date, want: "a,b | 1,2024-01-02 12:00:00"},
		"date as digits":  {book: shownAs("yyyymmdd"), want: "a,b | 1,2024-01-02"},
		"date in Chinese": {book: shownAs("yyyy&quot;年&quot;m&quot;月&quot;"), want: "a,b | 1,2024-01-02"},
		"time":            {book: one(`<c s="2"><v>0.25</v></c>`), want: "a,b | 1,06:00:00"},
		"date from 1904": {book: date.with(workbookPart, "<sheets>", `<workbookPr date1904="1"/><sheets>`),
			want: "a,b | 1,2028-01-03 12:00:00"},
		"number with a unit": {book: shownAs("0&quot; marks&quot;"), want: "a,b | 1,45293"},
		"number in red":      {book: shownAs(`[Red][$-409]0.0\m;(0)`), want: "a,b | 1,45293"},
		"percentage":         {book: shownAs("0%"), want: "a,b | 1,45293"},
		"seventeen digits":   {book: one(stored("5.0999999999999996")), want: "a,b | 1,5.1"},
		"truth":              {book: one(`<c t="b"><v>1</v></c>`), want: "a,b | 1,TRUE"},
		"error":              {book: one(`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`), want: "a,b | 1,#DIV/0!"},
		"rich text":          {book: one(`<c t="s"><v>0</v></c>`), want: "a,b | 1,rich"},
		"no comments": {book: newRawBook(words("% fat", "b"), words("# 1")+stored("2"), words("# a remark")),
			want: "% fat,b | # 1,2"},

		"formula":             {book: one(zero), want: "a,b | 1,0"},
		"formula, no result":  {book: one(`<c><f>A2</f><v></v></c>`), want: "cell B2 was never calculated"},
		"formula, no text":    {book: one(`<c t="str"><f>A2</f></c>`), want: "cell B2 was never calculated"},
		"formula, empty text": {book: one(`<c t="str"><f>""</f><v></v></c>`), want: "a,b | 1,"},
		"formula, 0 for now":  {book: awaiting(one(zero)), want: "cell B2 was never calculated"},
		"formula, 0 for good": {book: awaiting(newRawBook(words("a", "b"), `<c><f>1</f><v>1</v></c>`+zero)),
			want: "a,b | 1,0"},
		"formula, left out": {book: newRawBook(words("a"), stored("1"), `<c><f>SUM(A2)</f></c>`), want: "a | 1",
			layout: Layout{Omit: "3"}},

		"merged down": {book: merged(newRawBook(words("a", "b"), words("u")+stored("1"), "<c/>"+stored("2"), "",
			"<c/>"+stored("3")), "A2:A4"), want: "a,b | u,1 | u,2 | ,3"},
		"merged heading": {book: merged(newRawBook(words("f", "A", "", "B"), words("", "mean", "std", "mean", "std"),
			words("u")+stored("1", "2", "3", "4"), words("v")+stored("5", "6", "7", "8")), "A1:A2", "B1:C1", "D1:E1"),
			want: "f,A mean,A std,B mean,B std | u,1,2,3,4 | v,5,6,7,8"},
		"merged title": {book: merged(newRawBook(words("Title"), "", words("a", "b"), stored("1", "2")), "A1:B2"),
			want: "a,b | 1,2"},

		"commas in text":        {book: commas, want: "Use:\n  decimal=comma"},
		"commas in text, given": {book: commas, want: "a,b | 1,234,1.000,5", layout: Layout{Decimal: "comma"}},

		"damaged":         {book: one("<c><v>2</c>"), want: "damaged or cut short"},
		"cells unordered": {book: one(`<c r="A2"><v>2</v></c>`), want: "out of order"},
		"rows unordered":  {book: date.with(sheetPart, "</row><row>", `</row><row r="1">`), want: "out of order"},
		"too many styles": {book: date.with(stylesPart, "</cellXfs>", strings.Repeat("<xf/>", 500_000)), want: "the limit"},
		"a stray cell": {book: newRawBook(slices.Repeat([]string{`<c r="XFD1"><v>1</v></c>`}, 2000)...),
			want: "XFD1 has 16,383 empty columns"},
		"a part of no use": {book: date.with("xl/calcChain.xml", "", "<broken"), want: "a,b | 1,2024-01-02 12:00:00"},
	} {
		table, err := readText(t.Context(), c.book.reader(), Options{Layout: c.layout, KeepText: true})
		if err == nil && show(table) != c.want {
			t.Errorf("%s: got %q, want %q", name, show(table), c.want)
		}
		if err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestDatesFarDownAreNoNumbers(t *testing.T) {
	rows := slices.Concat([]string{words("a", "when")}, slices.Repeat([]string{stored("1")}, 2000))
	rows = append(rows, stored("1")+`<c s="2"><v>45293</v></c>`)
	got, err := readText(t.Context(), newRawBook(rows...).reader(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if last := got.Columns[1].Text(got.Rows - 1); last != "2024-01-02" {
		t.Errorf("got %s", last)
	}
}

func TestHiddenCellsAreReadWithANote(t *testing.T) {
	book := newRawBook(words("a", "b"), stored("1", "2"), stored("3", "4")).
		with(sheetPart, "</row><row>", `</row><row hidden="1">`).
		with(sheetPart, "<sheetData>", `<cols><col min="2" max="2" hidden="1"/></cols><sheetData>`)
	got, err := readText(t.Context(), book.reader(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	notes := fmt.Sprint(got.Notes)
	if show(got) != "a,b | 1,2 | 3,4" || !strings.Contains(notes, "1 row") || !strings.Contains(notes, "columns") {
		t.Errorf("got %s, with the notes %s", show(got), notes)
	}
}

// FuzzWorkbook changes one part at a time, since a change to the zip file itself would only fail its checksum.
func FuzzWorkbook(f *testing.F) {
	book := merged(newRawBook(words("a", "b"), `<c r="A2" t="s"><v>0</v></c><c s="1"><f>1</f><v>1.5</v></c>`,
		`<c t="b"><v>1</v></c><c r="B3" s="2"><v>2</v></c>`), "A2:A3")
	names := slices.Sorted(maps.Keys(book))
	for i, name := range names {
		f.Add(uint8(i), book[name])
	}
	f.Fuzz(func(t *testing.T, choice uint8, part string) {
		changed := maps.Clone(book)
		changed[names[int(choice)%len(names)]] = part
		checkWhole(t, changed.reader(), Options{KeepText: choice > 127})
	})
}
