package roles

// A Doubt is what the rules leave open in a table of results. The caller knows the flags that settle it.
type Doubt struct {
	Kind  DoubtKind
	Cause string
	// Its kind says what these are.
	Columns []*Column
	Rows    []int
}

func (d *Doubt) Error() string { return d.Cause }

// A DoubtKind is what a doubt is about.
type DoubtKind int

// The kinds of doubt.
const (
	UnknownLayout    DoubtKind = iota
	NumberedHeadings           // they may stand for runs, methods or data sets
	SummaryRows                // Rows sum up the others, by their names in the column
	SeveralValues              // any of several columns could hold the values
	SuspectMethods             // only Columns are above suspicion
	SeveralMeasures            // the column names them
	KindsOfRows                // the column sorts the rows of one method and instance into kinds
	RepeatedRow                // Rows each give a result again
)
