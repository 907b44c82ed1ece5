// Package latextest compiles documents with pdflatex, for tests. It needs TeX
// Live with the publishers' classes, and Poppler's pdftohtml.
package latextest

import (
	"encoding/xml"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/reports/doc"
)

var keep = flag.String("pages", "", "a folder in which to keep what LaTeX compiles, to look at")

// Compile fails the test unless report.tex compiles and fits its pages' height.
// It returns what pdflatex printed.
func Compile(t *testing.T, d *doc.Document) string {
	t.Helper()
	log := pdflatex(t, write(t, d), "report")
	refuse(t, log, `Overfull \\vbox`)
	return log
}

// A Class is a journal's layout.
type Class struct {
	Name, Options     string
	Columns           int
	BibliographyStyle string
	// ComputerModern is set if the class needs lmodern for T1 fonts that scale.
	ComputerModern bool
}

// Classes are the layouts that tables and figures are made to fit.
var Classes = []Class{
	{Name: "IEEEtran", Options: "journal", Columns: 2, BibliographyStyle: "IEEEtran"},
	{Name: "elsarticle", Options: "5p,times", Columns: 2, BibliographyStyle: "elsarticle-num"},
	{Name: "elsarticle", Options: "3p,twocolumn", Columns: 2, BibliographyStyle: "elsarticle-num", ComputerModern: true},
	{Name: "elsarticle", Options: "preprint", Columns: 1, BibliographyStyle: "elsarticle-num", ComputerModern: true},
}

func (c Class) String() string { return c.Name + "," + c.Options }

// pdftohtml rounds the sizes of fonts to whole points. A paper is magnified,
// and then zoomed as far as pdftohtml goes, so that they are known to a twelfth of one.
const magnification, zoom = 4, 3

// preamble is the one that the manual gives.
const preamble = `\usepackage[T1]{fontenc}
\usepackage{array,booktabs,graphicx}
`

// Paper puts every table, figure and reference of a document in a paper of the
// class. It fails the test unless that compiles with nothing overfull and no
// text under 7 pt, and returns the paper's text.
func Paper(t *testing.T, d doc.Document, class Class) string {
	t.Helper()
	d.Layout.Columns = class.Columns
	dir := write(t, &d)
	report, err := os.ReadFile(filepath.Join(dir, doc.LaTeX.File()))
	if err != nil {
		t.Fatal(err)
	}
	var paper strings.Builder
	fmt.Fprintf(&paper, "\\mag=%d\n", 1000*magnification)
	fmt.Fprintf(&paper, "\\documentclass[%s]{%s}\n%s", class.Options, class.Name, preamble)
	if class.ComputerModern {
		paper.WriteString("\\usepackage{lmodern}\n")
	}
	paper.WriteString("\\begin{document}\nResults.\n")
	for i, input := range regexp.MustCompile(`(?m)^\\input.*\n`).FindAllString(string(report), -1) {
		paper.WriteString(input)
		if i%8 == 7 { // LaTeX holds only so many floats
			paper.WriteString("\\clearpage\n")
		}
	}
	if len(d.References) > 0 {
		fmt.Fprintf(&paper, "\\nocite{*}\\bibliographystyle{%s}\\bibliography{references}\n", class.BibliographyStyle)
	}
	paper.WriteString("\\end{document}\n")
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(paper.String()), 0o644); err != nil {
		t.Fatal(err)
	}

	log := pdflatex(t, dir, "paper")
	if len(d.References) > 0 {
		run(t, dir, "bibtex", "paper")
		log = pdflatex(t, dir, "paper")
	}
	refuse(t, log, `Overfull \\[hv]box|Float too large`)
	return readLegible(t, dir, "paper.pdf")
}

func write(t *testing.T, d *doc.Document) string {
	t.Helper()
	dir := t.TempDir()
	if *keep != "" {
		dir = filepath.Join(*keep, t.Name())
	}
	if _, err := d.Write(dir, doc.LaTeX); err != nil {
		t.Fatal(err)
	}
	return dir
}

func pdflatex(t *testing.T, dir, name string) string {
	t.Helper()
	return run(t, dir, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", name+".tex")
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out[max(0, len(out)-3000):])
	}
	return string(out)
}

func refuse(t *testing.T, log, pattern string) {
	t.Helper()
	for _, complaint := range regexp.MustCompile(`(?:`+pattern+`).*\n.*`).FindAllString(log, 5) {
		t.Error(complaint)
	}
}

// readLegible returns the text of a PDF, and fails the test if any is under 7 pt.
func readLegible(t *testing.T, dir, name string) string {
	t.Helper()
	const smallest = 7.0
	out := run(t, dir, "pdftohtml", "-xml", "-stdout", "-i", "-q", "-zoom", fmt.Sprint(zoom), name)
	var pdf struct {
		Fonts []struct {
			ID     int     `xml:"id,attr"`
			Size   float64 `xml:"size,attr"`
			Family string  `xml:"family,attr"`
		} `xml:"page>fontspec"`
		Texts []struct {
			Font int    `xml:"font,attr"`
			Text string `xml:",innerxml"`
		} `xml:"page>text"`
	}
	printable := regexp.MustCompile(`[\x00-\x08\x0b-\x1f]`).ReplaceAllString(out, "")
	if err := xml.Unmarshal([]byte(printable), &pdf); err != nil {
		t.Fatal(err)
	}
	sizes := map[int]float64{}
	for _, font := range pdf.Fonts {
		sizes[font.ID] = font.Size / (magnification * zoom)
		// This is pdftohtml's name for a bitmap font, whose size it can only guess.
		if font.Family == "Times" {
			sizes[font.ID] = smallest
		}
	}
	var all strings.Builder
	complained := map[int]bool{}
	for _, text := range pdf.Texts {
		fmt.Fprintln(&all, text.Text)
		if sizes[text.Font] < smallest && !complained[text.Font] {
			complained[text.Font] = true
			t.Errorf("%q is set in %.2f pt", text.Text, sizes[text.Font])
		}
	}
	return all.String()
}
