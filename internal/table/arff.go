package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// isARFF reports whether a text starts as Weka's format does.
func isARFF(text []byte) bool {
	for len(text) > 0 {
		advance, line, _ := splitLines(text, true)
		if line, text = trim(line), text[advance:]; len(line) > 0 && !isComment(line) {
			word, _ := cutWord(string(line[:min(len(line), 16)]))
			return strings.EqualFold(word, "@relation") || strings.EqualFold(word, "@attribute")
		}
	}
	return false
}

// cutWord takes a word off s. It may be in quotes.
func cutWord(s string) (word, rest string) {
	if s = strings.TrimSpace(s); s != "" && (s[0] == '"' || s[0] == '\'') {
		for i := 1; i < len(s); i++ {
			switch s[i] {
			case '\\':
				i++
			case s[0]:
				return strings.ReplaceAll(s[1:i], `\`, ""), strings.TrimSpace(s[i+1:])
			}
		}
	}
	if end := strings.IndexAny(s, " \t{"); end >= 0 {
		return s[:end], strings.TrimSpace(s[end:])
	}
	return s, ""
}

// sparseRows expands rows such as {0 1.5, 3 a}.
type sparseRows struct {
	// omitted is what a row leaves out: 0, or a column's first category.
	omitted [][]byte
	cells   [][]byte
}

// readDeclarations reads the lines up to @data.
func (t *Reader) readDeclarations() error {
	t.arff, t.separator, t.notation = true, ',', notation{decimal: '.'}
	t.records.arff, t.records.separator = true, ','
	for held := 0; held <= maxLine && len(t.Header) <= MaxColumns; {
		line, err := t.records.nextLine()
		if errors.Is(err, io.EOF) {
			return errors.New("the ARFF file has no @data line; add one above the rows")
		} else if err != nil {
			return err
		}
		if line = trim(line); len(line) == 0 || isComment(line) {
			continue
		}
		switch keyword, rest := cutWord(string(line)); strings.ToLower(keyword) {
		case "@relation", "@inputs", "@outputs", "@output":
		case "@attribute":
			held += len(line)
			if err := t.declare(rest); err != nil {
				return err
			}
		case "@data":
			if len(t.Header) == 0 {
				return fmt.Errorf("line %d: @data comes before any @attribute; declare the columns first", t.records.line)
			}
			return nil
		default:
			return fmt.Errorf("line %d: %s is not @relation, @attribute or @data; correct it, or put %% before it", t.records.line, Quote([]byte(keyword)))
		}
	}
	return fmt.Errorf("line %d: the declarations pass the limit of %d columns or %d MB", t.records.line, MaxColumns, maxLine>>20)
}

func (t *Reader) declare(declaration string) error {
	name, kind := cutWord(declaration)
	categories, nominal := strings.CutPrefix(kind, "{")
	kind, _, _ = strings.Cut(strings.ToLower(kind), "[")
	kind, _ = cutWord(kind)
	numeric, omitted := kind == "numeric" || kind == "real" || kind == "integer", "0"
	if nominal {
		omitted, _, _ = strings.Cut(strings.TrimSuffix(categories, "}"), ",")
		omitted = strings.Trim(omitted, " \t'\"")
	} else if !numeric && kind != "string" && kind != "date" {
		return fmt.Errorf("line %d: the attribute %s must be numeric, string, date or a list such as {a,b}", t.records.line, Quote([]byte(name)))
	}
	t.Header, t.Numeric, t.Nominal = append(t.Header, name), append(t.Numeric, numeric), append(t.Nominal, nominal)
	t.sparse.omitted = append(t.sparse.omitted, []byte(omitted))
	return nil
}

func (t *Reader) expand(pairs [][]byte) ([][]byte, error) {
	last := len(pairs) - 1
	pairs[0] = pairs[0][1:]
	closed := bytes.HasSuffix(pairs[last], []byte("}"))
	pairs[last] = bytes.TrimSuffix(pairs[last], []byte("}"))
	t.sparse.cells = append(t.sparse.cells[:0], t.sparse.omitted...)
	for _, pair := range pairs {
		if pair = trim(pair); len(pair) == 0 && closed {
			continue
		}
		end := leadingDigits(pair)
		j, ok := wholeNumber(pair[:end])
		if !closed || !ok || j >= len(t.Header) || end == len(pair) || !isBlank(pair[end]) {
			return nil, fmt.Errorf("line %d: write a sparse row as {0 1.5, 2 a}, with columns from 0 to %d", t.Line(), len(t.Header)-1)
		}
		t.sparse.cells[j] = bytes.Trim(pair[end:], " \t'\"")
	}
	return t.sparse.cells, nil
}
