package table

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/internal/filter"
)

// measure takes the commonest width, preferring records with numbers and then
// later ones, less the columns on the right that are always empty.
func (s *sample) measure() {
	votes, commonest := map[int]int{}, 0
	for _, r := range s.records {
		votes[len(r.cells)] += 1 + sampleRecords*min(1, r.numbers)
		if votes[len(r.cells)] >= votes[commonest] {
			commonest = len(r.cells)
		}
	}
	for _, r := range s.records {
		s.split += min(1, len(r.cells)-1)
		if filled(r.cells) <= commonest {
			s.width = max(s.width, filled(r.cells))
		}
	}
	for _, r := range filter.Keep(s.records, s.fits) {
		s.fitting++
		s.rows += min(1, r.numbers)
		s.numbers += r.numbers
		for _, cell := range r.cells {
			// "1 234" is a number only once blanks are known not to separate.
			if looksNumeric(cell) && (s.separator != ',' || bytes.IndexByte(cell, ' ') < 0) {
				s.digits += countDigits(cell)
			}
		}
	}
}

// findSeparator takes the separator that leaves the most digits in numbers.
// The order settles ties, so that "1,5;2,5" holds two numbers.
func findSeparator(h head, like *scanner, o Options) (*sample, error) {
	if o.separator() != 0 {
		return takeSample(h, like, o.separator()), nil
	}
	var best *sample
	for _, separator := range []byte("\t;|,") {
		if bytes.IndexByte(h.bytes, separator) < 0 {
			continue
		}
		s := takeSample(h, like, separator)
		separates := s.width > 1 || 2*s.split > len(s.records) || s.err != nil
		if separates && (best == nil || s.digits > best.digits) {
			best = s
		}
	}
	blank := byte(' ')
	if o.KeepSpaces {
		blank = '\t'
	}
	blanks := takeSample(h, like, blank)
	switch {
	case best == nil || best.err == nil && blanks.beat(best):
		return blanks, nil
	case !best.isNameOverDecimals():
	case best.split < len(best.records)-1: // some numbers have no comma
		return takeSample(h, like, ';'), nil
	case best.records[0].line+1 == best.records[1].line:
		cause := fmt.Sprintf("line %d: its comma could mark decimals or separate two columns", best.records[1].line)
		return nil, Ask(cause, Option("sep", "semicolon", "if there is one column"), Option("sep", "comma", "for two"))
	}
	return best, nil
}

// beat reports whether blanks beat a separator. They need clear grounds, since
// names such as "Sample 12" hold blanks and digits too.
func (s *sample) beat(other *sample) bool {
	if other.separator == '\t' && s.fitting > other.fitting {
		// Tabs that only align come in any number.
		return slices.ContainsFunc(other.records, func(r record) bool { return r.numbers > 0 && !other.fits(r) })
	}
	decimalCommas := other.separator == ',' && s.numbers > s.rows && s.fitting >= other.fitting
	return s.digits > other.digits && (other.numbers == 0 || decimalCommas)
}

// isNameOverDecimals reports whether a text may be one name above numbers such as 1,5.
func (s *sample) isNameOverDecimals() bool {
	isDecimal := func(r record) bool { return notation{decimal: ','}.reads(r.text) }
	hasOneName := len(s.records) > 1 && len(s.records[0].cells) == 1 && s.records[0].numbers == 0
	return s.separator == ',' && hasOneName && filter.All(s.records[1:], isDecimal)
}
