// Package model describes a study and its results. It knows no files.
//
// A [Manifest] is the plan of a study: its [Task] and the task's measures,
// its methods and instances, and its groups of cells. A [Cell] is one method
// on one instance under one set of [Settings], and each of its runs leaves a
// [Record].
package model
