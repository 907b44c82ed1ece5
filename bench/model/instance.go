package model

import "math"

// An Instance is a data set with its options.
type Instance struct {
	// Label is unique in a study. Dataset is the bare name, without options,
	// and Spec is what loads the instance again, with paths starting from Dir.
	Label   string `json:"label"`
	Dataset string `json:"dataset"`
	Spec    string `json:"spec"`
	Dir     string `json:"dir,omitempty"`
	// Hash identifies the values as the methods saw them, and ClassHash the
	// class of each row.
	Hash      string `json:"hash"`
	ClassHash string `json:"class_hash,omitempty"`

	N int `json:"n"`
	D int `json:"d"`
	K int `json:"k"`
	// Classes is the number of known classes, or 0.
	Classes int `json:"classes,omitempty"`
	// Scale names the rescaling that was asked for, or is empty.
	Scale  string `json:"scale,omitempty"`
	Credit string `json:"credit,omitempty"`
	// ClassNote is a caveat to print beside any measure of agreement.
	ClassNote string `json:"class_note,omitempty"`
	// Notes says how the data was read, such as which columns were set aside.
	Notes []string `json:"notes,omitempty"`

	// Best is the best-known value of the traced measure, if there is one.
	Best *Reference `json:"best,omitempty"`
	// Total is the sum of squares around the overall mean.
	Total float64 `json:"total,omitempty"`

	// Reference is what gaps are measured from: Best, or else the lowest value
	// in the study. It is nil if there is neither. [Open] sets it.
	Reference *Reference `json:"-"`
	// Picture is nil for a task that draws none.
	Picture *Picture `json:"-"`
}

// SameData reports whether two instances pose the same problem, whatever they
// are called.
func (in *Instance) SameData(other *Instance) bool {
	return in.Hash == other.Hash && in.ClassHash == other.ClassHash && in.K == other.K
}

// A Reference is the value from which gaps are measured.
type Reference struct {
	Value float64 `json:"value"`
	// Status is "proved", "published", "found" or [StudyBest].
	Status string `json:"status"`
}

// StudyBest is the status of a reference that is only the study's own best.
const StudyBest = "study"

// GapTolerance is the size up to which a gap counts as 0.
const GapTolerance = 1e-9

// Gap returns value/reference − 1, or 0 if that is within [GapTolerance]. If
// the reference is 0, the gap is the value's share of Total, and only rounding
// error counts as 0. Without a reference it is NaN.
func (in *Instance) Gap(value float64) float64 {
	if in.Reference == nil {
		return math.NaN()
	}
	gap, tolerance := value, GapTolerance*GapTolerance // a far cluster makes any miss a small share
	switch best := in.Reference.Value; {
	case best > 0:
		gap, tolerance = value/best-1, GapTolerance
	case in.Total > 0:
		gap = value / in.Total
	}
	if math.Abs(gap) <= tolerance {
		return 0
	}
	return gap
}

// Hit reports whether a value is at least as good as the reference.
func (in *Instance) Hit(value float64) bool { return in.Gap(value) <= 0 }

// Reached returns the first point of a record's trace with a gap of at most
// target. A target of 0 asks for a hit. A method that minimises something else
// may have left the target again by the end.
func (in *Instance) Reached(r *Record, target float64) (Point, bool) {
	for _, p := range r.Trace {
		if in.Gap(p.Value) <= target {
			return p, true
		}
	}
	return Point{}, false
}

// A Picture is a bounded sample of an instance, from which any clustering of
// it can be drawn without the data.
type Picture struct {
	// Rows are the sampled points, with all their attributes.
	Rows [][]float64 `json:"rows"`
}
