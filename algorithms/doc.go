// Package algorithms holds the clustering methods, the objectives that they
// minimise, and the metered problem on which they and users' own methods work.
//
// To cluster a matrix, lay it out once with [NewData], choose a method with
// [Parse] and call [Solve]. [Data.Cost] scores the answer under an [Objective],
// and [Data.Partition] turns it into labels.
//
// To add a method, implement [Algorithm]. Its Run asks the [Problem] for costs
// and steps, and proposes centres as it finds them. The problem counts the work
// in passes, where one pass is the n·k distances from every point to every
// centre, and refuses work beyond the budget. Package algorithmtest checks a
// method against the rules that the built-in ones keep.
//
// To add an objective, implement [ObjectiveFunction].
//
// Centres are always one row-major slice of k·d values.
//
// A built-in method gives the same bits for the same data, parameters, budget in
// passes and seed, on every CPU and with any number of workers.
package algorithms
