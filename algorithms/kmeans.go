package algorithms

// kmeans is Lloyd's algorithm from random rows.
type kmeans struct {
	localSearch
	seeding
}

func newKMeans() kmeans { return kmeans{localSearch: defaultLocalSearch, seeding: defaultSeeding} }

func (kmeans) Info() Info {
	return Info{
		Name: "kmeans", Revision: 1, Source: Standard, Objective: SSE,
		Summary: "Lloyd's k-means from random rows",
		Citation: "S. Lloyd (1982). Least squares quantization in PCM. " +
			"IEEE Transactions on Information Theory 28(2), 129–137.",
	}
}

func (a kmeans) Run(p *Problem) error {
	p.converge(a.firstCenters(p), a.localSearch)
	return nil
}

// kmeansPP is Lloyd's algorithm from greedy k-means++.
type kmeansPP struct{ localSearch }

func newKMeansPP() kmeansPP { return kmeansPP{defaultLocalSearch} }

func (kmeansPP) Info() Info {
	return Info{
		Name: "kmeanspp", Revision: 1, Source: Standard, Objective: SSE,
		Summary: "Lloyd's k-means from greedy k-means++",
		Citation: "D. Arthur and S. Vassilvitskii (2007). k-means++: the advantages of careful seeding. " +
			"Proceedings of the 18th Annual ACM-SIAM Symposium on Discrete Algorithms, 1027–1035.",
	}
}

func (a kmeansPP) Run(p *Problem) error {
	p.converge(p.KMeansPP(), a.localSearch)
	return nil
}
