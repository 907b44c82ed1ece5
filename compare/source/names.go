package source

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/table"
)

// spellings makes one name of those that look alike but for letter case, and one
// number of each label of a run, across all the tables that are read together.
type spellings struct {
	names map[string]string
	runs  map[string]int
}

func newSpellings() *spellings { return &spellings{names: map[string]string{}, runs: map[string]int{}} }

// name returns the first spelling of a name, and this one as it looks.
func (s *spellings) name(typed string) (first, shown string) {
	// An export guards what a spreadsheet would take for a formula.
	rest, guarded := strings.CutPrefix(typed, "'")
	if guarded && table.Text(rest) == typed {
		typed = rest
	}
	key := table.Fold(typed)
	if _, known := s.names[key]; !known {
		s.names[key] = table.Tidy(typed)
	}
	return s.names[key], table.Tidy(typed)
}

// run keeps a whole number, so that it matches a folder's. Other labels get negative ones.
func (s *spellings) run(label string) int {
	n, err := strconv.Atoi(strings.TrimSuffix(label, ".0"))
	if err == nil && n >= 0 {
		return n
	}
	label = table.Fold(label)
	if _, known := s.runs[label]; !known {
		s.runs[label] = -1 - len(s.runs)
	}
	return s.runs[label]
}

func isNameBreak(c byte) bool { return strings.IndexByte("/_-. ", c) >= 0 }

// nameAmong returns what sets a spec apart from the others: "pso" of
// out/pso_fit.csv beside out/ga_fit.csv, or the name of its sheet.
func nameAmong(spec string, specs []string) string {
	name := longName(spec)
	var others []string
	for _, other := range distinct.Of(specs) {
		others = append(others, longName(other))
	}
	if len(others) == 1 {
		return filepath.Base(name)
	}
	// It is cut only at breaks, and only where no name would be left empty.
	start, end := 0, len(name)
	for i := range len(name) {
		lacksStart := func(other string) bool { return !strings.HasPrefix(other, name[:i+1]) || len(other) <= i+1 }
		if isNameBreak(name[i]) && !slices.ContainsFunc(others, lacksStart) {
			start = i + 1
		}
	}
	for i := len(name) - 1; i > start; i-- {
		lacksEnd := func(other string) bool {
			return !strings.HasSuffix(other, name[i:]) || len(other)-len(name[i:]) <= start
		}
		if isNameBreak(name[i]) && !slices.ContainsFunc(others, lacksEnd) {
			end = i
		}
	}
	return name[start:end]
}

// longName is a path without its extension, followed by any sheet or array.
func longName(spec string) string {
	path, options := splitSpec(spec)
	path = strings.TrimSuffix(filepath.ToSlash(path), ".gz")
	parts := []string{strings.TrimSuffix(path, filepath.Ext(path))}
	for _, o := range options {
		if o.Key == "sheet" || o.Key == "array" {
			parts = append(parts, o.Value)
		}
	}
	return strings.Join(parts, "/")
}
