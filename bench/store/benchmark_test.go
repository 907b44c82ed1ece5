package store

import (
	"encoding/json"
	"testing"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// libraryLine is a line as encoding/json would have it.
type libraryLine struct {
	Cell     string         `json:"cell"`
	Run      int            `json:"run"`
	Seed     uint64         `json:"seed"`
	Passes   float64        `json:"passes"`
	Seconds  float64        `json:"seconds"`
	Scores   []float64      `json:"scores"`
	Solution [][]float64    `json:"solution"`
	Traces   [][][3]float64 `json:"traces"`
	tail
}

// BenchmarkLine is why lines are written and read by hand. It sets that beside
// encoding/json, on a trial the size of one k-means descent on iris, which itself
// takes some microseconds. Resuming reads only the cell and the run.
func BenchmarkLine(b *testing.B) {
	rng := repro.NewRand(1)
	numbers := func(n int) []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = rng.Float64()
		}
		return values
	}
	t := model.Trial{Record: model.Record{Run: 7, Seed: 1 << 47, Passes: 9, Seconds: 8e-6, Scores: numbers(15)}}
	t.SetSolution([][]float64{numbers(4), numbers(4), numbers(4)})
	t.Traces = make([][]model.Point, 1)
	for i, v := range numbers(6) {
		t.Traces[0] = append(t.Traces[0], model.Point{Passes: float64(i), Seconds: 1e-6, Value: v})
	}
	text := new(lineEncoder).encode("5d0c1f3a9be27c41", &t)
	text = text[:len(text)-1]
	var parsed libraryLine
	var encoder lineEncoder
	var decoder lineDecoder

	for _, way := range []struct {
		name string
		do   func() error
	}{
		{name: "job=read/by=library", do: func() error {
			parsed = libraryLine{}
			return json.Unmarshal(text, &parsed)
		}},
		{name: "job=read/by=hand", do: func() error {
			_, _, _ = decoder.start(text) // finish fails if this has
			return decoder.finish(new(model.Trial))
		}},
		{name: "job=resume/by=library", do: func() error {
			var key struct {
				Cell string `json:"cell"`
				Run  int    `json:"run"`
			}
			return json.Unmarshal(text, &key)
		}},
		{name: "job=resume/by=hand", do: func() error {
			_, _, err := decoder.start(text)
			return err
		}},
		{name: "job=write/by=library", do: func() error {
			_, err := json.Marshal(&parsed)
			return err
		}},
		{name: "job=write/by=hand", do: func() error {
			encoder.encode("5d0c1f3a9be27c41", &t)
			return nil
		}},
	} {
		b.Run(way.name, func(b *testing.B) {
			if err := json.Unmarshal(text, &parsed); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if err := way.do(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
