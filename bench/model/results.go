package model

import (
	"github.com/swarmbench/swarmbench/internal/distinct"
)

// Results is a study with the records that it has so far.
type Results struct {
	Manifest
	// Sessions lists the processes that made the records, oldest first.
	Sessions []*Session
	// Unused counts the stored trials that are not part of the study as it was
	// last asked for: those of earlier settings, for instance.
	Unused int
	// Conflicts counts the trials that are stored twice with different results.
	Conflicts int
	// Notes are what the store has to say of the folder, as sentences.
	Notes []string
}

// Progress returns the number of trials finished and planned.
func (r *Results) Progress() (done, planned int) {
	for _, c := range r.DistinctCells() {
		done += len(c.Records)
		planned += c.Runs
	}
	return done, planned
}

// Failures returns the number of trials that ended without an answer.
func (r *Results) Failures() int { return r.count(func(r *Record) bool { return !r.OK() }) }

// count returns the number of trials whose record passes a test.
func (r *Results) count(test func(*Record) bool) int {
	n := 0
	for _, c := range r.DistinctCells() {
		for i := range c.Records {
			if test(&c.Records[i]) {
				n++
			}
		}
	}
	return n
}

// Machines returns the kinds of machine that ran the trials. Seconds can be
// compared only if there is just one.
func (r *Results) Machines() []Machine {
	return distinct.By(r.Sessions, func(s *Session) Machine { return s.Machine })
}
