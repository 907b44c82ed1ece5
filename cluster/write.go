package cluster

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"strconv"

	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/table"
)

// WriteLabels writes CSV with a line for each row of the input: its number from
// 1, and its cluster at each k, which is empty if the row was dropped.
func (r *Result) WriteLabels(w io.Writer) error {
	out, cells := csv.NewWriter(w), []string{"row"}
	for _, c := range r.Clusterings {
		if cells = append(cells, "cluster"); r.several {
			cells[len(cells)-1] = "k" + strconv.Itoa(c.K)
		}
	}
	if err := out.Write(cells); err != nil {
		return err
	}
	for row, at := range r.Instance.InputRows() {
		clear(cells)
		cells[0] = strconv.Itoa(row + 1)
		for i, c := range r.Clusterings {
			if at >= 0 {
				cells[i+1] = strconv.Itoa(c.Labels[at])
			}
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// WriteCenters writes CSV with a line for each cluster: its number, its size and
// its mean in the input's units. With several k, that comes first.
func (r *Result) WriteCenters(w io.Writer) error {
	rows := [][]string{{"k", "cluster", "size"}}
	for _, name := range r.Instance.Columns {
		rows[0] = append(rows[0], table.Text(name))
	}
	for _, c := range r.Clusterings {
		for label, center := range c.Centers {
			row := []string{strconv.Itoa(c.K), strconv.Itoa(label), strconv.Itoa(c.Sizes[label])}
			for _, v := range center {
				row = append(row, strconv.FormatFloat(v, 'g', -1, 64))
			}
			rows = append(rows, row)
		}
	}
	for i := range rows {
		if !r.several {
			rows[i] = rows[i][1:]
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// jsonResult has its only clustering inline, and several under "clusterings".
type jsonResult struct {
	Dataset     string   `json:"dataset"`
	Instance    string   `json:"instance"`
	Algorithm   string   `json:"algorithm"`
	Seed        uint64   `json:"seed"`
	N           int      `json:"n"`
	D           int      `json:"d"`
	Columns     []string `json:"columns"`
	Scale       string   `json:"scale"`
	Dropped     int      `json:"dropped"`
	Interrupted bool     `json:"interrupted"`
	*jsonClustering
	Suggestions []Suggestion      `json:"suggestions,omitempty"`
	Clusterings []*jsonClustering `json:"clusterings,omitempty"`
}

type jsonClustering struct {
	K                int             `json:"k"`
	SSE              float64         `json:"sse"`
	Explained        float64         `json:"explained"`
	Best             *float64        `json:"best_known"`
	Status           string          `json:"best_known_status,omitempty"`
	Gap              *float64        `json:"gap"`
	ARI              *float64        `json:"ari"`
	NMI              *float64        `json:"nmi"`
	FMeasure         *float64        `json:"f_measure"`
	Accuracy         *float64        `json:"accuracy"`
	Silhouette       *float64        `json:"silhouette"`
	DaviesBouldin    *float64        `json:"davies_bouldin"`
	CalinskiHarabasz *float64        `json:"calinski_harabasz"`
	Passes           float64         `json:"passes"`
	Seconds          float64         `json:"seconds"`
	Sizes            []int           `json:"sizes"`
	Centers          [][]float64     `json:"centers"`
	Labels           json.RawMessage `json:"labels"`
}

// WriteJSON writes one object. Its labels line up with the input's rows, with
// null for a dropped row. A score that does not exist is null too.
func (r *Result) WriteJSON(w io.Writer) error {
	in := r.Instance
	n, d := in.Data.Dims()
	out := jsonResult{
		Dataset: in.Name, Instance: in.Label, Algorithm: r.Method, Seed: r.Seed, N: n, D: d,
		Columns: in.Columns, Scale: "none", Dropped: len(in.Dropped), Interrupted: r.Interrupted,
	}
	if in.Scaling.Name != "" {
		out.Scale = in.Scaling.Name
	}
	for _, c := range r.Clusterings {
		out.Clusterings = append(out.Clusterings, r.forJSON(c))
	}
	if r.several {
		out.Suggestions = r.Suggestions()
	} else {
		out.jsonClustering, out.Clusterings = out.Clusterings[0], nil
	}
	return json.NewEncoder(w).Encode(out)
}

func (r *Result) forJSON(c *Clustering) *jsonClustering {
	j := &jsonClustering{
		K: c.K, SSE: c.SSE, Explained: c.Explained, Passes: c.Passes, Seconds: c.Seconds, Sizes: c.Sizes, Centers: c.Centers,
		Silhouette: finite(c.Silhouette), DaviesBouldin: finite(c.DaviesBouldin), CalinskiHarabasz: finite(c.CalinskiHarabasz),
	}
	if c.Best != nil {
		j.Best, j.Status, j.Gap = &c.Best.SSE, c.Best.Status, &c.Gap
	}
	if a := c.Agreement; a != nil {
		j.ARI, j.NMI, j.FMeasure, j.Accuracy = finite(a.ARI), finite(a.NMI), finite(a.FMeasure), finite(a.Accuracy)
	}
	j.Labels = []byte("[")
	for _, at := range r.Instance.InputRows() {
		if at < 0 {
			j.Labels = append(j.Labels, "null,"...)
		} else {
			j.Labels = append(strconv.AppendInt(j.Labels, int64(c.Labels[at]), 10), ',')
		}
	}
	j.Labels[len(j.Labels)-1] = ']'
	return j
}

func finite(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}

// mostPanels is how many clusterings one picture can show legibly.
const mostPanels = 12

// Picture draws the clusters as the method saw them, that is, scaled. Of many
// values of k it shows an even selection.
func (r *Result) Picture() figure.Figure {
	all := len(r.Clusterings)
	panels := make([]figure.Partition, min(all, mostPanels))
	for i := range panels {
		c := r.Clusterings[i*(all-1)/max(1, len(panels)-1)]
		panels[i] = figure.Partition{Title: "k = " + strconv.Itoa(c.K), Centers: c.proposed}
	}
	if in := r.Instance; !r.several {
		title := in.Label
		if len(in.Columns) == 2 && !in.Unnamed {
			title += ", " + in.Columns[1] + " against " + in.Columns[0]
		}
		panels[0].Title = title + ", " + panels[0].Title
	}
	return figure.Clustering(r.Instance.Data, panels...)
}

// Curve draws the sum of squares against k.
func (r *Result) Curve() figure.Figure {
	var curve figure.Series
	for _, c := range r.Clusterings {
		curve.X, curve.Y = append(curve.X, float64(c.K)), append(curve.Y, c.SSE)
	}
	return figure.Curves(figure.Axis{Label: "number of clusters, k"}, figure.Axis{Label: "sum of squares", Include: []float64{0}}, curve)
}
