package datasets

import (
	"fmt"
	"strings"
	"testing"
)

func TestNumbersThatAreNoMeasurements(t *testing.T) {
	lines := func(header string, n int, row func(i int) string) string {
		all := []string{header}
		for i := range n {
			all = append(all, row(i))
		}
		return strings.Join(all, "\n")
	}
	// indexed puts an index before two measurements, and coded puts codes after them.
	indexed := func(header, separator string, index func(i int) int) string {
		return lines(header, 60, func(i int) string {
			return fmt.Sprintf("%d%s%d.5%[2]s%[4]d.25", index(i), separator, i%7, i%5)
		})
	}
	coded := func(header string, code func(i int) int) string {
		return lines(header, 120, func(i int) string { return fmt.Sprintf("%d.5,%d.25,%d", i%7, i%5, code(i)) })
	}
	shuffled := func(i int) int { return 1 + i*37%61 }
	scattered := func(i int) int { return i * 7919 % 10007 }
	filtered := func(i int) int { return 51 + 2*i }
	for name, c := range map[string]struct{ text, want string }{
		"typed by hand": {"a,b,c\n1,1,0\n2,1,0\n3,5,1\n4,5,1", "every column (3)"},
		"short index":   {"a,b,c\n1,1.5,0\n2,1,0\n3,5,1\n4,5,1", "a (an id)"},
		"x, y and classes": {lines("x,y,class", 12, func(i int) string {
			return fmt.Sprintf("%d,%d.5,%d", i, i%5, i%2)
		}), "columns: x, y."},
		"beside a constant": {lines("a,b", 12, func(i int) string {
			return fmt.Sprintf("%d,7", i)
		}), "every column (2)"},
		"R, shuffled, tabs":   {indexed("a\tb", "\t", shuffled), "columns: a, b. Set aside: x1 (an id)"},
		"R, shuffled, blanks": {indexed("a b", " ", shuffled), "columns: a, b. Set aside: x1 (an id)"},
		"R, filtered":         {indexed("a,b", ",", filtered), "columns: a, b. Set aside: x1 (an id)"},
		"shuffled, no header": {indexed("", ",", shuffled), "column 1 may hold ids"},
		"whole and far apart": {indexed("", ",", scattered), "nearly all the variance"},
		"pandas, whole numbers": {lines("0,1,2,3", 60, func(i int) string {
			return fmt.Sprintf("%d,%d,%d,%d", 40+i%7, i%5, i%4, 300+i%6)
		}), "(4): 0, 1, 2, 3."},
		"pandas, two columns": {lines("0,1", 60, func(i int) string {
			return fmt.Sprintf("%d,%d", 20+i*7%50, 9+i*11%70)
		}), "-:header=yes"},
		"pandas, one column": {lines("0", 60, func(i int) string { return fmt.Sprint(20 + i*7%50) }), "-:header=yes"},
		"sorted from zero":   {lines("0", 60, func(i int) string { return fmt.Sprint(3 + i*i) }), "every column (1)"},
		"pandas, and classes": {lines("0,1,cluster", 60, func(i int) string {
			return fmt.Sprintf("%d,%d,g%d", i%7, i%5, i%3)
		}), "-:header=yes"},
		"shuffled codes that separate": {lines("a,b,Sorte", 60, func(i int) string {
			return fmt.Sprintf("%d.5,%d.25,%d", i%3*10+i%4, i%7, i%3)
		}), "-:class=Sorte"},
		"shuffled codes that do not": {coded("a,b,rooms", func(i int) int { return 1 + i%3 }), "every column (3)"},
		"an income":                  {indexed("Annual Income,a,b", ",", scattered), "every column (3)"},
		"counts of cases":            {indexed("cases,a,b", ",", scattered), "may hold ids"},
		"serial from 101":            {indexed("patient,a,b", ",", func(i int) int { return 101 + i }), "may hold ids"},
		"years in a row":             {indexed("year,a,b", ",", func(i int) int { return 1950 + i }), "every column (3)"},
		"two ids": {lines("visit,mrn,a", 60, func(i int) string {
			return fmt.Sprintf("%d,%d,%d.5", scattered(i), scattered(i+70), i%5)
		}), "(visit) may hold ids"},
		"a y of many values": {coded("a,b,y", func(i int) int { return 20 + i%50*3 }), "every column (3)"},
		"a type of something": {lines("a,blood_type,b", 60, func(i int) string {
			return fmt.Sprintf("%d.5,t%d,%d.25", i%7, i%3, i%5)
		}), "blood_type (categories)"},
		"or a row of scores": {lines("0,1,2,3", 60, func(i int) string {
			return fmt.Sprintf("%d,%d,%d,%d", i%7, i%5, i%4, i%6)
		}), "-:header=yes"},
		"or a row of arange": {lines("0,1,2,3", 60, func(i int) string {
			return fmt.Sprintf("%d,%d,%d,%d", 4*i+4, 4*i+5, 4*i+6, 4*i+7)
		}), "-:header=yes"},
		"numbered within groups":  {coded("a,b,Sample Number", func(i int) int { return 1 + i%50 }), "Sample Number (an id)"},
		"a time that dwarfs":      {indexed("time,a,b", ",", scattered), "every column (3)"},
		"sorted codes, any name":  {coded("a,b,Sorte", func(i int) int { return i / 40 }), "Sorte (3 classes)"},
		"codes named kind":        {coded("a,b,kind", func(i int) int { return i % 3 }), "kind (3 classes)"},
		"sorted doses":            {coded("a,b,dose", func(i int) int { return 10 + i/40*10 }), "every column (3)"},
		"minutes, no header":      {coded("", func(i int) int { return 43 + i%31 }), "every column (3)"},
		"many codes, no header":   {coded("", func(i int) int { return i % 26 }), "may hold classes"},
		"codes 2 and 4, shuffled": {coded("", func(i int) int { return 2 + i%2*2 }), "may hold classes"},
	} {
		in, err := fromText(t.Context(), c.text, "")
		got := fmt.Sprint(err)
		if err == nil {
			got = in.Notes[0]
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
