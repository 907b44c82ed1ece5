package datasets

import (
	"fmt"
	"strings"
	"testing"
)

func TestRowsOfStatisticsAreNoPoints(t *testing.T) {
	const points = "name,a,b\np,1.5,2.5\nq,2.5,0.5\nMax,2.0,1.5\nr,2.0,1.5\n"
	for ending, want := range map[string]string{
		"Total,8,6\n":                                                ":omit=6",
		"Mean,2,1.5\nSD,0.4,0.8\n":                                   ":omit=6-7",
		"Min,1.5,0.5\nMax.,2.5,2.5\n":                                ":omit=6-7",
		"Min,1.5,0.5\nSum,8,6\nMean,2,1.5\n":                         ":omit=6-8",
		"Subtotal,8,6\ns,1,1\nSubtotal,1,1\n":                        ":omit=6+8",
		"North Total,8,6\ns,1,1\nSouth Total,1,1\nGrand Total,9,7\n": ":omit=6+8-9",
		"Mean:,2,1.5\ns,1,1\n":                                       ":omit=6",
		"Min,1,1\n":                                                  "",
		"average,1,1\naverage,2,2\ns,1,1\n":                          "",
	} {
		_, options, err := follow(t, points+ending, "")
		if err != nil || options != want {
			t.Errorf("%q: got %q and %v, want %q", ending, options, err, want)
		}
	}
	in, err := fromText(t.Context(), points+"Total,8,6\n", ":omit=2+none")
	if err != nil || show(in) != "a,b | 2.5 0.5; 2 1.5; 2 1.5; 8 6 |" {
		t.Errorf("a point called Total: got %+v, %v", in, err)
	}
}

func TestWhatIsTakenForClasses(t *testing.T) {
	date := func(row int) any {
		if row == 0 {
			return "NA"
		}
		return fmt.Sprint("2024-01-0", 1+row/10)
	}
	for name, c := range map[string]struct {
		heading   string
		rows      int
		cell      func(row int) any
		isClasses bool
	}{
		"a number for each row": {heading: "label", rows: 30, cell: func(row int) any { return row + 1 }},
		"many prices":           {heading: "target", rows: 3000, cell: func(row int) any { return 900 + 7*row }},
		"dates after a gap":     {heading: "day", rows: 30, cell: date},
		"many small classes": {heading: "label", rows: 9000, cell: func(row int) any { return 900 + row/3 },
			isClasses: true},
		"pairs": {heading: "label", rows: 30, cell: func(row int) any { return row / 2 }, isClasses: true},
	} {
		var text strings.Builder
		fmt.Fprintf(&text, "a,b,%s\n", c.heading)
		for row := range c.rows {
			fmt.Fprintf(&text, "%d.5,%d.25,%v\n", row%7, row%5, c.cell(row))
		}
		in, err := fromText(t.Context(), text.String(), "")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if (in.Classes != nil) != c.isClasses || len(in.Columns) != 2 {
			t.Errorf("%s: got %q", name, in.Notes)
		}
	}
}
