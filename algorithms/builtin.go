package algorithms

// All returns the built-in algorithms with their default parameters.
func All() []Algorithm {
	return []Algorithm{
		newPSOKM(),
		newSOPSC(),
		newKHM(),
		newPSOKHM(),
		newABCPSOKHM(),
		newGSAKHM(),
		newPSO(),
		newABC(),
		kmeans{},
		kmeansPP{},
		randomSearch{},
		descent{},
		hartigan{},
		newRandomSwap(),
		newBreathing(),
		newHGMeans(),
		newGuidedSwap(),
	}
}
