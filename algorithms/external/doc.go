// Package external runs a program in any language as a clustering method.
//
// [Open] starts a command and reads what it declares: its parameters, its
// objective and whether its work is metered. The result is a method like any
// other, to be given to algorithms.Parse. It keeps one process for each trial
// that runs at once, and starts them and sends them the data off the clock.
//
// The program speaks on its standard input and output, in turns:
//
//	program: swarmbench 2, its declarations, ready
//	harness: data N D with the points, set NAME VALUE for each parameter, trial K
//	program: ready
//	harness: run SEED PASSES SECONDS OBJECTIVE
//	program: a request, such as fitness or centers, with a matrix
//	harness: ok or stop, with a matrix
//	...
//	program: done
//
// The file docs/plugins.md defines the protocol, and examples/ has clients for
// Python, R and the MATLAB language.
//
// A crash, a hang or a breach of the protocol fails one trial, with the end of
// the program's standard error, and the next trial gets a new process. No shell
// is involved, and no process outlives this one.
package external
