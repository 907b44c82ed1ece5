package algorithms

func harmonicAt(power float64) Objective { return newObjective(harmonicMeans{P: power}) }

// KHM is Cost under the objective of k-harmonic means.
func (data *Data) KHM(centers []float64, power float64) float64 {
	return data.Cost(harmonicAt(power), centers)
}

// CheckKHM is the Check of the objective of k-harmonic means.
func (data *Data) CheckKHM(power float64) error { return harmonicAt(power).Check(data, 1) }
