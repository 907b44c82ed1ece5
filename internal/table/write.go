package table

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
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

// WriteNPY writes rows of the given width as NumPy's save does.
func WriteNPY(w io.Writer, values []float64, width int) error {
	const (
		start       = npyMagic + "\x01\x00"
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
