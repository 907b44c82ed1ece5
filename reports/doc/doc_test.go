package doc_test

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markup "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/reports/doc"
)

var awkwardNames = []string{
	`a|b_<i>$x&%#`, "=1+1", "1. first", "- dash", "+", "---", "===", "# hash", "[a](b)", "![a](b)", "*x*", "`", "``x`",
	`\input{x}`, `a\`, "^^5c~", "</style><script>x</script>", "&amp;", "www.example.org", "https://example.org",
	":smile:", "<<a>>", "роевой 群 😀 Ħé", "[1]",
}

// withName puts a name everywhere that text can go.
func withName(name string) *doc.Document {
	table := doc.Table{
		ID: name, Caption: doc.T(name), Notes: []doc.Text{doc.T(name)},
		Columns: []doc.Column{{Title: name, Kind: doc.Names}, {Title: name}},
	}
	table.Row(name, doc.Bold(name))
	table.Row(name, name)
	drawing := figure.Curves(figure.Axis{}, figure.Axis{}, figure.Series{X: []float64{1}, Y: []float64{1}})
	return &doc.Document{Title: name, Blocks: []doc.Block{
		doc.Heading{Level: 1, Title: name}, doc.P(name), doc.Notice{doc.T(name)}, doc.List{doc.T(name), doc.Code(name)},
		table, doc.Figure{ID: name, Caption: doc.T(name), Drawing: drawing}, doc.Command(name),
	}}
}

// checkPlain wants a name to give the page of a harmless name, with one for the other.
func checkPlain(t interface{ Fatalf(string, ...any) }, name string) {
	tags := regexp.MustCompile(`<(/?\w+)[^>]*>`)
	pages := func(name string) (pages []string) {
		files, err := withName(name).Render(doc.Markdown, doc.HTML)
		if err != nil {
			t.Fatalf("%v", err)
		}
		var converted bytes.Buffer
		github := goldmark.New(
			goldmark.WithExtensions(extension.Table, extension.Strikethrough),
			goldmark.WithRendererOptions(markup.WithUnsafe()),
		)
		if err := github.Convert(files["report.md"], &converted); err != nil {
			t.Fatalf("%v", err)
		}
		for _, page := range []string{converted.String(), string(files["report.html"])} {
			pages = append(pages, html.UnescapeString(tags.ReplaceAllString(page, "«$1»")))
		}
		return pages
	}
	got := pages(name)
	for i, harmless := range pages("HARMLESS") {
		if want := strings.ReplaceAll(harmless, "HARMLESS", name); got[i] != want {
			t.Fatalf("%q is not plain text:\n%s\nwant:\n%s", name, got[i], want)
		}
	}
}

func TestNamesStayPlainText(t *testing.T) {
	for _, name := range awkwardNames {
		checkPlain(t, name)
	}
	rapid.Check(t, func(t *rapid.T) { checkPlain(t, rapid.StringMatching(`[!-@[-b{-~]{1,8}`).Draw(t, "name")) })
}

func TestLaTeXEscapes(t *testing.T) {
	files, err := withName("a|b_<i>$x&%#\n群").Render(doc.LaTeX)
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, string(files["tables/a-b-i-x.tex"]),
		`a\textbar{}b\_\textless{}i\textgreater{}\$x\&\%\# \sbchar{群}{7FA4}`, `\providecommand{\sbchar}`, `\toprule`)
}

func TestLaTeXSetsMinusSigns(t *testing.T) {
	table := doc.Table{Columns: []doc.Column{{Kind: doc.Names}, {}}}
	table.Row("l-shade-2", "-2.5e-7%")
	got := render(t, doc.Document{Blocks: []doc.Block{table}}, doc.LaTeX)["tables/table.tex"]
	wantAll(t, got, `l-shade-2 & \ensuremath{-}2.5e\ensuremath{-}7\%`)
}

func render(t *testing.T, d doc.Document, formats ...doc.Format) map[string]string {
	t.Helper()
	files, err := d.Render(formats...)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for name, content := range files {
		texts[name] = string(content)
	}
	return texts
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %s in\n%.3000s", part, text)
		}
	}
}

func TestAppendixIsLinkedInEveryFormat(t *testing.T) {
	files := render(t, paper(), doc.Markdown, doc.HTML, doc.LaTeX)
	wantAll(t, files["report.md"], "[Appendix](appendix.md)", "See Table 1 and [Figure A5](appendix.md#the-rest)",
		"[Numbers](figures/convergence.csv)", "pso: mean")
	wantAll(t, files["appendix.md"], "(report.md)", "**Table A1.** Claims.")
	wantAll(t, files["report.html"], `<a href="#figure-ranks">Figure A5</a>`, `id="figure-ranks"`, `href="#appendix"`,
		`<th colspan="2">pso</th>`, `download="convergence.csv"`)
	wantAll(t, files["report.tex"], `\hyperref[fig:ranks]{Figure~A5}`, `\appendix`)
	wantAll(t, files["figures/convergence.csv"], "panel,curve,function evaluations,sum of distances\nset 0,Dąb")
	if strings.Contains(files["report.md"], "Claims") || files["figures/clusters.csv"] != "" {
		t.Error("the report holds its appendix, or the rows of a clustering")
	}
}

func TestReferenceToNothingFails(t *testing.T) {
	d := doc.Document{Blocks: []doc.Block{doc.P(doc.TableRef("absent"))}}
	_, err := d.Render(doc.Markdown)
	if err == nil || !strings.Contains(err.Error(), "table absent") {
		t.Errorf("got %v", err)
	}
}

func TestNotesCanBeLeftOff(t *testing.T) {
	d := doc.Document{Blocks: []doc.Block{doc.Table{Notes: []doc.Text{doc.T("a remark")}}}}
	for _, omit := range []bool{true, false} {
		d.Layout.OmitNotes = omit
		files := render(t, d, doc.Markdown, doc.HTML, doc.LaTeX)
		for _, name := range []string{"report.md", "report.html", "tables/table.tex"} {
			if strings.Contains(files[name], "a remark") == omit {
				t.Errorf("%s is wrong with OmitNotes %v", name, omit)
			}
		}
	}
}

func TestSplitTableKeepsEveryCellOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, columns := rapid.IntRange(1, 90).Draw(t, "rows"), rapid.IntRange(1, 25).Draw(t, "columns")
		groupSize := rapid.IntRange(1, 100).Draw(t, "group size")
		table := doc.Table{Columns: []doc.Column{{Kind: doc.Names}}}
		for j := range columns {
			table.Columns = append(table.Columns, doc.Column{Group: fmt.Sprint("group ", j/groupSize)})
		}
		for i := range rows {
			if i%groupSize == 0 {
				table.StartGroup()
			}
			cells := []any{fmt.Sprintf("r%d:", i)}
			for j := range columns {
				cells = append(cells, fmt.Sprintf("r%d:c%d", i, j))
			}
			table.Row(cells...)
		}
		d := doc.Document{Blocks: []doc.Block{table}, Layout: doc.Layout{Columns: 1 + rows%2}}
		files, _ := d.Render(doc.LaTeX)
		for version := range strings.SplitSeq(string(files["tables/table.tex"]), "\n\\else\n") {
			cells := cellsBesideTheirNames(version)
			if len(cells) != rows*columns || len(slices.Compact(cells)) != rows*columns {
				t.Fatalf("%d cells stand beside their names, want %d", len(cells), rows*columns)
			}
		}
	})
}

func cellsBesideTheirNames(latex string) []string {
	var cells []string
	for line := range strings.Lines(latex) {
		words := strings.Fields(line)
		for _, word := range words {
			if strings.Contains(word, ":c") && strings.HasPrefix(word, words[0]) {
				cells = append(cells, word)
			}
		}
	}
	slices.Sort(cells)
	return cells
}

func TestOnlyWideFloatsSpanTwoColumns(t *testing.T) {
	d := paper()
	d.Layout.Columns = 2
	files := render(t, d, doc.LaTeX)
	wantAll(t, files["tables/classic.tex"], `\begin{table*}`)
	wantAll(t, files["figures/convergence.tex"], `\begin{figure*}`)
	wantAll(t, files["figures/ranks.tex"], `\begin{figure}`)
}

func TestMonochromeHasNoColour(t *testing.T) {
	d := paper()
	d.Layout.Monochrome = true
	colour := regexp.MustCompile(`"#(..)(..)(..)"`)
	for name, content := range render(t, d, doc.Markdown) {
		for _, rgb := range colour.FindAllStringSubmatch(content, -1) {
			if rgb[1] != rgb[2] || rgb[2] != rgb[3] {
				t.Fatalf("%s has %s", name, rgb[0])
			}
		}
	}
}

func TestFiguresWithLikeNamesKeepTheirFiles(t *testing.T) {
	d := withName("群")
	d.Add(withName("../鳥").Blocks...)
	files, _ := d.Render(doc.Markdown)
	if files["figures/figure.svg"] == nil || files["figures/figure-2.svg"] == nil {
		t.Errorf("got %d files", len(files))
	}
}

func ExampleDocument_Render() {
	table := doc.Table{
		Caption: doc.T("Mean ranks."),
		Columns: []doc.Column{{Title: "method", Kind: doc.Names}, {Title: "rank"}},
	}
	table.Row("my_method", doc.Bold("1.25"))
	report := doc.Document{Title: "Results", Blocks: []doc.Block{table}}
	files, _ := report.Render(doc.Markdown)
	fmt.Printf("%s", files["report.md"])
	// Output:
	// <!-- Written by swarmbench. -->
	// # Results
	//
	// **Table 1.** Mean ranks.
	//
	// | method     |     rank |
	// | :--------- | -------: |
	// | my\_method | **1.25** |
}
