// Package compare tells which algorithm is better, and how sure one can be.
// It works on numbers from any source, and its functions are pure: they change
// no argument, and the same input and seed give the same answer.
//
// [Analyze] takes a table of [Observation] values and answers in three steps:
//
//  1. How good is each algorithm on each instance? See [Cell].
//  2. Is one better than another there? See [InstancePair].
//  3. Do they differ across instances, and which? See [FriedmanResult] and [Pair].
//
// [BeforeAfter] instead compares two versions of one table, cell by cell.
//
// The tests also work alone: [MannWhitney], [SignedRank], [Friedman],
// [CriticalDifference], [Fisher], [ResampledT], [BayesianSignedRank] and [Holm].
// So do the estimates: [Summarize], [Quantiles], [Wilson], [MeanDifference]
// and [ExpectedRunningTime].
//
// Every test is two-sided, names its variant, and counts values within
// [TieTolerance] of each other as tied. No result holds a NaN, and no p-value is
// below [MinP].
package compare
