package algorithms

// A pack is the parameters of gwo, woa, sca and hho. Their moves multiply a position
// by a random number, so their steps grow with the data's distance from the origin.
// That is as published; frame=centred frees them of it.
type pack struct {
	Population int    `param:"population" min:"1" max:"100000" tune:"5..200,log" help:"number of individuals"`
	Frame      string `param:"frame" choices:"data,centred" tune:"choices" help:"the data's units, or its box as ±1"`
	Keep       string `param:"keep" choices:"all,gains" tune:"choices" help:"which moves stand: all, as published"`
	evolution
}

var defaultPack = pack{Population: usualPopulation, Frame: "data", Keep: "all", evolution: defaultEvolution}

// originNote goes in the notes of those methods.
const originNote = "As published, its steps grow with the data's distance from the origin; frame=centred removes that."

func (a pack) Check(data *Data, k int) error { return checkRoom(a.Population, data, k) }

// gather returns the first population.
func (a pack) gather(p *Problem) *population {
	f := dataFrame(p)
	if a.Frame == "centred" {
		f = centredFrame(p)
	}
	pop := a.newPopulation(p, f)
	pop.greedy = a.Keep == "gains"
	pop.fill(a.Population)
	return pop
}
