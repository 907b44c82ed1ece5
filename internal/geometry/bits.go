package geometry

import (
	"math"
	"math/bits"
	"slices"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// The points of a block, and the blocks of a group, are picked out by masks of
// 32 bits. Inner loops compute with bits where a branch would be unpredictable.

// bit is 1 for true and 0 for false.
func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

// has reports whether bit i of a mask is set.
func has(mask uint32, i int) bool { return mask>>(i&(block-1))&1 != 0 }

// lowBits returns a mask of the first n of 32 bits.
func lowBits(n int) uint32 { return uint32(uint64(1)<<min(n, block) - 1) }

// lowest returns the place of the lowest bit of a mask that is not empty.
func lowest(mask uint32) int { return bits.TrailingZeros32(mask) & (block - 1) }

// withoutLowest clears that bit.
func withoutLowest(mask uint32) uint32 { return mask & (mask - 1) }

// A clusterSet holds clusters modulo 64, so it may seem to hold more than it was
// given. That only costs time.
type clusterSet uint64

const everyCluster = ^clusterSet(0)

func setOf(j int32) clusterSet { return 1 << (j & 63) }

func setOfAll(list []int32) (set clusterSet) {
	for _, j := range list {
		set |= setOf(j)
	}
	return set
}

// count is 1 if the set holds cluster j, and otherwise 0.
func (s clusterSet) count(j int32) int { return int(s >> (j & 63) & 1) }

func (s clusterSet) meets(other clusterSet) bool { return s&other != 0 }

// ordinal maps floats to integers in the same order.
func ordinal(v float64) int64 { return flipNegative(int64(math.Float64bits(v))) }

func fromOrdinal(i int64) float64 { return math.Float64frombits(uint64(flipNegative(i))) }

// flipNegative inverts all but the sign of a negative word.
func flipNegative(word int64) int64 { return word ^ (word >> 63 & math.MaxInt64) }

// extremes compares integers, which takes no branches.
func extremes(values []float64) (low, high float64) {
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	for _, v := range values {
		least = min(least, ordinal(v))
		most = max(most, ordinal(v))
	}
	return fromOrdinal(least), fromOrdinal(most)
}

// inBlock returns block b's part of a slice that has an item for each slot.
func inBlock[T any](bySlot []T, b int) *[block]T { return (*[block]T)(bySlot[b*block:]) }

// rowTotal adds up the i-th row of lanes in a kernel's sums.
func rowTotal(sums []float64, i int) float64 { return kernel.Total((*[lanes]float64)(sums[i*lanes:])) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// resized reuses a slice's memory if it can, and so may keep old values.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// fill doubles what it has filled, which beats a loop.
func fill[T any](s []T, v T) {
	s[0] = v
	for n := 1; n < len(s); n *= 2 {
		copy(s[n:], s[:n])
	}
}
