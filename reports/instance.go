package reports

import (
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// Past these, instances have tables alone.
const (
	mostDrawnInstances = 30
	mostDrawnMethods   = 24
)

// drawnInstances returns the instances of a view that get figures.
func drawnInstances(v view) []*compare.Instance {
	var drawn []*compare.Instance
	for i := range min(len(v.Instances), mostDrawnInstances) {
		if len(v.Instances[i].Cells) <= mostDrawnMethods {
			drawn = append(drawn, &v.Instances[i])
		}
	}
	return drawn
}

// undrawnNote is empty if every instance of a view is drawn.
func undrawnNote(v view) string {
	if len(drawnInstances(v)) == len(v.Instances) {
		return ""
	}
	return fmt.Sprintf(" Figures are drawn for up to %d instances of up to %d methods; "+
		"select others with --data and --alg.", mostDrawnInstances, mostDrawnMethods)
}

// instances gives a section to each instance. An instance is pictured only in
// the first group that has it.
func (g *group) instances(level int, pictured map[*model.Instance]bool) []doc.Block {
	if len(g.views) == 0 {
		return nil
	}
	blocks := []doc.Block{doc.P(g.views[0].MediansNote(), undrawnNote(g.views[0]))}
	for i, instance := range distinct.By(g.contest.Cells, func(c *model.Cell) *model.Instance { return c.Instance }) {
		name := g.instanceName(instance)
		// The leading measure may need classes that this instance lacks.
		views := filter.Keep(g.views, func(v view) bool { return v.Instance(name) != nil })
		if len(views) == 0 {
			continue
		}
		v, in := views[0], views[0].Instance(name)
		v.Caveats = g.caveats(instance, v)
		own := slices.Concat([]doc.Block{v.Runs(in)}, v.Tests(in), g.hitsOn(name))
		own = append(own, g.otherMeasures(instance, v.Cells(in), views[1:])...)
		if i < mostDrawnInstances && len(in.Cells) <= mostDrawnMethods {
			own = append(own, g.convergenceOn(name)...)
			own = append(own, g.distributionOn(v, in))
			if !pictured[instance] {
				own = append(own, g.picture(instance, g.cellsOn(v, in))...)
			}
			pictured[instance] = true
		}
		blocks = append(blocks, doc.Heading{Level: level, Title: name}, g.describeInstance(instance))
		blocks = append(blocks, keyed(own, g.footnotes)...)
	}
	return blocks
}

// caveats returns the note on an instance's classes, if any of the views needs them.
func (g *group) caveats(in *model.Instance, views ...view) []doc.Text {
	if slices.ContainsFunc(views, func(v view) bool { return v.measure.NeedsClasses }) {
		return g.study.classNotes([]*model.Instance{in})
	}
	return nil
}

func (g *group) describeInstance(in *model.Instance) doc.Paragraph {
	text := doc.T(plural.Count(in.N, "row"), ", ", plural.Count(in.D, "column"))
	if in.K > 0 {
		text = doc.T(text, ", k = ", in.K)
	}
	if in.Scale != "" {
		text = doc.T(text, ", scaled by ", in.Scale)
	}
	text = doc.T(text, ".")
	if r := g.Reference(in); r != nil {
		text = doc.T(text, " Gaps are measured from a ", g.costTitle(), " of ", referenceValue(r.Value),
			" (", standing(r), ").")
	}
	for _, note := range in.Notes {
		text = doc.T(text, " ", sentence(present.Capital(note)))
	}
	return doc.Paragraph(text)
}

// otherMeasures gives the medians of some cells' methods under further measures.
func (g *group) otherMeasures(instance *model.Instance, cells []*compare.Cell, views []view) []doc.Block {
	views = filter.Keep(views, func(v view) bool { return v.measure.Name != "passes" || g.passesVary() })
	if len(views) == 0 {
		return nil
	}
	name := g.instanceName(instance)
	t := doc.Table{
		ID:      g.id(name + " measures"),
		Caption: doc.T("Medians of the other measures on ", name, "."),
		Columns: present.Columns("method", present.Map(views, func(v view) string { return v.Title })...),
		Rows:    present.Map(cells, func(c *compare.Cell) []doc.Text { return []doc.Text{doc.T(c.Algorithm)} }),
		Notes:   g.caveats(instance, views...),
	}
	for _, v := range views {
		in := v.Instance(name)
		write := v.Medians(in, v.Format(in))
		for i, c := range cells {
			text := doc.T(number.Missing)
			if cell := in.Cell(c.Algorithm); cell != nil {
				text = write(cell)
			}
			t.Rows[i] = append(t.Rows[i], text)
		}
	}
	return []doc.Block{t}
}
