package roles

import (
	"fmt"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/internal/table"
)

func tableOf(t *testing.T, text, omit string) *table.Table {
	t.Helper()
	file, err := table.Open(t.Context(), strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	layout := table.AutoLayout()
	layout.Omit = omit
	read, err := file.Read(table.Options{Layout: layout})
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestRowsOfStatisticsAreNoPoints(t *testing.T) {
	const points = "name,a,b\np,1.5,2.5\nq,2.5,0.5\nMax,2.0,1.5\nr,2.0,1.5\n"
	for ending, lines := range map[string]string{
		"Total,8,6\n":                        "6",
		"Mean,2,1.5\nSD,0.4,0.8\n":           "6-7",
		"Min,1.5,0.5\nSum,8,6\nMean,2,1.5\n": "6-8",
	} {
		_, err := ForData(tableOf(t, points+ending, ""), Choice{}, false)
		if err == nil || !strings.Contains(err.Error(), "omit="+lines+" ") {
			t.Errorf("%q: got %v, want omit=%s", ending, err, lines)
		}
		if _, err := ForData(tableOf(t, points+ending, lines), Choice{}, false); err != nil {
			t.Errorf("%q, as advised: %v", ending, err)
		}
	}
	if _, err := ForData(tableOf(t, points, "5"), Choice{}, false); err != nil {
		t.Errorf("a last point called Max: %v", err)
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
		d, err := ForData(tableOf(t, text.String(), ""), Choice{}, false)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if (d.Class != nil) != c.isClasses || len(d.Measurements) != 2 {
			t.Errorf("%s: got %q", name, d.Notes(0))
		}
	}
}

func TestStatisticsAreNeitherRunsNorDataSets(t *testing.T) {
	const text = "algorithm,p,q,Mean,Best,Rank\nA,1.5,2.5,2.0,1.5,1\nB,3.5,4.5,4.0,3.5,2\n"
	for _, key := range []string{"run", "dataset"} {
		got, err := ForResults(tableOf(t, text, ""), Flags{Map: map[string]string{key: string(Header)}})
		if err != nil {
			t.Fatal(err)
		}
		if len(got.Values) != 2 || !strings.Contains(fmt.Sprint(got.Notes), "Rank") {
			t.Errorf("%s=@header: got %d columns of values, and %q", key, len(got.Values), got.Notes)
		}
	}
}

func TestMarksLeaveTheDirectionOpen(t *testing.T) {
	for name, want := range map[string]bool{
		"-loss": false, "−RMSE": false, "evaluations/s": false, "passes (/s)": false,
		"log-loss": true, "val/accuracy": true, "train/sse": true, "time (s)": true,
	} {
		if _, settled := DirectionOf(name); settled != want {
			t.Errorf("%s: settled is %v", name, settled)
		}
	}
}
