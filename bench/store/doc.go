// Package store reads and writes the folder that holds a study. It never runs an
// algorithm or opens a data set.
//
// [Open] reads a folder into [model.Results], which is all that a report needs:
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

// Format is the version of the stored format. Older versions stay readable.
const Format = 1
