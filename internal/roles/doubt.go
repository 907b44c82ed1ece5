package roles

import "github.com/swarmbench/swarmbench/internal/table"

// A Doubt is what the rules leave open in a table of results. The caller words
// it, as only the caller knows the flags that settle it.
type Doubt struct {
	Kind DoubtKind
	// Its kind says which of these are set.
	Columns []*Column
	Rows    []int
	Runs    table.Levels
	Causes  []string
}

func (*Doubt) Error() string { return "the table can be read in several ways" }

// A DoubtKind is what a doubt is about.
type DoubtKind int

// The kinds of doubt.
const (
	UnnamedMethods   DoubtKind = iota // nothing says where the methods are named
	UnnamedDatasets                   // or the data sets
	NumberedHeadings                  // they may stand for runs, methods or data sets
	SummaryRows                       // Rows sum up the others, by their names in the column
	SeveralValues                     // any of several columns could hold the values
	SuspectMethods                    // for some Causes, only Columns are above suspicion
	SeveralMeasures                   // the column names them
	KindsOfRows                       // the column sorts the rows of one method and instance into kinds
	RepeatedRows                      // some Runs have several rows
)
