package bound

// These affect only the speed of a proof, never its validity.
const (
	firstAxes         = 5
	moreAxes          = 4
	negligibleLoss    = 0.4
	cheapStage        = 1e8
	warmestCase       = 0.01
	caseWarming       = 1.0
	firstExplorations = 1
	roughShare        = 0.3
	firstGain         = 1.0
	packingRatio      = 2.5
	mostHeld          = 1000.0
	fractionPower     = 0.0
	heldPower         = 0.5
	calmRounds        = 3
	climbSteps        = 8
	idleRounds        = 6
	firstCoarseness   = 0.03
	driftWeight       = 1.0
	convergedShare    = 0.2
	overshoot         = 0.1
	fastestFall       = 0.3
	slowestFall       = 0.9
	finestShare       = 0.1
	climbTolerance    = 0.02
	admissionBand     = 3.0
	twinGain          = 0.2
	twinShare         = 0.2
	shareToClimb      = 0.02
	startsPerCenter   = 3.0
	extraStarts       = 12.0
	localStarts       = 0.7
	secantsKept       = 5
	mostSteps         = 20
	softnessFactor    = 0.3
	softnessPower     = 0.5
	widestRounding    = 0.2
	roundingFactor    = 1.0
	leastStiffness    = 0.5
	stiffnessFactor   = 20.0
	stepTolerance     = 0.003
	leastListMargin   = 0.1
	listMargin        = 0.3
	curvatureWidth    = 0.05
	curvatureShare    = 0.3
	priceScale        = 0.1
	priceCurvature    = 0.03
	mendedShare       = 0.4
	blockedWidth      = 0.5
	roomShare         = 0.6
	searchPasses      = 3000.0
	leastPacking      = 1.5
)
