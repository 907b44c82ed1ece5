package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/swarmbench/swarmbench/internal/plural"
)

// This file reads Weka's attribute-relation format, and KEEL's dialect of it.

func isARFF(text []byte) bool {
	lines := firstLines(text, 1)
	if len(lines) == 0 {
		return false
	}
	start := strings.ToLower(string(lines[0][:min(len(lines[0]), len("@attribute"))]))
	return strings.HasPrefix(start, "@relation") || start == "@attribute"
}

// A token is a word or a brace. One in quotes has no special meaning.
type token struct {
	text   []byte
	quoted bool
}

func (t token) is(text string) bool { return !t.quoted && string(t.text) == text }

func (t token) isMissing() bool { return t.is("?") || t.is("<null>") }

// A tokenizer splits lines at commas, blanks and braces, up to any comment.
type tokenizer struct {
	tokens   []token
	unquoted []byte
}

// mostTokens allows for a sparse row that gives every column, or for as many categories as a column keeps.
const mostTokens = 2*MaxColumns + 8

func isARFFSeparator(c byte) bool { return c <= ' ' || c == ',' }

// split returns tokens that last until the next call.
func (z *tokenizer) split(line []byte) ([]token, error) {
	z.tokens, z.unquoted = z.tokens[:0], z.unquoted[:0]
	for len(line) > 0 && line[0] != '%' {
		end := 1
		switch {
		case len(z.tokens) > mostTokens:
			return nil, fmt.Errorf("it has more than %d values, which is the limit", MaxColumns)
		case isARFFSeparator(line[0]):
		case line[0] == '\'' || line[0] == '"':
			end = z.unquote(line)
			if end < 0 {
				return nil, errors.New(`a quote opens a value, but none closes it; write \' for a quote inside it`)
			}
		case line[0] == '{' || line[0] == '}':
			z.tokens = append(z.tokens, token{text: line[:1]})
		default:
			for end < len(line) && !isARFFSeparator(line[end]) && !endsARFFWord(line[end]) {
				end++
			}
			z.tokens = append(z.tokens, token{text: line[:end]})
		}
		line = line[end:]
	}
	return z.tokens, nil
}

func endsARFFWord(c byte) bool { return c == '{' || c == '}' || c == '%' }

// unquote adds the token in quotes that starts a line, and returns its length there, or -1.
func (z *tokenizer) unquote(line []byte) int {
	start := len(z.unquoted)
	for i := 1; i < len(line); i++ {
		c := line[i]
		if c == line[0] {
			z.tokens = append(z.tokens, token{text: z.unquoted[start:], quoted: true})
			return i + 1
		}
		if c == '\\' && i+1 < len(line) {
			i++
			c = line[i]
			escape := strings.IndexByte("tnr", c)
			if escape >= 0 {
				c = "\t\n\r"[escape]
			}
		}
		z.unquoted = append(z.unquoted, c)
	}
	return -1
}

// An attribute is the declaration of a column.
type attribute struct {
	name string
	kind Type
	// categories are those of a nominal attribute.
	categories map[string]bool
	// zero is what a sparse row leaves out: 0, or the first category.
	zero token
}

type arffReader struct {
	tokenizer
	attributes []attribute
	outputs    map[string]bool
	declared   int // bytes
	rows       *builder
	row        []token
	// waiting holds the rows that are not expanded yet, and waitingBytes is their size.
	waiting      []waitingRow
	waitingBytes int
}

type waitingRow struct {
	text []byte
	line int
}

func readARFF(lines *scanner, o Options) (*Table, error) {
	o.KeepText = false
	r := &arffReader{outputs: map[string]bool{}}
	err := lines.each(func(line []byte) error {
		tokens, err := r.split(line)
		switch {
		case err != nil || len(tokens) == 0:
		case r.rows != nil:
			return r.takeRow(line, tokens, lines.line)
		case !isComment(line):
			r.declared += len(line)
			err = r.declare(tokens, o)
		}
		return onLine(lines.line, err)
	})
	if err != nil {
		return nil, err
	}
	if r.rows == nil {
		return nil, errors.New("the ARFF file has no @data line; add one above the rows")
	}
	if err := r.addWaitingRows(); err != nil {
		return nil, err
	}
	return r.rows.Table, nil
}

// onLine gives an error its line.
func onLine(line int, err error) error {
	if err == nil || errors.Is(err, io.EOF) {
		return err
	}
	return fmt.Errorf("line %d: %w", line, err)
}

func (r *arffReader) declare(tokens []token, o Options) error {
	if r.declared > maxLine || len(r.attributes) > MaxColumns {
		return fmt.Errorf("the declarations pass the limit of %d columns or %d MB", MaxColumns, maxLine>>20)
	}
	keyword := strings.ToLower(string(tokens[0].text))
	switch keyword {
	case "@relation", "@inputs", "@input":
	case "@outputs", "@output":
		for _, name := range tokens[1:] {
			r.outputs[string(name.text)] = true
		}
	case "@attribute":
		a, err := parseAttribute(tokens[1:])
		r.attributes = append(r.attributes, a)
		return err
	case "@data":
		if len(tokens) > 1 {
			return errors.New("more follows @data; start the rows on the next line")
		}
		return r.startData(o)
	default:
		return fmt.Errorf("%s is not @relation, @attribute or @data; correct it, or put %% before it", Quote(keyword))
	}
	return nil
}

func parseAttribute(tokens []token) (attribute, error) {
	if len(tokens) < 2 {
		return attribute{}, errors.New("an attribute needs a name and a type, as in @attribute width numeric")
	}
	a := attribute{name: string(tokens[0].text), zero: token{quoted: true}}
	tokens, isPlain := withoutWeight(tokens[1:])
	if !isPlain {
		return a, fmt.Errorf("the attribute %s has a weight other than 1, but every column counts once here; "+
			"remove the weight, and scale the column", Quote(a.name))
	}
	kind, _, _ := strings.Cut(strings.ToLower(string(tokens[0].text)), "[") // KEEL adds a range
	last := len(tokens) - 1
	switch {
	case kind == "numeric" || kind == "real" || kind == "integer":
		a.kind, a.zero = Numbers, token{text: []byte("0")}
	case kind == "string" || kind == "date":
		a.kind = FreeText
	case kind == "relational":
		return a, fmt.Errorf("the attribute %s is relational, so its rows are bags and not points", Quote(a.name))
	case tokens[0].is("{") && tokens[last].is("}"):
		a.declareCategories(tokens[1:last])
	default:
		return a, fmt.Errorf("the attribute %s must be numeric, string, date or a list such as {a,b}", Quote(a.name))
	}
	return a, nil
}

func (a *attribute) declareCategories(categories []token) {
	a.kind, a.categories = Nominal, map[string]bool{}
	for _, category := range categories {
		a.categories[string(category.text)] = true
	}
	if len(categories) > 0 {
		a.zero.text = bytes.Clone(categories[0].text)
	}
}

func (r *arffReader) startData(o Options) error {
	if len(r.attributes) == 0 {
		return errors.New("@data comes before any @attribute; declare the columns first")
	}
	names := make([]string, len(r.attributes))
	for j, a := range r.attributes {
		names[j] = a.name
	}
	r.rows = newBuilder(names, pointNotation, o)
	for j, a := range r.attributes {
		r.rows.Columns[j].Type = a.kind
		if r.outputs[a.name] {
			r.rows.Columns[j].Type = Target
		}
	}
	return nil
}

// takeRow keeps rows as text while that takes less than a byte for each cell, so that
// a small file of sparse rows meets the limit on cells before its zeros fill the memory.
func (r *arffReader) takeRow(text []byte, tokens []token, line int) error {
	const rowOverhead = 32 // the bytes of a waitingRow
	width, size := len(r.attributes), len(text)+rowOverhead
	if len(r.waiting) == 0 && size >= width {
		return r.addRow(tokens, line)
	}
	r.waiting = append(r.waiting, waitingRow{text: bytes.Clone(text), line: line})
	r.waitingBytes += size
	if err := checkSize(r.rows.Rows+len(r.waiting), width); err != nil {
		return onLine(line, err)
	}
	if r.waitingBytes < len(r.waiting)*width {
		return nil
	}
	return r.addWaitingRows()
}

func (r *arffReader) addWaitingRows() error {
	for _, row := range r.waiting {
		tokens, _ := r.split(row.text) // it has been split once without fault
		if err := r.addRow(tokens, row.line); err != nil {
			return err
		}
	}
	r.waiting, r.waitingBytes = nil, 0
	return nil
}

func (r *arffReader) addRow(tokens []token, line int) error {
	tokens, isPlain := withoutWeight(tokens)
	if !isPlain {
		return fmt.Errorf("line %d: the row has an instance weight other than 1, but every point counts once here; "+
			"remove the weights, and repeat a row to weigh it", line)
	}
	var err error
	if tokens[0].is("{") {
		tokens, err = r.expand(tokens)
	}
	if err == nil && len(tokens) != len(r.attributes) {
		err = fmt.Errorf("it has %s for %s; write ? for a missing value, and quote any that holds a blank or a comma",
			plural.Count(len(tokens), "value"), plural.Count(len(r.attributes), "attribute"))
	}
	if err != nil {
		return onLine(line, err)
	}
	if err := r.rows.startRow(line); err != nil {
		return err
	}
	for j, value := range tokens {
		r.rows.cells[j], err = r.read(j, value)
		if err != nil {
			return fmt.Errorf("line %d, %s: %w", line, r.rows.Columns[j], err)
		}
	}
	return nil
}

// withoutWeight takes a weight such as {2} off a row or a type. Those are plain if they have none, or that of 1.
func withoutWeight(tokens []token) (rest []token, isPlain bool) {
	n := len(tokens)
	if n < 4 || !tokens[n-3].is("{") || !tokens[n-1].is("}") {
		return tokens, true
	}
	weight, _ := pointNotation.parse(tokens[n-2].text)
	return tokens[:n-3], weight == 1
}

// expand fills in a sparse row, such as {0 1.5, 3 'a b'}.
func (r *arffReader) expand(tokens []token) ([]token, error) {
	r.row = r.row[:0]
	for _, a := range r.attributes {
		r.row = append(r.row, a.zero)
	}
	pairs := tokens[1:]
	previous := -1
	for len(pairs) > 2 {
		j, whole := wholeNumber(pairs[0].text)
		if !whole || j <= previous || j >= len(r.row) {
			break
		}
		r.row[j], previous, pairs = pairs[1], j, pairs[2:]
	}
	if len(pairs) != 1 || !pairs[0].is("}") {
		return nil, fmt.Errorf("write a sparse row as {0 1.5, 2 a}, with columns that rise from 0 to %d", len(r.row)-1)
	}
	return r.row, nil
}

// read checks a value against its declaration, and returns its cell.
func (r *arffReader) read(j int, value token) (float64, error) {
	a, c, row := &r.attributes[j], r.rows.Columns[j], r.rows.Rows-1
	switch {
	case value.isMissing():
		cell := c.add(nil, Missing, row) // under a key that no category has
		c.Words[wordIndex(cell)].Text = "?"
		return cell, nil
	case a.kind == Numbers:
		cell := r.rows.read(c, value.text)
		if math.IsNaN(cell) && !strings.EqualFold(string(value.text), "NaN") && !pointNotation.reads(value.text) {
			return 0, fmt.Errorf("%s is not a number, as declared; write ? for a missing value", Quote(string(value.text)))
		}
		return cell, nil
	case a.kind == Nominal && !a.categories[string(value.text)]:
		return 0, fmt.Errorf("%s is not among its declared values; correct it, or declare it", Quote(string(value.text)))
	case len(value.text) == 0:
		value.text = []byte("''")
	}
	cell := c.add(value.text, Plain, row)
	word := &c.Words[wordIndex(cell)]
	if word.Count == 1 {
		number, err := pointNotation.parse(value.text)
		if err == nil && math.Abs(number) <= r.rows.largest {
			word.Value = number
		}
	}
	return cell, nil
}
