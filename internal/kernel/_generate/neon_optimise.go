package main

import (
	"fmt"
	"slices"
)

const vectorBytes = 16

func countReads(code []*instruction) map[*register]int {
	reads := map[*register]int{}
	for _, i := range code {
		for _, r := range i.reads {
			reads[r]++
		}
	}
	return reads
}

// withoutDeadCode drops the instructions whose results nothing reads.
func withoutDeadCode(code []*instruction) []*instruction {
	for {
		reads, before := countReads(code), len(code)
		code = slices.DeleteFunc(code, func(i *instruction) bool {
			return len(i.writes) == 1 && reads[i.writes[0]] == 0
		})
		if len(code) == before {
			return code
		}
	}
}

// withPairs joins the loads, and the stores, of neighbouring vectors.
func withPairs(code []*instruction) []*instruction {
	for at := 0; at < len(code); at++ {
		first := code[at]
		distance := partner(first, code[at+1:])
		if distance < 0 {
			continue
		}
		second := code[at+1+distance]
		if first.role == vectorLoad {
			first.format = fmt.Sprintf("FLDPQ %d(R%%[3]d), (F%%[1]d, F%%[2]d)", first.offset)
			first.writes = append(first.writes, second.writes[0])
			first.role = computation
		} else {
			first.format = fmt.Sprintf("FSTPQ (F%%[2]d, F%%[3]d), %d(R%%[1]d)", first.offset)
			first.reads = append(first.reads, second.reads[1])
			first.role = otherStore
		}
		code = slices.Delete(code, at+1+distance, at+2+distance)
	}
	return code
}

// partner returns the index of a later instruction that can move up to make a pair with first, or −1.
func partner(first *instruction, later []*instruction) int {
	const (
		farthestPairOffset = 63 * vectorBytes
		lookAhead          = 8 // a load that moves up holds a register for longer
	)
	isVectorAccess := first.role == vectorLoad || first.role == vectorStore
	if !isVectorAccess || first.offset%vectorBytes != 0 || first.offset > farthestPairOffset {
		return -1
	}
	base := first.reads[0]
	for at, i := range later[:min(len(later), lookAhead)] {
		if i.role == first.role && i.reads[0] == base && i.offset == first.offset+vectorBytes {
			return at
		}
		isBarrier := i.role == vectorStore || i.role == otherStore || i.role == control
		if isBarrier || first.role == vectorStore || slices.Contains(i.writes, base) {
			break
		}
	}
	return -1
}
