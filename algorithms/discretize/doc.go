// Package discretize turns numeric attributes into intervals, with as few cuts
// as keep a decision table as consistent as it was.
//
// A cut is a threshold on one attribute, midway between two neighbouring
// values. Rows on the same side of every cut form a block, and γ, the rough-set
// degree of dependency, is the share of the rows in blocks of a single class.
// With every cut γ is 1, unless equal rows differ in class.
//
// [NewTable] prepares the rows, [Parse] names a method, and [Method.Learn]
// returns [Cuts], which apply to those rows or to new ones:
//
//	table, err := discretize.NewTable(x, classes)
//	method, err := discretize.Parse(discretize.Default)
//	cuts, err := method.Learn(ctx, table, seed)
//	intervals, err := cuts.Apply(newRows)
//
// A [Scheme] keeps cuts in a file, with the names of their attributes.
package discretize
