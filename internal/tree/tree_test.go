package tree

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// ranked reads a table as testdata/c50.R does.
func ranked(t *testing.T, name string, intervals int) (rows [][]int, classes []int) {
	t.Helper()
	text, err := os.ReadFile("../../datasets/data/" + name + ".csv")
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	records, d := records[1:], len(records[0])-1
	rows = make([][]int, len(records))
	for a := range d {
		values := make([]float64, len(records))
		for i, record := range records {
			if values[i], err = strconv.ParseFloat(record[a], 64); err != nil {
				t.Fatal(err)
			}
		}
		distinct := slices.Compact(slices.Sorted(slices.Values(values)))
		for i, v := range values {
			rank, _ := slices.BinarySearch(distinct, v)
			if intervals > 0 {
				rank = rank * intervals / len(distinct)
			}
			rows[i] = append(rows[i], rank)
		}
	}
	var names []string
	for _, record := range records {
		if !slices.Contains(names, record[d]) {
			names = append(names, record[d])
		}
		classes = append(classes, slices.Index(names, record[d]))
	}
	return rows, classes
}

func TestAccuracyIsCloseToC50(t *testing.T) {
	text, err := os.ReadFile("testdata/c50.txt")
	if err != nil {
		t.Fatal(err)
	}
	var total float64
	cases := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range cases {
		var name string
		var intervals int
		var want, got float64
		if _, err := fmt.Sscan(line, &name, &intervals, &want); err != nil {
			t.Fatal(err)
		}
		rows, classes := ranked(t, name, intervals)
		for split := range 10 {
			parts, answers := map[bool][][]int{}, map[bool][]int{}
			for i := range rows {
				test := (i+split)%10 < 3
				parts[test], answers[test] = append(parts[test], rows[i]), append(answers[test], classes[i])
			}
			got += Grow(parts[false], answers[false]).Accuracy(parts[true], answers[true]) / 10
		}
		t.Logf("%s, %d intervals: %.4f against %.4f", name, intervals, got, want)
		if math.Abs(got-want) > 0.025 {
			t.Errorf("%s, %d intervals: accuracy %.4f, and C5.0 has %.4f", name, intervals, got, want)
		}
		total += got - want
	}
	if mean := total / float64(len(cases)); math.Abs(mean) > 0.005 {
		t.Errorf("accuracy differs from that of C5.0 by %.4f on average", mean)
	}
}

func TestPruning(t *testing.T) {
	var rows [][]int
	var classes []int
	add := func(value, class, count int) {
		for range count {
			rows, classes = append(rows, []int{value}), append(classes, class)
		}
	}
	add(0, 0, 7)
	add(0, 1, 5)
	add(1, 0, 2) // a split here saves one error, and is expected to cost more
	add(1, 1, 3)
	if Grow(rows, classes).Leaves() != 1 {
		t.Error("a weak split was kept")
	}
	add(1, 1, 10)
	if tree := Grow(rows, classes); tree.Leaves() != 2 || tree.Classify([]int{-5}) != 0 || tree.Classify([]int{5}) != 1 {
		t.Error("a strong split was pruned")
	}
}

// At these rates, so many rows show no error one time in four.
func TestExpectedErrors(t *testing.T) {
	for rows, want := range map[int]float64{1: 0.750, 6: 0.206, 9: 0.143} {
		if got := expectedErrors(rows, 0) / float64(rows); math.Abs(got-want) > 5e-4 {
			t.Errorf("%d rows without an error: rate %.4f, want %.3f", rows, got, want)
		}
	}
}
