// Package model describes a study and its results. It knows no files.
//
// A [Manifest] is the plan of a study: its [Task] with the task's measures, its
// methods and instances, and its groups. A [Group] is one contest: it has one
// [Objective] and one set of [Settings]. A [Cell] is one method on one instance
// in a group, and each of its runs leaves a [Record].
//
// Whatever depends on the objective is asked of the group: [Group.Reference],
// [Group.Gap], [Group.Hit] and [Group.Reached]. The cost and the trace of a
// record are in the objective of the group whose cell holds it. A trial that
// serves two groups ran once, and has a record in each.
package model
