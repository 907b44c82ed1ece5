// Package datasets turns names and files into matrices.
//
// A spec is a name from the [Catalog], a path, or "-" for standard input, with
// options after colons:
//
//	iris
//	u1060:k=50
//	blobs:n=5000:d=8:k=20
//	plants.csv:k=4:class=species:scale=zscore
//
// A [Loader] resolves a spec to an [Instance]. Sets of the catalogue are
// embedded, generated from a seed, or downloaded once and checked against their
// SHA-256. Files may be delimited text, Excel workbooks, ARFF, TSPLIB, LIBSVM, or
// NumPy's .npy and .npz, plain or gzipped. Columns of classes and ids are set
// aside, and nothing is rescaled or dropped unless an option asks for it. A file
// that can be read in two ways is refused, with the spec for each.
// [Options] lists the options.
//
// [Instance.Best] gives the lowest known sum of squares. It goes by the values
// themselves, so any faithful copy of a known set has one.
package datasets
