package model

// A Tuning tells how one method's parameters were chosen for one contest.
type Tuning struct {
	// Default and Tuned are the method's labels before and after. They are equal
	// if it has nothing to tune, or if its defaults won.
	Default string `json:"default"`
	Tuned   string `json:"tuned"`
	// DefaultGroup and TunedGroup name the groups that test the two.
	DefaultGroup string `json:"default_group"`
	TunedGroup   string `json:"tuned_group"`
	// Ranges has the values that were searched, for each parameter that was.
	Ranges []Parameter `json:"ranges,omitempty"`
	// Training has the labels of the instances that the candidates raced on.
	Training []string `json:"training"`
	// Allowed is the number of trials that every method was given.
	Allowed    int         `json:"allowed"`
	Trials     int         `json:"trials"`
	Candidates int         `json:"candidates"`
	Iterations []Iteration `json:"iterations,omitempty"`
	// Ablation leads from the defaults to the winner. Each of its settings had
	// AblationRuns further runs on each training instance.
	Ablation     []AblationStep `json:"ablation,omitempty"`
	AblationRuns int            `json:"ablation_runs,omitempty"`
}

// An Iteration of a race is some heats among new candidates, and a final.
type Iteration struct {
	// Stages lists the heats, and then the final.
	Stages []Stage `json:"stages"`
	// Leader has the winner's value for each of the ranges.
	Leader []string `json:"leader"`
	// Trials counts those of the race so far.
	Trials int `json:"trials"`
}

// A Stage is a number of candidates that were compared on so many trials each.
type Stage struct {
	Candidates int `json:"candidates"`
	Trials     int `json:"trials"`
}

// An AblationStep gives one more parameter its tuned value.
type AblationStep struct {
	Parameter string `json:"parameter"`
	From      string `json:"from"`
	To        string `json:"to"`
	// Chance is that of a run beating one with the defaults, after this step.
	// Ties count as half.
	Chance float64 `json:"chance"`
}
