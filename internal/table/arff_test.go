package table

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func wideARFF(columns int, rows string) *strings.Reader {
	var text strings.Builder
	for j := range columns {
		fmt.Fprintf(&text, "@attribute a%d real\n", j)
	}
	return strings.NewReader(text.String() + "@data\n" + rows)
}

func TestSparseARFFIsRefusedBeforeItIsExpanded(t *testing.T) {
	const columns, mostBytes = 10_000, 64 << 20
	file := wideARFF(columns, strings.Repeat("{7 1}\n", MaxCells/columns+1))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := readText(t.Context(), file, Options{})
	runtime.ReadMemStats(&after)
	if err == nil || !strings.Contains(err.Error(), "line 35002: the table has more than 250000000 cells") {
		t.Errorf("got %v", err)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > mostBytes {
		t.Errorf("the refusal took %d MB", used>>20)
	}
}

func TestWaitingARFFRowsKeepTheirOrderAndLines(t *testing.T) {
	const columns = 100
	dense := strings.Repeat("2.0,", columns) + "\n"
	rows := "{0 1}\n% remark\n" + dense + dense + "{0 3}\n{}\n"
	got, err := readText(t.Context(), wideARFF(columns, rows), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var cells []string
	for row := range got.Rows {
		cells = append(cells, fmt.Sprint(got.Line(row), ":", got.Columns[0].Text(row)))
	}
	if strings.Join(cells, " ") != "102:1 104:2 105:2 106:3 107:0" {
		t.Errorf("got the lines and values %v", cells)
	}
	_, err = readText(t.Context(), wideARFF(columns, "{}\n{0 x}\n{}\n"), Options{})
	if err == nil || !strings.Contains(err.Error(), "line 103, column 1") {
		t.Errorf("got %v", err)
	}
}
