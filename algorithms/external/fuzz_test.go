package external

import (
	"bytes"
	"io"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestNumbersCrossTheWireExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(math.Inf(-1), math.Inf(1)), 1, 50).Draw(t, "values")
		var pipe bytes.Buffer
		w := newWire(&pipe, &pipe)
		w.binary = rapid.Bool().Draw(t, "binary")
		w.writeMatrix("evaluate", len(values), 1, matrix{len(values), 1, values}.row)
		_ = w.out.Flush()
		got, err := w.read(len(values))
		if err != nil {
			t.Fatal(err)
		}
		for i, v := range values {
			if math.Float64bits(got.values[i]) != math.Float64bits(v) {
				t.Fatalf("%v came back as %v", v, got.values[i])
			}
		}
	})
}

func FuzzWire(f *testing.F) {
	f.Add("swarmbench 1\nparam a int 1 min=0 help\nready\ncenters 2 1 0\n1 2\ndone\n")
	f.Add("swarmbench 1\nbinary\nparam b string x choices=x,y\nready\nevaluate 1 1\n12345678")
	f.Fuzz(func(t *testing.T, output string) {
		const limit = 100
		w := newWire(bytes.NewBufferString(output), io.Discard)
		for _, err := readDeclarations(w); err == nil; {
			var m message
			m, err = w.read(limit)
			if err == nil && (len(m.values) != m.rows*m.cols || len(m.values) > limit) {
				t.Fatalf("accepted %d numbers as %d × %d", len(m.values), m.rows, m.cols)
			}
		}
	})
}
