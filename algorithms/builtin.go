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
		gwo{pack: defaultPack},
		woa{pack: defaultPack},
		sca{pack: defaultPack},
		hho{pack: defaultPack},
		newDE(),
		newLSHADE(),
		newGA(),
		newCMAES(),
		newFCM(),
		newKMeans(),
		newKMeansPP(),
		randomSearch{},
		newDescent(),
		newHartigan(),
		newRandomSwap(),
		newBreathing(),
		newHGMeans(),
		newGuidedSwap(),
	}
}
