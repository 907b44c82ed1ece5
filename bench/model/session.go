package model

import "time"

// A Session is the provenance of the trials that one process ran.
type Session struct {
	// Version is swarmbench's, and Go the compiler's.
	Version string    `json:"version"`
	Go      string    `json:"go"`
	Machine Machine   `json:"machine"`
	Workers int       `json:"workers"`
	Shard   string    `json:"shard,omitempty"`
	Started time.Time `json:"started"`
}

// A Machine holds what decides whether two timings can be compared.
type Machine struct {
	OS   string `json:"os"`
	Arch string `json:"arch"`
	CPU  string `json:"cpu"`
	// Kernel is the path of the distance kernels, such as "avx2".
	Kernel string `json:"kernel"`
}

func (m Machine) String() string {
	return m.CPU + " (" + m.OS + "/" + m.Arch + ", " + m.Kernel + " kernels)"
}
