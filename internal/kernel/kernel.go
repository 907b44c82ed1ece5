// Package kernel holds the inner loops: distances from a block of points to
// centres, and what is made of them. Each is generated from one description for
// AVX-512, AVX2, NEON and plain Go, and gives the same bits on all four.
//
// A block is 32 points stored attribute by attribute, 32·d values in all.
// Centres are row-major, and a list names at least one of them. Sums are kept
// in eight lanes whatever the CPU, and [Total] adds those in a fixed order.
// The assembly checks no bounds.
package kernel

//go:generate go run -C _generate .

import (
	"math"

	"golang.org/x/sys/cpu"
)

const (
	// Block is the number of points that a kernel takes at once.
	Block = 32
	// Lanes is the number of partial sums that a kernel keeps.
	Lanes = 8
	// Vote is what each centre adds, besides its label, in Screen.
	Vote = 1 << 16
)

// Work is a kernel's scratch space, in which some leave results.
type Work = [4 * Block]float64

// A Path is an instruction set. The kernels are its methods.
type Path int

// The paths. Every CPU runs plain Go.
const (
	Go Path = iota
	AVX2
	AVX512
	NEON
)

// Best returns the fastest path of this CPU. On amd64, GODEBUG=cpu.avx512f=off selects
// AVX2 and cpu.avx2=off plain Go. On arm64, GODEBUG=cpu.all=off selects plain Go.
func Best() Path {
	switch x86 := &cpu.X86; {
	case cpu.ARM64.HasASIMD:
		return NEON
	case !x86.HasAVX2 || !x86.HasFMA:
		return Go
	case x86.HasAVX512F && x86.HasAVX512DQ && x86.HasAVX512VL:
		return AVX512
	}
	return AVX2
}

// Paths returns the paths that this CPU runs, from plain Go to the fastest.
func Paths() []Path {
	switch best := Best(); best {
	case Go:
		return []Path{Go}
	case AVX512:
		return []Path{Go, AVX2, AVX512}
	default:
		return []Path{Go, best}
	}
}

func (p Path) String() string { return [...]string{"go", "avx2", "avx512", "neon"}[p] }

// Total adds a row of lanes.
func Total(s *[Lanes]float64) float64 {
	return ((s[0] + s[1]) + (s[2] + s[3])) + ((s[4] + s[5]) + (s[6] + s[7]))
}

// choose selects among integers, which the compiler does without a branch.
func choose(condition bool, yes, no float64) float64 {
	bits, other := math.Float64bits(no), math.Float64bits(yes)
	if condition {
		bits = other
	}
	return math.Float64frombits(bits)
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
