// Package bench turns a study into trials, and trials into stored records.
//
// [NewPlan] loads a study's data and checks every name, parameter and k, so that
// nothing is refused once trials have begun. [Plan.Run] then takes a folder
// through these steps, on all cores:
//
//  1. find the trials that the folder already has (reuse.go, shard.go);
//  2. give them any measures that they lack, from their answers (rescore.go);
//  3. search for a reference and a bound where none is known (reference.go);
//  4. run, trace and score the remaining trials (cell.go, and the task's files).
//
// [Reopen] plans a stored study again, [Verify] replays its trials and compares
// the bits, and [Open] reads it with further measures. A [Problem] runs a single
// trial in memory.
//
// The other jobs have a package each:
//
//   - study says what to run, in Go or in a TOML file;
//   - measure has the ways to judge a clustering;
//   - model describes a study and its results;
//   - store reads, writes and merges folders of results;
//   - benchtest runs a study under go test -bench.
//
// The root package has shorter calls for the usual case of a study and its report.
package bench
