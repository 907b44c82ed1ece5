//go:build !linux

package table

func allocate(n int) []float64 { return make([]float64, n) }
