package table

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/plural"
)

// largePart is the size in bytes from which package excelize keeps a sheet, or the workbook's strings,
// in a temporary file. In memory the strings can take fifty times their size.
const largePart = 4 << 20

type workbook struct {
	*excelize.File
	parts workbookParts
}

func (f *File) readWorkbook(archive *zip.Reader, o Options) (*Table, error) {
	parts, err := findParts(archive)
	if err != nil {
		return nil, err
	}
	packed, err := parts.pack()
	if err != nil {
		return nil, err
	}
	file, err := excelize.OpenReader(packed, excelize.Options{UnzipSizeLimit: MaxHeldBytes, UnzipXMLSizeLimit: largePart})
	if file != nil {
		defer file.Close()
	}
	if err != nil {
		return nil, unreadable(err)
	}
	book := workbook{File: file, parts: parts}
	name, err := book.chooseSheet(o.Sheet)
	if err != nil {
		return nil, err
	}
	text, err := book.text(f.ctx, name, o)
	if err != nil {
		return nil, fmt.Errorf("the sheet %s: %w", Quote(name), cmp.Or(context.Cause(f.ctx), err))
	}
	t, err := text.table(f.ctx, o)
	if err == nil && len(book.GetSheetList()) > 1 {
		t.notef("Read the sheet %s.", Quote(name))
	}
	return t, err
}

func (s *sheetText) table(ctx context.Context, o Options) (*Table, error) {
	file := &File{ctx: ctx}
	if err := file.startText(s); err != nil {
		return nil, err
	}
	o.Sheet, o.Sep = "", "tab"
	t, err := file.Read(o)
	if err != nil {
		return nil, err
	}
	if t.notation.decimal == ',' && s.hasFractions && !s.decimalComma {
		return nil, Ask("some of its numbers are stored as text, with commas",
			Option("decimal", "comma", "if decimals follow a comma there"),
			Option("decimal", "point", "if decimals follow a point there"))
	}
	if s.hiddenRows > 0 {
		t.notef("Read %s that the sheet hides or filters out.", plural.Count(s.hiddenRows, "row"))
	}
	if s.firstHiddenColumn > 0 && s.firstHiddenColumn <= s.width {
		t.notef("Read the columns that the sheet hides, too.")
	}
	return t, nil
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
	candidates := filter.Keep(names, b.showsNumbers)
	if len(candidates) <= 1 {
		return append(candidates, names...)[0], nil
	}
	q := Ask("several of its sheets hold numbers")
	for _, name := range candidates[:min(len(candidates), mostAnswers)] {
		q.Answers = append(q.Answers, sheetAnswer(name, names))
	}
	return "", q
}

// sheetAnswer gives a sheet's number in place of a name that --data would take for a list or a range.
func sheetAnswer(name string, names []string) Answer {
	place := strconv.Itoa(slices.Index(names, name) + 1)
	isSplit := strings.Contains(name, ",") || strings.Contains(name, "..")
	if isSplit && !slices.Contains(names, place) {
		return Option("sheet", place, "for the sheet "+Quote(name))
	}
	return Option("sheet", name, "for sheet "+place)
}

func (b workbook) showsNumbers(sheet string) bool {
	const glance = 100 // rows that are not empty
	visible, _ := b.GetSheetVisible(sheet)
	rows, err := b.Rows(sheet)
	if err != nil {
		return false
	}
	defer rows.Close()
	for seen := 0; visible && seen < glance && rows.Next(); {
		cells, _ := rows.Columns(excelize.Options{RawCellValue: true})
		if slices.ContainsFunc(cells, func(cell string) bool { return looksNumeric([]byte(cell)) }) {
			return true
		}
		seen += min(1, len(cells))
	}
	return false
}

func (b workbook) text(ctx context.Context, sheet string, o Options) (*sheetText, error) {
	found, err := b.survey(ctx, sheet, o)
	if err != nil {
		return nil, err
	}
	calculation, _ := b.GetCalcProps() // the workbook has been read without fault
	awaitsCalculation := calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad
	if err := found.checkFormulas(awaitsCalculation); err != nil {
		return nil, err
	}
	rows, err := b.Rows(sheet)
	if err != nil {
		return nil, unreadable(err)
	}
	defer rows.Close()
	settings := b.WorkBook.WorkbookPr
	text := &sheetText{survey: found, decimalComma: o.Decimal == "comma"}
	text.datesFrom1904 = settings != nil && settings.Date1904
	for rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, unreadable(err)
		}
		if err := errors.Join(text.add(cells), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return text, rows.Error()
}

func (b workbook) survey(ctx context.Context, sheet string, o Options) (*survey, error) {
	omitted, err := parseLines(o.Omit)
	if err != nil {
		return nil, err
	}
	place := slices.Index(b.GetSheetList(), sheet)
	part := b.parts.sheets[b.WorkBook.Sheets.Sheet[place].ID]
	if part == nil {
		return nil, errors.New("it has no cells; choose another with sheet=")
	}
	r, err := part.Open()
	if err != nil {
		return nil, unreadable(err)
	}
	defer r.Close()
	return surveySheet(interruptible{ctx: ctx, r: r}, b.dateStyles(), omitted)
}

// dateStyles tells of each style whether it shows a number as a date or a time.
func (b workbook) dateStyles() []bool {
	if b.Styles.CellXfs == nil {
		return nil
	}
	isDate := map[int]bool{}
	// These formats are built in (ECMA-376, part 1, 18.8.30): Western, East Asian and Thai.
	for _, ids := range [][2]int{{14, 22}, {45, 47}, {27, 36}, {50, 58}, {71, 81}} {
		for id := ids[0]; id <= ids[1]; id++ {
			isDate[id] = true
		}
	}
	if b.Styles.NumFmts != nil {
		for _, format := range b.Styles.NumFmts.NumFmt {
			isDate[format.NumFmtID] = isDateFormat(format.FormatCode)
		}
	}
	var styles []bool
	for _, style := range b.Styles.CellXfs.Xf {
		styles = append(styles, style.NumFmtID != nil && isDate[*style.NumFmtID])
	}
	return styles
}

func isDateFormat(code string) bool {
	parser := nfp.NumberFormatParser()
	sections := parser.Parse(code)
	return len(sections) > 0 && slices.ContainsFunc(sections[0].Items, func(item nfp.Token) bool {
		return item.TType == nfp.TokenTypeDateTimes || item.TType == nfp.TokenTypeElapsedDateTimes
	})
}
