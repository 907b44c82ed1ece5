// Package bench turns a study into trials, and trials into stored records.
//
// [NewPlan] loads a study's data and checks every name, parameter and k, so that
// nothing is refused once trials have begun. [Plan.Run] then runs, on all cores,
// the trials that a folder does not have yet. [Reopen] plans a stored study
// again, and [Verify] replays its trials and compares the bits.
//
// The other jobs have a package each:
//
//   - study says what to run, in Go or in a TOML file;
//   - score judges a clustering;
//   - store reads, writes and merges folders of results;
//   - export writes results for other programs;
//   - benchtest runs a study under go test -bench;
//   - slurm runs one on a cluster.
//
// The root package has shorter calls for the usual case of a study and its report.
package bench
