package table

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Text makes users' text safe as a cell of CSV output: what a spreadsheet would
// run as a formula gets an apostrophe first.
func Text(text string) string {
	if text == "" || !strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return text
	}
	if _, isNumber := parsePlain([]byte(text), '.'); isNumber {
		return text
	}
	return "'" + text
}

// Printable makes text fit for a terminal, by spelling out its control
// characters other than the ends of lines.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// WriteNPY writes rows of the given width as NumPy's save does.
func WriteNPY(w io.Writer, values []float64, width int) error {
	const (
		start       = "\x93NUMPY\x01\x00"
		headerBytes = 128 - len(start) - 2 // the values start at a multiple of 64
		batch       = 4096
	)
	header := fmt.Sprintf("{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %d), }", len(values)/width, width)
	text := binary.LittleEndian.AppendUint16([]byte(start), uint16(headerBytes))
	text = fmt.Appendf(text, "%-*s\n", headerBytes-1, header)
	if _, err := w.Write(text); err != nil {
		return err
	}
	for part := range slices.Chunk(values, batch) {
		if err := binary.Write(w, binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return nil
}
