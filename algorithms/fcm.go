package algorithms

// fcm is fuzzy c-means in its standard form.
type fcm struct {
	Steps int `param:"steps" min:"1" tune:"10..1000,log" help:"most updates of the centres"`
	localSearch
}

func newFCM() fcm { return fcm{Steps: 500, localSearch: defaultLocalSearch} }

func (fcm) Info() Info {
	return Info{
		Name: "fcm", Revision: 1, Source: Standard, Objective: FCM,
		Summary:  "fuzzy c-means from random rows",
		Citation: "J. C. Bezdek (1981). Pattern Recognition with Fuzzy Objective Function Algorithms. Plenum Press.",
	}
}

func (a fcm) Run(p *Problem) error {
	p.improve(p.RandomRows(), descentRule{kind: a.Descent, steps: a.Steps})
	return nil
}
