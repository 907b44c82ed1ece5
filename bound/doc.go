// Package bound proves how far a clustering is from the optimum.
//
// [Prove] returns a cost that no choice of k centres can beat, for the sum of
// squares or the sum of distances, with a certificate that package certificate
// checks independently.
//
// Give each point a multiplier λ, and let a centre gain Σ max(0, λ − the
// point's cost at that centre). Then k centres cost at least Σλ less k times
// the greatest gain. That holds for any multipliers, so the work has two parts:
//
//   - A heuristic part looks for good multipliers. It keeps a pool of promising
//     centres (pool.go), raises the bound as if no other centre existed
//     (master.go), and climbs to new ones (climb.go), in rounds (ascent.go).
//     A fault here can only weaken the bound.
//   - A rigorous part finds a ceiling on the gain of every centre (ceiling.go),
//     and allows for rounding (margin.go). A fault here could make it false.
//
// Where the best multipliers leave a gap, tree.go branches on how many centres
// lie in a region. Where there are too many axes to search, view.go searches
// the leading ones and bounds the rest by an eigenvalue. The principal axes come
// from axes.go, and prover.go runs stages that search more and more of them.
//
// A point pays a centre if it adds to its gain, and a peak is a centre that
// gains more than any near it. docs/bounds.md has the proofs.
package bound
