// Package store reads and writes the folder that holds a study. It never runs a
// method or opens a data set.
//
// [Open] reads a folder into [model.Results], which is all that a report needs:
//
//	res, err := store.Open("results/default")
//	...
//	cost, _ := res.Task.Measure("cost")
//	for _, cell := range res.Groups[0].Cells {
//		fmt.Println(cell.Method.Label, cell.Instance.Label, cell.Values(cost))
//	}
//
// [Acquire] opens a folder for writing, [Write] saves results that are in
// memory, and [Merge] joins folders. The files are described in docs/format.md.
package store

// Format is the version of the stored format. Older versions stay readable.
const Format = 2

// The names inside a folder of results.
const (
	manifestFile = "study.json"
	lockFile     = ".swarmbench.lock"
	trialsDir    = "trials"
	scoresDir    = "scores"
	historyDir   = "history"
	// SourcesDir holds the programs and the data of a packed study.
	SourcesDir = "sources"
	// TuningDir is a folder of results of its own, made before the rest.
	TuningDir = "tuning"
)
