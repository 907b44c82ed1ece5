package cluster

import (
	"strconv"

	"github.com/swarmbench/swarmbench/internal/figure"
)

// mostPanels is how many clusterings one picture can show legibly.
const mostPanels = 12

// Picture draws the clusters as the method saw them, that is, scaled. Of many
// values of k it shows an even selection.
func (r *Result) Picture() figure.Figure {
	all := len(r.Clusterings)
	panels := make([]figure.Partition, min(all, mostPanels))
	for i := range panels {
		c := r.Clusterings[i*(all-1)/max(1, len(panels)-1)]
		panels[i] = figure.Partition{Title: "k = " + strconv.Itoa(c.K), Centers: c.scaledCenters, Labels: c.Labels}
	}
	in := r.Instance
	if !r.several {
		subject := in.Label
		if len(in.Columns) == 2 && !in.Unnamed {
			subject += ", " + in.Columns[1] + " against " + in.Columns[0]
		}
		panels[0].Title = subject + ", " + panels[0].Title
	}
	return figure.Clustering(in.Data, panels...)
}

// Curve draws the cost against k.
func (r *Result) Curve() figure.Figure {
	var curve figure.Series
	for _, c := range r.Clusterings {
		curve.X = append(curve.X, float64(c.K))
		curve.Y = append(curve.Y, c.Cost)
	}
	x := figure.Axis{Label: "number of clusters, k"}
	y := figure.Axis{Label: r.Objective.Title(), Include: []float64{0}}
	return figure.Curves(x, y, curve)
}
