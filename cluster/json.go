package cluster

import (
	"cmp"
	"encoding/json"
	"io"
	"math"
	"strconv"
)

// jsonResult has its only clustering inline, and several under "clusterings".
type jsonResult struct {
	Dataset     string   `json:"dataset"`
	Instance    string   `json:"instance"`
	Algorithm   string   `json:"algorithm"`
	Seed        uint64   `json:"seed"`
	Objective   string   `json:"objective"`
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
	Cost             *float64        `json:"cost"`
	Clusters         int             `json:"clusters"`
	Explained        float64         `json:"explained"`
	Best             *float64        `json:"best_known"`
	Status           string          `json:"best_known_status,omitempty"`
	Gap              *float64        `json:"gap"`
	Lower            *float64        `json:"lower"`
	ProvedGap        *float64        `json:"proved_gap"`
	ARI              *float64        `json:"ari"`
	NMI              *float64        `json:"nmi"`
	FMeasure         *float64        `json:"f_measure"`
	Accuracy         *float64        `json:"accuracy"`
	Purity           *float64        `json:"purity"`
	Silhouette       *float64        `json:"silhouette"`
	DaviesBouldin    *float64        `json:"davies_bouldin"`
	CalinskiHarabasz *float64        `json:"calinski_harabasz"`
	Passes           float64         `json:"passes"`
	Seconds          float64         `json:"seconds"`
	Sizes            []int           `json:"sizes"`
	Returned         [][]float64     `json:"returned_centers"`
	Centers          [][]float64     `json:"centers"`
	Labels           json.RawMessage `json:"labels"`
}

// WriteJSON writes one object. Its labels line up with the input's rows, with
// null for a dropped row. A score that does not exist is null too.
func (r *Result) WriteJSON(w io.Writer) error {
	in := r.Instance
	n, d := in.Data.Dims()
	out := jsonResult{
		Dataset:     in.Name,
		Instance:    in.Label,
		Algorithm:   r.Method,
		Seed:        r.Seed,
		Objective:   r.Objective.String(),
		N:           n,
		D:           d,
		Columns:     in.Columns,
		Scale:       cmp.Or(in.Scaling.Name, "none"),
		Dropped:     len(in.Dropped),
		Interrupted: r.Interrupted,
	}
	if r.several {
		out.Suggestions = r.Suggestions()
		for _, c := range r.Clusterings {
			out.Clusterings = append(out.Clusterings, r.forJSON(c))
		}
	} else {
		out.jsonClustering = r.forJSON(r.Clusterings[0])
	}
	return json.NewEncoder(w).Encode(out)
}

func (r *Result) forJSON(c *Clustering) *jsonClustering {
	out := &jsonClustering{
		K:                c.K,
		SSE:              c.SSE,
		Cost:             finite(c.Cost),
		Clusters:         c.Clusters,
		Explained:        c.Explained,
		Lower:            c.Lower,
		ProvedGap:        finite(c.ProvedGap()),
		Silhouette:       finite(c.Silhouette),
		DaviesBouldin:    finite(c.DaviesBouldin),
		CalinskiHarabasz: finite(c.CalinskiHarabasz),
		Passes:           c.Passes,
		Seconds:          c.Seconds,
		Sizes:            c.Sizes,
		Returned:         c.Returned,
		Centers:          c.Centers,
		Labels:           r.labelsForJSON(c),
	}
	if c.Best != nil {
		out.Best = &c.Best.Value
		out.Status = c.Best.Status
		out.Gap = finite(c.Gap)
	}
	if c.Agreement != nil {
		out.ARI = finite(c.Agreement.ARI)
		out.NMI = finite(c.Agreement.NMI)
		out.FMeasure = finite(c.Agreement.FMeasure)
		out.Accuracy = finite(c.Agreement.Accuracy)
		out.Purity = finite(c.Agreement.Purity)
	}
	return out
}

func (r *Result) labelsForJSON(c *Clustering) json.RawMessage {
	list := []byte("[")
	for inputRow, matrixRow := range r.Instance.InputRows() {
		if inputRow > 0 {
			list = append(list, ',')
		}
		if matrixRow < 0 {
			list = append(list, "null"...)
		} else {
			list = strconv.AppendInt(list, int64(c.Labels[matrixRow]), 10)
		}
	}
	return append(list, ']')
}

// finite returns nil for what JSON cannot hold.
func finite(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}
