package main

import (
	"cmp"
	"fmt"
	"slices"
)

const vectorBytes = 16

// optimised returns the code with less to do. A literal keeps its register for its next
// use if that comes within so many instructions.
func (t *neon) optimised(patience int) []*instruction {
	t.reuseRegisters(patience)
	t.fuseAbsoluteDifferences()
	return withPairs(withoutDeadCode(t.code))
}

// definitions returns the instruction that writes each register, or nil if several do.
func definitions(code []*instruction) map[*register]*instruction {
	writers := map[*register]*instruction{}
	for _, i := range code {
		for _, r := range i.writes {
			_, written := writers[r]
			writers[r] = i
			if written {
				writers[r] = nil
			}
		}
	}
	return writers
}

func (t *neon) loadsLiteral(i *instruction) bool {
	return i != nil && i.role == vectorLoad && i.reads[0] == t.pool
}

// reuseRegisters leaves unread each register that only ever repeats another: a copy, or a
// literal that is already loaded.
func (t *neon) reuseRegisters(patience int) {
	writers := definitions(t.code)
	originals := map[*register]*register{}
	loaded := map[int]*register{} // by the literal's offset, since the last label or branch
	lastRead := map[*register]int{}
	for at, i := range t.code {
		i.reads = slices.Clone(i.reads)
		for n, r := range i.reads {
			i.reads[n] = cmp.Or(originals[r], r)
			lastRead[i.reads[n]] = at
		}
		switch {
		case i.role == control:
			clear(loaded)
		case len(i.writes) == 0 || writers[i.writes[0]] == nil:
		case i.role == copying && writers[i.reads[0]] != nil:
			originals[i.writes[0]] = i.reads[0]
		case t.loadsLiteral(i):
			earlier := loaded[i.offset]
			if earlier != nil && at-lastRead[earlier] <= patience {
				originals[i.writes[0]] = earlier
			} else {
				loaded[i.offset] = i.writes[0]
			}
			lastRead[loaded[i.offset]] = at
		}
	}
}

// fuseAbsoluteDifferences makes one instruction of a subtraction and the clearing of its sign.
func (t *neon) fuseAbsoluteDifferences() {
	writers, reads := definitions(t.code), countReads(t.code)
	magnitude := slices.Index(t.literals, t.constant(1<<63-1).(literal)) * vectorBytes
	for _, i := range t.code {
		if i.encoding != neonOperations[andBits] {
			continue
		}
		difference, mask := writers[i.reads[0]], writers[i.reads[1]]
		clearsSign := t.loadsLiteral(mask) && mask.offset == magnitude
		if clearsSign && difference != nil && difference.encoding == neonOperations[sub] && reads[i.reads[0]] == 1 {
			difference.encoding = absoluteDifference
			*i = copyInstruction(i.writes[0], i.reads[0])
		}
	}
}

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
