package doc_test

import (
	"bytes"
	"fmt"
	"html"
	"os"
	"path/filepath"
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
	`a|b_<i>$x&%#`, "=1+1", "1. first", "- dash", "+", "---", "===", "# hash", "[a](b)", "![a](b)", "*x*", "`", "``x`", `\input{x}`, `a\`, "^^5c~",
	"</style><script>x</script>", "&amp;", "www.example.org", "https://example.org", ":smile:", "<<a>>", "роевой 群 😀 Ħé", "[1]",
}

// withName puts a name everywhere that text can go.
func withName(name string) *doc.Document {
	table := doc.Table{ID: name, Caption: doc.T(name), Columns: []doc.Column{{Title: name, Kind: doc.Names}, {Title: name}}, Notes: []doc.Text{doc.T(name)}}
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
		github := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(markup.WithUnsafe()))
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
	table := string(files["tables/a-b-i-x.tex"])
	for _, want := range []string{`a\textbar{}b\_\textless{}i\textgreater{}\$x\&\%\# \sbchar{群}{7FA4}`, `\providecommand{\sbchar}`, `\toprule`} {
		if !strings.Contains(table, want) {
			t.Errorf("no %s in\n%s", want, table)
		}
	}
}

func TestLaTeXSetsPowersOfTenInNumbersOnly(t *testing.T) {
	table := doc.Table{Columns: []doc.Column{{Kind: doc.Names}, {}}}
	table.Row("tol=1e-6", "-2.5e-7%")
	files, _ := (&doc.Document{Blocks: []doc.Block{table}}).Render(doc.LaTeX)
	if got, want := string(files["tables/table.tex"]), `tol=1e-6 & \ensuremath{-}2.5\ensuremath{{\cdot}10^{-7}}\%`; !strings.Contains(got, want) {
		t.Errorf("no %s in\n%s", want, got)
	}
}

func listing(t *testing.T, dir string) []string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	for i, path := range paths {
		paths[i] = filepath.Base(path)
	}
	return paths
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	write := func(name string) error {
		_, err := withName(name).Write(dir, doc.Markdown, doc.HTML, doc.LaTeX)
		return err
	}
	if err := write("old"); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "figures", "mine.svg"), []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := write("new"); err != nil {
		t.Fatal(err)
	}
	if got, want := listing(t, dir), []string{"mine.svg", "new.pdf", "new.svg", "new.tex", "new.tex"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if err := write("mine"); err == nil || !strings.Contains(err.Error(), "mine.svg") {
		t.Errorf("writing over a user's figure: %v", err)
	}
	if err := os.WriteFile(filepath.Join(dir, "report.tex"), []byte("my paper"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := write("new"); err == nil || !strings.Contains(err.Error(), "report.tex") {
		t.Errorf("writing over a user's paper: %v", err)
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
	table := doc.Table{Caption: doc.T("Mean ranks."), Columns: []doc.Column{{Title: "method", Kind: doc.Names}, {Title: "rank"}}}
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
