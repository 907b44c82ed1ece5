// Package store defines what a study leaves behind, and reads and writes the
// folder that holds it. It never runs an algorithm or opens a data set.
//
// A [Manifest] is the plan of a study: its [Task] and the task's measures,
// its methods and instances, and its groups of cells. A [Cell] is one method
// on one instance under one set of [Settings], and each of its runs leaves a
// [Record].
//
// [Open] reads a folder into [Results], which is all that a report needs:
//
//	res, err := store.Open("results/default")
//	...
//	sse, _ := res.Task.Measure("sse")
//	for _, cell := range res.Groups[0].Cells {
//		fmt.Println(cell.Method.Label, cell.Instance.Label, cell.Values(sse))
//	}
//
// [Acquire] opens a folder for writing, and [Merge] joins folders. The files
// are described in docs/format.md.
package store
