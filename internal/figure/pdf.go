package figure

import (
	"bytes"
	"image/color"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
)

// pdf embeds only the letters that it uses.
type pdf struct{ doc *fpdf.Fpdf }

// encodePDF draws each sheet on a page of its own size.
func encodePDF(width vg.Length, sheets []sheet) ([]byte, error) {
	size := func(s sheet) fpdf.SizeType { return fpdf.SizeType{Wd: width.Points(), Ht: s.height.Points()} }
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size(sheets[0])})
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	// fpdf writes into the font while it makes the subset.
	doc.AddUTF8FontFromBytes("sans", "", bytes.Clone(liberationsansregular.TTF))
	for _, s := range sheets {
		doc.AddPageFormat("P", size(s))
		doc.SetFont("sans", "", fontSize.Points())
		doc.SetLineCapStyle("round")
		doc.SetLineJoinStyle("round")
		s.drawOn(newCanvas(pdf{doc: doc}, s.height), width)
	}
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

func (p pdf) lines(with pen, lines [][]spot) {
	p.setColor(with.color)
	operator := "F"
	if with.width > 0 {
		operator = "D"
		dashes := make([]float64, len(with.dashes))
		for i, d := range with.dashes {
			dashes[i] = d.Points()
		}
		p.doc.SetDashPattern(dashes, 0)
		p.doc.SetLineWidth(with.width.Points())
	}
	for _, line := range lines {
		p.doc.MoveTo(line[0].points())
		for _, to := range line[1:] {
			p.doc.LineTo(to.points())
		}
	}
	p.doc.DrawPath(operator)
}

func (p pdf) text(c color.NRGBA, at spot, degrees float64, s string) {
	p.setColor(c)
	x, y := at.points()
	p.doc.TransformBegin()
	p.doc.TransformRotate(degrees, x, y)
	p.doc.Text(x, y, s)
	p.doc.TransformEnd()
}

func (p pdf) setColor(c color.NRGBA) {
	r, g, b := int(c.R), int(c.G), int(c.B)
	p.doc.SetDrawColor(r, g, b)
	p.doc.SetFillColor(r, g, b)
	p.doc.SetTextColor(r, g, b)
	p.doc.SetAlpha(float64(c.A)/255, "Normal")
}

func (s spot) points() (x, y float64) { return float64(s.x) / 10, float64(s.y) / 10 }
