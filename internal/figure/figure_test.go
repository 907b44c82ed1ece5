package figure_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/repro"
)

var gallery = flag.String("gallery", "", "a folder in which to keep every figure, to look at")

const markup = `a|b_<i>$x&%#`

func blobs(n, d int) (*mat.Dense, []float64) {
	random := repro.NewRand(1)
	data, centers := mat.NewDense(n, d, nil), make([]float64, 5*d)
	for i := range centers {
		centers[i] = 20 * random.Float64()
	}
	data.Apply(func(i, j int, _ float64) float64 { return centers[i%5*d+j] + random.Normal() }, data)
	return data, centers
}

// everyKind draws each kind of figure for n methods, with gaps times scale.
func everyKind(n int, scale float64) map[string]figure.Figure {
	names := []string{markup, "роевой 群\x00😀", "khm", "pso-km:swarm=20:inertia=0.25:c1=1.5:c2=2.5:reset=personal"}
	for i := len(names); i < n; i++ {
		names = append(names, fmt.Sprint("method ", i))
	}
	names = names[:n]
	styles := figure.Styles(names)
	data, centers := blobs(500, 4)
	var (
		banded, plain []figure.Series
		samples       []figure.Sample
		points        []figure.Point
		ranked        []figure.Ranked
		partitions    []figure.Partition
	)
	for i, name := range names {
		gap := scale * float64(i%7) * math.Pow10(-i%5-2)
		s := figure.Series{Name: name, Style: styles[name], Steps: true}
		s.X = []float64{1, 10, 100, 1000}
		s.Y = []float64{math.NaN(), scale, 9 * gap, gap}
		plain = append(plain, s)
		s.Low = []float64{math.NaN(), scale / 2, gap, 0}
		s.High = []float64{math.Inf(1), 2 * scale, 20 * gap, 3 * gap}
		banded = append(banded, s)
		samples = append(samples, figure.Sample{
			Name: name, Style: styles[name], Values: []float64{0, 0, gap, 2 * gap, math.NaN()}, Median: gap, High: 2 * gap,
		})
		points = append(points, figure.Point{Name: name, Style: styles[name], X: 0.01 * float64(1+i/3), Y: gap})
		ranked = append(ranked, figure.Ranked{Name: name, Style: styles[name], Rank: 1 + 0.9*float64(i)})
		partitions = append(partitions, figure.Partition{Title: name, Centers: centers})
	}
	work, gaps := figure.Axis{Label: "passes", Log: true}, figure.Axis{Label: "gap", Log: true, Percent: true}
	mesh := figure.Mesh{Title: markup, Values: [][]float64{{0, scale}, {scale / 9, math.NaN()}}}
	heat := figure.Heat{Axis: gaps, LowerIsBetter: true, Text: number.Share}
	c1, c2 := figure.Axis{Label: "c1", Names: names[:2]}, figure.Axis{Label: "c2", Names: []string{"0", "1"}}
	return map[string]figure.Figure{
		"curve-grid":   figure.CurveGrid(work, gaps, figure.CurvePanel{Series: plain}, figure.CurvePanel{}),
		"box-grid":     figure.BoxGrid(gaps, figure.BoxPanel{Samples: samples}, figure.BoxPanel{}),
		"bands":        figure.Curves(work, gaps, banded...),
		"curves":       figure.Curves(work, figure.Axis{Label: "linear"}, plain...),
		"distribution": figure.Distribution(gaps, samples...),
		"scatter":      figure.Scatter(work, gaps, points...),
		"ranks":        figure.Ranks(ranked, [][]int{{0, n - 1}, {n - 2, n - 1}}),
		"clustering":   figure.Clustering(data, partitions...),
		"heat":         figure.HeatMaps(c1, c2, heat, mesh, mesh),
	}
}

// texts parses an SVG, which may hold nothing but paths and text.
func texts(t *testing.T, f figure.Figure) []string {
	t.Helper()
	svg, err := f.SVG()
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "path", "text"}, token.Name.Local) {
				t.Errorf("stray element %s", token.Name.Local)
			}
			// A value that is not finite becomes a huge coordinate.
			attributes := fmt.Sprint(token.Attr)
			if strings.Contains(attributes, "92233720") || strings.Contains(attributes, "NaN") {
				t.Errorf("not on the page: %s", attributes)
			}
		case xml.CharData:
			found = append(found, string(token))
		}
	}
}

func TestEveryKind(t *testing.T) {
	for _, c := range []struct {
		methods int
		scale   float64
	}{{2, 0}, {2, 1}, {16, 1}} {
		for kind, f := range everyKind(c.methods, c.scale) {
			name := fmt.Sprintf("%s-%d-%g", kind, c.methods, c.scale)
			t.Run(name, func(t *testing.T) {
				found := texts(t, f)
				if !slices.Contains(found, markup) {
					t.Errorf("the name is not among the texts %q", found)
				}
				if kind != "ranks" && kind != "clustering" && !slices.Contains(found, "0") && !slices.Contains(found, "0%") {
					t.Errorf("no axis shows 0: %q", found)
				}
				if *gallery != "" {
					for _, extension := range []string{".svg", ".pdf", ".png"} {
						if err := f.Save(filepath.Join(*gallery, name+extension)); err != nil {
							t.Fatal(err)
						}
					}
				}
			})
		}
	}
}

func TestSameBytes(t *testing.T) {
	for kind, f := range everyKind(4, 1) {
		for _, encode := range []func() ([]byte, error){f.SVG, f.PDF} {
			first, err := encode()
			if err != nil {
				t.Fatal(err)
			}
			if again, _ := encode(); !bytes.Equal(first, again) {
				t.Errorf("%s differs when it is drawn again: %.10q", kind, first)
			}
			if bytes.HasPrefix(first, []byte("%PDF")) && !bytes.Contains(first, []byte("/CreationDate (D:1970")) {
				t.Errorf("%s carries the time of day", kind)
			}
		}
	}
}

func TestSave(t *testing.T) {
	f := everyKind(2, 1)["clustering"]
	path := filepath.Join(t.TempDir(), "picture.PNG")
	if err := f.Save(path); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(path)
	if _, err := png.Decode(bytes.NewReader(content)); err != nil {
		t.Error(err)
	}
	if err := f.Save(path + ".jpg"); err == nil || !strings.Contains(err.Error(), ".svg") {
		t.Errorf("got %v, want the known formats", err)
	}
}

func TestClusteringOfManyPointsIsSmall(t *testing.T) {
	data, centers := blobs(1_000_000, 2)
	svg, _ := figure.Clustering(data, figure.Partition{Centers: centers}).SVG()
	if len(svg) > 100_000 || !bytes.Contains(svg, []byte("10,000 of 1,000,000 points")) {
		t.Errorf("%d bytes, or no word of the sample", len(svg))
	}
}

func TestPrincipalComponents(t *testing.T) {
	// The axes carry sums of squares of 18, 8 and 2, so two of them hold 26/28.
	data := mat.NewDense(6, 3, []float64{1, 0, 0, -1, 0, 0, 0, 3, 0, 0, -3, 0, 0, 0, 2, 0, 0, -2})
	for _, scale := range []float64{1, 1e-100, 1e100} {
		var scaled mat.Dense
		scaled.Scale(scale, data)
		found := strings.Join(texts(t, figure.Clustering(&scaled, figure.Partition{Centers: []float64{0, 0, 0}})), "")
		if !strings.Contains(found, "92.9%") {
			t.Errorf("at scale %g: %s", scale, found)
		}
	}
}

func TestFlatData(t *testing.T) {
	for d := 1; d <= 3; d++ {
		f := figure.Clustering(mat.NewDense(4, d, nil), figure.Partition{Centers: make([]float64, d)})
		if len(texts(t, f)) == 0 {
			t.Errorf("nothing is drawn in %d dimensions", d)
		}
	}
}

func TestAMethodKeepsItsStyleInAnyCompany(t *testing.T) {
	names := []string{"khm", "mine", "yours", "khm:p=3", "kmeans", "pso"}
	styles := figure.Styles(names)
	for _, name := range names {
		if alone := figure.Styles([]string{name}); alone[name] != styles[name] {
			t.Errorf("%s changes its style with its company", name)
		}
	}
}

func TestEveryMethodHasItsOwnColourAndMarker(t *testing.T) {
	names := []string{"kmeans", "pso", "gwo", "ga"}
	for len(names) < 42 {
		names = append(names, fmt.Sprint("method ", len(names)))
	}
	colours, markers := map[string]bool{}, map[string]bool{}
	for _, style := range figure.Styles(names) {
		f := figure.Scatter(figure.Axis{}, figure.Axis{}, figure.Point{Style: style})
		svg, _ := f.SVG()
		_, marker, _ := strings.Cut(string(svg), "></text>") // it is drawn last, after its empty name
		colour := regexp.MustCompile(`#\w{6}`)
		inks := colour.FindAllString(marker, -1)
		colours[inks[len(inks)-1]] = true
		markers[colour.ReplaceAllString(marker, "")] = true
	}
	if len(colours) != len(names) || len(markers) != len(names) {
		t.Errorf("%d colours and %d markers for %d methods", len(colours), len(markers), len(names))
	}
}

func TestNumbersAreThoseDrawn(t *testing.T) {
	curve := figure.Series{Name: "=sum", X: []float64{1, 2}, Y: []float64{math.NaN(), 0.1234567890123}}
	panel := figure.CurvePanel{Title: "iris", Series: []figure.Series{curve}}
	got := fmt.Sprintf("%q", figure.CurveGrid(figure.Axis{Label: "passes"}, figure.Axis{}, panel).Numbers())
	want := `[["panel" "curve" "passes" "y"] ["iris" "'=sum" "1" ""] ["iris" "'=sum" "2" "0.1234567890123"]]`
	if got != want {
		t.Errorf("got %s", got)
	}
	for kind, f := range everyKind(4, 1) {
		if (len(f.Numbers()) < 2) != (kind == "clustering") {
			t.Errorf("%s has %d rows of numbers", kind, len(f.Numbers()))
		}
	}
}

func ExampleCurves() {
	elbow := figure.Series{X: []float64{2, 3, 4, 5}, Y: []float64{152.3, 78.9, 57.2, 46.4}}
	svg, err := figure.Curves(figure.Axis{Label: "k"}, figure.Axis{Label: "sum of squares"}, elbow).SVG()
	fmt.Println(string(svg[:4]), err)
	// Output: <svg <nil>
}

func TestInMonochromeAUsersCurveIsUnlikeAnyRivals(t *testing.T) {
	stroke := regexp.MustCompile(`stroke(-width|-dasharray)?[=:]"?[^";]*`)
	strokes := func(method string) string {
		series := figure.Series{
			Name: "m", Style: figure.Styles([]string{method})[method], X: []float64{0, 1}, Y: []float64{0, 1},
		}
		f := figure.Curves(figure.Axis{}, figure.Axis{}, series)
		f.Monochrome = true
		svg, err := f.SVG()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(stroke.FindAllString(string(svg), -1)))), " ")
	}
	for _, rival := range []string{"pso", "abc", "descent", "gwo", "woa", "sca", "hho", "de", "l-shade", "ga"} {
		if strokes("mine") == strokes(rival) {
			t.Errorf("the curves of mine and %s are both drawn with %s", rival, strokes(rival))
		}
	}
}
