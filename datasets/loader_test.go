package datasets

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

func mustLoad(tb testing.TB, spec string) *Instance {
	tb.Helper()
	in, err := (&Loader{Offline: true}).Load(tb.Context(), spec)
	if err != nil {
		tb.Fatal(err)
	}
	return in
}

func TestLabelsAreCanonical(t *testing.T) {
	for spec, want := range map[string]string{
		"IRIS":                                   "iris",
		"iris:k=3:scale=none":                    "iris",
		"iris:SCALE=MinMax:k=4.0":                "iris:k=4:scale=minmax",
		"blobs:overlap=0.50:n=1e2":               "blobs:n=100:overlap=0.5",
		"data/iris.csv:missing=drop:header=auto": "iris.csv:missing=drop",
	} {
		in := mustLoad(t, spec)
		if in.Label != want {
			t.Errorf("%s: label %s, want %s", spec, in.Label, want)
		}
		if again, err := new(Loader).LoadIn(t.Context(), t.TempDir(), in.Spec); err != nil || again.Hash != in.Hash ||
			again.Label != in.Label {
			t.Errorf("%s does not load again as %s: %v", spec, in.Spec, err)
		}
	}
}

func TestBadSpecs(t *testing.T) {
	for spec, want := range map[string]string{
		"":                        "no name",
		"irsi":                    "did you mean iris?",
		"iris:3":                  "as in iris:k=3",
		"iris:k=0":                "at least 1",
		"data/iris.csv:k=0":       "at least 1",
		"iris:k=-1":               "at least 1",
		"iris:scale=log":          "none or minmax or zscore",
		"nowhere.csv":             "no such file",
		"data":                    "folder",
		"-":                       "cannot be read here",
		"blobs:n=3":               "raise n",
		"blobs:n=1e8:d=1000":      "limit",
		"data/iris.csv:classes=x": "class= a column",
	} {
		_, err := (&Loader{Offline: true}).Load(t.Context(), spec)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, ErrUnavailable) {
			t.Errorf("%q: got %v, want %q", spec, err, want)
		}
	}
}

func TestOneMatrixServesEveryK(t *testing.T) {
	loader := &Loader{Stdin: strings.NewReader("1\n2\n5\n")}
	load := func(spec string) *Instance {
		in, err := loader.Load(t.Context(), spec)
		if err != nil {
			t.Fatal(err)
		}
		return in
	}
	for _, name := range []string{"iris", "-:scale=minmax", "-", "t105"} {
		if a, b := load(name+":k=2"), load(name+":k=3"); a.Data != b.Data || a.K != 2 || b.K != 3 {
			t.Errorf("%s is held twice, or has k %d and %d", name, a.K, b.K)
		}
	}
	if in := load("-"); show(in) != "x1 | 1; 2; 5 |" || in.NeedK() == nil || in.NeedClasses() == nil {
		t.Errorf("standard input became %s with k=%d", show(in), in.K)
	}
	if load("blobs:k=2").Hash == load("blobs:k=3").Hash {
		t.Error("k did not change the blobs")
	}
}

// Stored results and best-known values depend on these bits, on every CPU.
func TestGeneratedSetsAreFixed(t *testing.T) {
	for spec, want := range map[string]string{
		"blobs":              "a20b2d0f7a0f045ff04929df0da673b4",
		"blobs:scale=zscore": "fd8d520a6d1e5b035cd0acc08b4fd4e8",
	} {
		if got := mustLoad(t, spec).Hash; got != want {
			t.Errorf("%s: hash %s", spec, got)
		}
	}
}

func TestPaperTableHasItsSizesAndVariances(t *testing.T) {
	in := mustLoad(t, "t525")
	first := 0
	for c, size := range []int{261, 44, 44, 44, 44, 44, 44} {
		variance, want := 0.0, 1.0
		for j := range 6 {
			variance += stat.Variance(mat.Col(nil, j, in.Data)[first:first+size], nil) / 6
		}
		if c == 6 {
			want = 3
		}
		if in.Classes[first] != c || in.Classes[first+size-1] != c || math.Abs(variance/want-1) > 0.3 {
			t.Errorf("class %d has variance %v, or the wrong rows", c, variance)
		}
		first += size
	}
}

func TestScaling(t *testing.T) {
	raw, scaled := mustLoad(t, "wine"), mustLoad(t, "wine:scale=zscore")
	for j := range raw.Columns {
		if mean, deviation := stat.PopMeanStdDev(mat.Col(nil, j, scaled.Data), nil); math.Abs(mean) > 1e-12 ||
			math.Abs(deviation-1) > 1e-12 {
			t.Errorf("column %d: mean %v, deviation %v", j, mean, deviation)
		}
	}
	before, after := raw.Data.RawRowView(7), scaled.Data.RawRowView(7)
	if !floats.EqualApprox(scaled.Scaling.Restore(after), before, 1e-12) ||
		!floats.Equal(scaled.Scaling.Apply(before), after) {
		t.Error("a row does not come back")
	}
}

func TestBestGoesByContent(t *testing.T) {
	if best, ok := mustLoad(t, "data/iris.csv").Best(3); !ok || best != (Best{78.851441426146, Proved}) {
		t.Errorf("a copy of iris has %v", best)
	}
	for spec, k := range map[string]int{"iris": 11, "iris:scale=zscore": 3, "iris:columns=1-3": 3} {
		if best, ok := mustLoad(t, spec).Best(k); ok {
			t.Errorf("%s at k=%d has %v", spec, k, best)
		}
	}
}

func TestCheckOutput(t *testing.T) {
	dir := t.TempDir()
	input, link := filepath.Join(dir, "in.csv"), filepath.Join(dir, "link.csv")
	if err := errors.Join(os.WriteFile(input, []byte("1\n2\n"), 0o600), os.Link(input, link)); err != nil {
		t.Fatal(err)
	}
	stdin, err := os.Open(input)
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	for _, spec := range []string{input, "-"} {
		in, err := (&Loader{Stdin: stdin}).Load(t.Context(), spec)
		if err != nil {
			t.Fatal(err)
		}
		if in.CheckOutput(link) == nil || in.CheckOutput(filepath.Join(dir, "new.csv")) != nil ||
			in.CheckOutput("doc.go") != nil {
			t.Errorf("%s: the wrong paths are refused", spec)
		}
	}
}

const served = "1,2,u\n3,4,v\n"

// servedLoader has iris-uci stand for a small file at some paths of a loopback server.
func servedLoader(t *testing.T, paths ...string) (*Loader, *atomic.Int32) {
	t.Helper()
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch r.URL.Path {
		case "/good":
			_, _ = io.WriteString(w, served)
		case "/changed":
			_, _ = io.WriteString(w, served+"5,6,w\n")
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	file := remote{name: "set.csv", size: int64(len(served)), sha256: fmt.Sprintf("%x", sha256.Sum256([]byte(served)))}
	for _, path := range paths {
		file.urls = append(file.urls, server.URL+path)
	}
	return &Loader{Cache: filepath.Join(t.TempDir(), "cache"), testRemotes: []remote{file}}, &requests
}

func TestDownloadTriesEachAddressAndKeepsTheFile(t *testing.T) {
	loader, requests := servedLoader(t, "/gone", "/changed", "/good", "/unused")
	if loader.Available("iris-uci") {
		t.Error("available before the download")
	}
	if in, err := loader.Load(t.Context(), "iris-uci"); err != nil || show(in) != "x1,x2 | 1 2; 3 4 | u,v" {
		t.Fatal(in, err)
	}
	copies := t.TempDir()
	if _, err := loader.Fetch(t.Context(), "IRIS-UCI", copies); err != nil || requests.Load() != 3 ||
		!loader.Available("iris-uci") {
		t.Errorf("%d requests: %v", requests.Load(), err)
	}
	for _, dir := range []string{loader.Cache, copies} {
		if files, _ := os.ReadDir(dir); len(files) != 1 || files[0].Name() != "set.csv" {
			t.Errorf("%s holds %v", dir, files)
		}
	}
}

func TestWrongDownloadIsNotKept(t *testing.T) {
	loader, _ := servedLoader(t, "/gone", "/changed")
	_, err := loader.Load(t.Context(), "iris-uci")
	if files, _ := os.ReadDir(loader.Cache); !errors.Is(err, ErrUnavailable) || len(files) > 0 {
		t.Fatal(err, files)
	}
	for _, want := range []string{"404", "SHA-256", "swarmbench fetch iris-uci"} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("%v lacks %q", err, want)
		}
	}
}

func TestLocalCopiesAreChecked(t *testing.T) {
	loader, requests := servedLoader(t, "/good")
	loader.Dirs, loader.Offline = []string{t.TempDir()}, true
	path := filepath.Join(loader.Dirs[0], "set.csv")
	if err := os.WriteFile(path, []byte("1,2,u\n3,5,v\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := loader.Load(t.Context(), "iris-uci"); !errors.Is(err, ErrUnavailable) ||
		!strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("a changed copy gave %v", err)
	}
	if err := os.WriteFile(path, []byte(served), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := loader.Load(t.Context(), "iris-uci"); err != nil || requests.Load() > 0 {
		t.Errorf("%d requests while offline: %v", requests.Load(), err)
	}
}

func TestWithoutCacheLoadWorksAndFetchFails(t *testing.T) {
	loader, _ := servedLoader(t, "/good")
	loader.Cache = ""
	if _, err := loader.Load(t.Context(), "iris-uci"); err != nil {
		t.Error(err)
	}
	if _, err := loader.Fetch(t.Context(), "iris-uci", ""); err == nil {
		t.Error("fetched into no folder")
	}
}
