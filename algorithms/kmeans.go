package algorithms

// kmeans is Lloyd's algorithm from random rows.
type kmeans struct{}

func (kmeans) Info() Info {
	return Info{
		Name: "kmeans", Revision: 1, Source: Standard, Objective: SSE,
		Summary:  "Lloyd's k-means from random rows",
		Citation: "S. Lloyd (1982).",
	}
}

func (kmeans) Run(p *Problem) error {
	p.converge(p.RandomRows())
	return nil
}

// kmeansPP is Lloyd's algorithm from greedy k-means++.
type kmeansPP struct{}

func (kmeansPP) Info() Info {
	return Info{
		Name: "kmeanspp", Revision: 1, Source: Standard, Objective: SSE,
		Summary:  "Lloyd's k-means from greedy k-means++",
		Citation: "D. Arthur and S. Vassilvitskii (2007).",
	}
}

func (kmeansPP) Run(p *Problem) error {
	p.converge(p.KMeansPP())
	return nil
}
