package datasets

import (
	"fmt"
	"io/fs"
	"iter"
	"os"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// An Instance is a data set with its options. Instances that differ only in k
// share their matrix and slices, so treat all of them as read-only.
type Instance struct {
	// Name is the set's or the file's, and Label adds the options that are not
	// at their defaults. Spec loads the instance again from any folder.
	Name, Label, Spec string

	// Data has a row for each point, and is already scaled.
	Data *mat.Dense
	// Columns names the columns of Data. One that has no name in the file is
	// called after its place there, as "x3".
	Columns []string
	// Unnamed says that the file names none of them.
	Unnamed bool
	Scaling Scaling
	// K is the number of clusters to look for, or 0 if nothing gives it.
	K int
	// GivenBest is the value of the option best=, or nil. It is in the terms of
	// whichever objective the instance is run under. Spec holds it and Label does
	// not, since it changes no trial.
	GivenBest *float64

	// Classes holds an index into ClassNames, or [Noise], for each row, or is nil.
	// Classes are numbered in the order in which they first appear.
	Classes     []int
	ClassNames  []string
	ClassColumn string
	// NoiseName is what the file calls the rows of [Noise], if it has any.
	NoiseName string

	// Hash identifies Data, and ClassHash the way Classes divide its rows.
	Hash, ClassHash string

	Credit string
	// ClassNote is a caveat to print beside any agreement with the classes.
	ClassNote string
	// Notes says, in sentences, how a file was read.
	Notes []string
	// Dropped lists the input's rows, counted from 0, that missing=drop left out.
	Dropped []int
	// Files lists the files that were read.
	Files []string

	// typed is the spec as it was given, and categories are the columns that class= could name.
	typed        string
	categories   []string
	kFromClasses bool
	redirected   fs.FileInfo // what standard input came from
}

// Noise is the class of a row that belongs to no cluster. Such a row is
// clustered with the others, but left out of the scores of agreement.
const Noise = -1

// EveryClass returns Classes and ClassNames with any noise as a last class.
func (in *Instance) EveryClass() (classes []int, names []string) {
	if in.NoiseName == "" {
		return in.Classes, in.ClassNames
	}
	classes = slices.Clone(in.Classes)
	for i, class := range classes {
		if class == Noise {
			classes[i] = len(in.ClassNames)
		}
	}
	return classes, append(slices.Clone(in.ClassNames), in.NoiseName)
}

// CheckOutput returns an error if writing to path would overwrite one of the
// instance's files, under whatever name.
func (in *Instance) CheckOutput(path string) error {
	target, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // what is not there cannot be overwritten
	}
	isTarget := func(file string) bool {
		source, err := os.Stat(file)
		return err == nil && os.SameFile(source, target)
	}
	if os.SameFile(in.redirected, target) || slices.ContainsFunc(in.Files, isTarget) {
		return fmt.Errorf("%s is the input, and would be overwritten; choose another name", path)
	}
	return nil
}

// InputRows yields each row of the input, counted from 0, with its row in Data,
// or -1 if it was dropped.
func (in *Instance) InputRows() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		gaps := 0
		for row := range in.Data.RawMatrix().Rows + len(in.Dropped) {
			at := row - gaps
			if gaps < len(in.Dropped) && in.Dropped[gaps] == row {
				at, gaps = -1, gaps+1
			}
			if !yield(row, at) {
				return
			}
		}
	}
}
