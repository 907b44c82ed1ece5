package datasets

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io/fs"
	"iter"
	"math"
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

// WhyK says in a sentence where the K of a file comes from. It is empty if K is
// unknown, was given, or is the catalogue's.
func (in *Instance) WhyK() string {
	if !in.kFromClasses || in.K == 0 {
		return ""
	}
	return fmt.Sprintf("k = %d, the number of classes.", in.K)
}

// NeedK returns an error with the remedy if K is unknown.
func (in *Instance) NeedK() error {
	if in.K == 0 {
		return fmt.Errorf("%s has no classes from which to take k; give the number of clusters after a colon, as in :k=3", in.Label)
	}
	return nil
}

// NeedClasses returns an error with the remedy if there are no classes.
func (in *Instance) NeedClasses() error {
	if in.Classes == nil {
		return fmt.Errorf("%s has no classes; name their column after a colon, as in :class=last, or a file of them with :classes=FILE", in.Label)
	}
	return nil
}

// CheckOutput returns an error if writing to path would overwrite one of the
// instance's files, under whatever name.
func (in *Instance) CheckOutput(path string) error {
	target, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // what is not there cannot be overwritten
	}
	if os.SameFile(in.redirected, target) || slices.ContainsFunc(in.Files, func(file string) bool {
		source, err := os.Stat(file)
		return err == nil && os.SameFile(source, target)
	}) {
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

// setHashes follows any change to Data or Classes.
func (in *Instance) setHashes() {
	raw := in.Data.RawMatrix()
	in.Hash = digest(raw.Cols, raw.Data, func(v float64) uint64 { return math.Float64bits(v + 0) }) // -0 is 0
	if in.Classes != nil {
		in.ClassHash = digest(1, in.Classes, func(class int) uint64 { return uint64(class) })
	}
}

// digest returns the first 128 bits of the SHA-256 of a width and some values.
func digest[T any](width int, values []T, bits func(T) uint64) string {
	hash := sha256.New()
	buffer := binary.LittleEndian.AppendUint64(make([]byte, 0, 4096), uint64(width))
	for _, v := range values {
		if buffer = binary.LittleEndian.AppendUint64(buffer, bits(v)); len(buffer) == cap(buffer) {
			hash.Write(buffer)
			buffer = buffer[:0]
		}
	}
	hash.Write(buffer)
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
