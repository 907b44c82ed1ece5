package bound

// These affect only the speed of a proof, never its validity. They were tuned, by
// the work counted, on two dozen catalogue instances at gaps of 1e-4 and 1e-6.

// The master.
const (
	secantsKept       = 5
	mostSteps         = 16    // of L-BFGS in a round
	stepTolerance     = 0.003 // ends them early, as a share of the error that remains
	softnessFactor    = 0.45  // times the root of the coarseness, in clusters' costs
	roundingFactor    = 0.8   // times the root of the coarseness
	widestRounding    = 0.2
	narrowestRounding = 1e-10
	slowestSharpening = 0.97 // is the most of the rounding that a round keeps
	leastStiffness    = 0.5
	stiffnessFactor   = 15.0 // times the coarseness, is added to that
	momentum          = 0.45
	listMargin        = 0.3  // is how far beyond a multiplier a column lists, in the point's scale
	leastListMargin   = 0.1  // is what may be left of that before columns list afresh
	curvatureWidth    = 0.05 // is the least over which curvature is measured
	curvatureShare    = 0.3  // of the measured curvature, sets a multiplier's unit
	priceScale        = 0.14 // in clusters' costs
	priceCurvature    = 0.03 // times the inverse of the softness, sets a price's unit
)

// Exploring. A grain is the coarseness times a cluster's cost.
const (
	climbSteps      = 8
	climbTolerance  = 0.02 // in grains
	shareToClimb    = 0.02 // is the least with which a column is a start in every round
	startsPerCenter = 3.5
	extraStarts     = 12.0
	localStarts     = 0.7 // is the share of the random starts that lie near a column
	admissionBand   = 3.0 // is how far below the mean gain a peak may join the pool, in grains
	twinGain        = 0.2 // is by how much a peak must beat a column near it, in grains
	twinShare       = 0.2 // or as a share of its distance from the mean gain
	idleRounds      = 9   // without a share, after which a column is dropped
	mendedShare     = 0.4 // of the peaks above the mean gain are cut down
)

// The rounds of an ascent.
const (
	firstCoarseness = 0.03
	fastestFall     = 0.2  // is the least of the coarseness that a round keeps
	slowestFall     = 0.9  // and the most
	finestShare     = 0.07 // of the tolerance is the least coarseness
	calmRounds      = 4    // is the usual patience
	longestRun      = 100  // in multiples of the patience
	spareShare      = 0.2  // of the tolerance, by which the estimate must pass the goal for an ascent to go on
	leastMissing    = 0.5  // is the least share of the tolerance against which progress is judged
	steadyShare     = 0.13 // of what is missing, by which a settled estimate may drift
	rootLag         = 0.4
	caseLag         = 0.9
)

// Proofs.
const (
	overshoot         = 0.1 // is by how much of the tolerance the hope must pass the goal
	caution           = 0.3 // and by how much of the last surprise
	forgetting        = 0.8 // is what a round keeps of the surprise
	roomShare         = 0.6 // of the hope's lead over the goal is given up for a quicker survey
	settledRoom       = 0.1 // is the share of the gap that is given up when an ascent has settled
	dueRoom           = 0.3 // and when a proof is merely due
	worthwhileShare   = 0.7 // of the gap at most must such a proof leave
	restBetweenProofs = 6.0 // in multiples of the work of one
	cheapProof        = 5e6
	packingRatio      = 2.5 // of slots to unsettled points, at which a search tries to pack them
	leastPacking      = 1.5 // at which it does
	evenSpread        = 0.1
	blockedWidth      = 0.5 // is the curvature times the squared diagonal of a box to hand back, over the ceiling
)

// Branching and diving.
const (
	caseWarming    = 1.5 // times its parent's gap, is a case's first coarseness
	warmestCase    = 0.01
	fractionPower  = 2.0
	mostRetries    = 4
	retryFactor    = 4
	diveBackoff    = 3
	diveCoarseness = 0.001
	diveRounds     = 2    // between picks
	diveShare      = 0.15 // of the missing centres are picked at a time
	diveFavor      = 0.1  // in clusters' costs, as are the two losses
	overlapLoss    = 2.0  // below which two columns are not picked together
	supportLoss    = 0.05 // within which a column supports another
	sureSupport    = 0.95 // is picked however many have it
	searchShare    = 0.3  // of an ascent's work goes to searching on from a dive
)

// Stages.
const (
	firstAxes        = 5
	fewClusters      = 8
	firstAxesForMany = 3 // clusters, for which each axis costs more
	mostNewAxes      = 6.0
	usualGrowth      = 2.5 // of a proof's work with each axis
	leastGrowth      = 1.4
	cheapStage       = 1e8 // is work that is always affordable
	stageRatio       = 4.0 // times the work so far is affordable too
	promisingShare   = 0.9 // of the gap at most must a stage leave
	negligibleLoss   = 0.4 // as a share of the gap asked for
	roughShare       = 0.3 // of its loss is the tolerance of a stage that is not the last
	roughestGap      = 0.05
	replanningShare  = 0.9 // of the planned cost, below which a new clustering starts the stages again
)

// The work of what is not counted point by point.
const (
	scalarWork    = 8  // of a few operations outside a kernel
	tilesPerBox   = 8  // is what a box costs besides its points
	copyWork      = 4  // for each coordinate
	elementWork   = 30 // for each point or column, in the master
	admissionWork = 200
	layoutWork    = 300  // for each coordinate
	splitWork     = 2000 // for each candidate
	passWork      = 0.3  // of a method, for each of its n·k·d coordinates, most of which it rules out
	descentPasses = 40.0
)
