package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/swarmbench/swarmbench/internal/param"
)

// A sheet is turned into tab-separated text, a line for each row, so that it meets the same rules as a CSV file.

const (
	// maxPart limits a part of a workbook other than its cells, such as its styles.
	// Package excelize makes structures of those that are many times their size.
	maxPart = 16 << 20
	// glance is the number of rows that show whether a sheet has numbers or dates.
	glance = 100
)

type workbook struct {
	*excelize.File
	source *File
}

func (f *File) readWorkbook(archive *zip.Reader, content *io.SectionReader, o Options) (*Table, error) {
	if err := checkParts(archive); err != nil {
		return nil, err
	}
	file, err := excelize.OpenReader(content, excelize.Options{UnzipSizeLimit: MaxHeldBytes, UnzipXMLSizeLimit: maxPart})
	if file != nil {
		defer file.Close()
	}
	if err != nil {
		return nil, fmt.Errorf("the workbook cannot be read (%w); save it again, or as CSV", err)
	}
	book := workbook{File: file, source: f}
	name, err := book.chooseSheet(o.Sheet)
	if err != nil {
		return nil, err
	}
	text, err := book.text(name)
	if err != nil {
		return nil, fmt.Errorf("the sheet %s: %w", Quote(name), err)
	}
	sheet := &File{ctx: f.ctx}
	if err := sheet.startText(text); err != nil {
		return nil, err
	}
	o.Sheet, o.Sep = "", "tab"
	t, err := sheet.Read(o)
	if err == nil && book.SheetCount > 1 {
		t.notef("Read the sheet %s.", Quote(name))
	}
	return t, err
}

func checkParts(archive *zip.Reader) error {
	var total uint64
	for _, part := range archive.File {
		name := strings.ToLower(part.Name)
		isSheet := strings.HasPrefix(name, "xl/worksheets/sheet") && strings.HasSuffix(name, ".xml")
		streamed := isSheet || name == "xl/sharedstrings.xml"
		isXML := strings.HasSuffix(name, ".xml") || strings.HasSuffix(name, ".rels")
		total += part.UncompressedSize64
		switch {
		case total > MaxHeldBytes:
			return errors.New("the workbook unpacks to over 1 GiB, which is the limit; save the sheet as CSV")
		case isXML && !streamed && part.UncompressedSize64 > maxPart:
			return fmt.Errorf("the workbook's part %s is over %d MB, which is the limit; save the sheet as CSV",
				Quote(part.Name), maxPart>>20)
		case isSheet && !endsWell(part):
			return fmt.Errorf("the workbook's part %s is damaged or cut short; get the file again", Quote(part.Name))
		}
	}
	return nil
}

// endsWell is needed because package excelize takes the end of a truncated sheet for the end of its rows.
func endsWell(sheet *zip.File) bool {
	const tailBytes = 64
	r, err := sheet.Open()
	if err != nil {
		return false
	}
	defer r.Close()
	_, _ = io.CopyN(io.Discard, r, int64(sheet.UncompressedSize64)-tailBytes) // an error comes again
	tail, err := io.ReadAll(r)
	return err == nil && bytes.HasSuffix(bytes.TrimSpace(tail), []byte("worksheet>"))
}

// chooseSheet takes the sheet that is named, or else the only visible one with numbers.
func (b workbook) chooseSheet(wanted string) (string, error) {
	names := b.GetSheetList()
	if wanted != "" {
		i := slices.IndexFunc(names, func(name string) bool { return Fold(name) == Fold(wanted) })
		place, err := strconv.Atoi(wanted)
		if i < 0 && err == nil {
			i = place - 1
		}
		if i < 0 || i >= len(names) {
			return "", fmt.Errorf("there is no sheet %q; %s", wanted, Printable(param.Remedy(wanted, names)))
		}
		return names[i], nil
	}
	if len(names) == 0 {
		return "", errNoRows
	}
	candidates := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !b.showsNumbers(name) })
	if len(candidates) <= 1 {
		return append(candidates, names...)[0], nil
	}
	q := Ask("several of its sheets hold numbers")
	for _, name := range candidates[:min(len(candidates), mostAnswers)] {
		q.Answers = append(q.Answers, Option("sheet", name, fmt.Sprint("for sheet ", slices.Index(names, name)+1)))
	}
	return "", q
}

func (b workbook) showsNumbers(sheet string) bool {
	visible, _ := b.GetSheetVisible(sheet)
	rows, err := b.Rows(sheet)
	if err != nil {
		return false
	}
	defer rows.Close()
	for line := 1; visible && line <= glance && rows.Next(); line++ {
		cells, _ := rows.Columns(excelize.Options{RawCellValue: true})
		if slices.ContainsFunc(cells, func(cell string) bool { return looksNumeric([]byte(cell)) }) {
			return true
		}
	}
	return false
}

// dateOrTruth matches how a sheet shows the numbers that are no quantities.
var dateOrTruth = sync.OnceValue(func() *regexp.Regexp {
	const month = `(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`
	return regexp.MustCompile(`^(TRUE|FALSE)$|^\d{1,4}[-/.]\d\d?[-/.]\d|^\d+:\d\d|^\d{4}[-/]\d\d$|\b` + month)
})

// text gives numbers with all their digits, and dates as they are shown.
func (b workbook) text(sheet string) (io.Reader, error) {
	stored, err := b.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	shown, err := b.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer shown.Close()

	var text sheetText
	hasDates := false
	for stored.Next() {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		if (hasDates || len(text.lines) < glance) && shown.Next() {
			looks, _ := shown.Columns() // it is the row that was just read
			for j, look := range looks[:min(len(looks), len(cells))] {
				if look != cells[j] && dateOrTruth().MatchString(look) {
					cells[j], hasDates = look, true
				}
			}
		}
		if err := errors.Join(text.add(cells), b.source.ctx.Err()); err != nil {
			return nil, err
		}
	}
	return &text, stored.Error()
}

// sheetText holds rows without their empty ends, and pads them as they are read.
type sheetText struct {
	lines  []sheetLine
	width  int
	filled int // rows that are not empty
	bytes  int
	unread bytes.Buffer
}

type sheetLine struct {
	text  string
	cells int
}

func (s *sheetText) add(cells []string) error {
	for j, cell := range cells {
		if strings.ContainsAny(cell, "\"\t\r\n") {
			cells[j] = `"` + strings.ReplaceAll(Tidy(cell), `"`, `""`) + `"`
		}
	}
	line := sheetLine{text: strings.Join(cells, "\t"), cells: len(cells)}
	s.lines = append(s.lines, line)
	s.width = max(s.width, len(cells))
	s.filled += min(1, len(cells))
	s.bytes += len(line.text)
	if s.bytes > MaxHeldBytes {
		return errors.New("its text is over 1 GiB, which is the limit")
	}
	return checkSize(s.filled, s.width)
}

func (s *sheetText) Read(p []byte) (int, error) {
	for s.unread.Len() < len(p) && len(s.lines) > 0 {
		line := s.lines[0]
		s.lines = s.lines[1:]
		if line.cells > 0 {
			s.unread.WriteString(line.text + strings.Repeat("\t", s.width-line.cells))
		}
		s.unread.WriteByte('\n')
	}
	return s.unread.Read(p)
}
