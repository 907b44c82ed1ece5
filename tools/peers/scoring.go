package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/internal/score"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

// scoring times the measures that can take long, beside SciPy's and
// scikit-learn's on one thread. Both sides must agree on the value.
func scoring() {
	header("measure and data", "ours (ms)", "peer (ms)", "times faster")
	random := repro.NewRand(1)
	for _, n := range []int{8000, 1_000_000} {
		const k = 4000
		labels, classes := randomLabels(random, n, k), randomLabels(random, n, k)
		var accuracy float64
		ours := fastest(func() { accuracy = score.Agree(labels, classes).Accuracy })
		theirs := askScore("accuracy", mat.NewDense(n, 1, toFloats(classes)), labels)
		compareScores(fmt.Sprintf("accuracy, %d rows in %d classes", n, k), accuracy, ours, theirs)
	}
	for _, d := range []int{2, 16, 768} {
		const n, k = score.SilhouetteSample, 20
		points := mat.NewDense(n, d, nil)
		points.Apply(func(_, _ int, _ float64) float64 { return random.Normal() }, points)
		labels := randomLabels(random, n, k)
		var silhouette float64
		ours := fastest(func() { silhouette = score.NewPartition(points, labels, nil).Silhouette(1) })
		theirs := askScore("silhouette", points, labels)
		compareScores(fmt.Sprintf("silhouette, %d × %d", n, d), silhouette, ours, theirs)
	}
}

type timedScore struct{ Value, Seconds float64 }

func compareScores(name string, value, seconds float64, peer timedScore) {
	if !(math.Abs(value-peer.Value) < 1e-9) {
		log.Fatalf("%s: ours is %v, and the peer's %v", name, value, peer.Value)
	}
	row(name, seconds*1e3, peer.Seconds*1e3, peer.Seconds/seconds)
}

// askScore sends scoring.py the labels and then the matrix, as floats.
func askScore(measure string, matrix *mat.Dense, labels []int) (answer timedScore) {
	values := append(toFloats(labels), matrix.RawMatrix().Data...)
	cmd := exec.CommandContext(context.Background(),
		"python3", "tools/peers/scoring.py", measure, strconv.Itoa(len(labels)))
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	cmd.Stdin = bytes.NewReader(fatal.Must(binary.Append(nil, binary.LittleEndian, values)))
	cmd.Stderr = os.Stderr
	fatal.Check(json.Unmarshal(fatal.Must(cmd.Output()), &answer))
	return answer
}

func randomLabels(random *repro.Rand, n, k int) []int {
	labels := make([]int, n)
	for i := range labels {
		labels[i] = random.IntN(k)
	}
	return labels
}

func toFloats(labels []int) []float64 {
	values := make([]float64, len(labels))
	for i, label := range labels {
		values[i] = float64(label)
	}
	return values
}
