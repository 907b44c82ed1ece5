package main

import (
	"cmp"
	"maps"
	"slices"
)

// A bank is the numbers of the registers of one kind.
type bank []int

var (
	// R16 and R17 belong to the linker, R18 to the system, R27 to the assembler and R28 to
	// the goroutine. R29 and R30 hold the frame and the return address.
	generalBank = &bank{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 19, 20, 21, 22, 23, 24, 25, 26}
	vectorBank  = &bank{
		0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
		16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
	}
)

// A register of arm64 is virtual until allocate gives it a number.
type register struct {
	bank       *bank
	number     int
	conflicts  registerSet // those that hold something else while it is in use
	mergedInto *register
}

type registerSet map[*register]bool

const unnumbered = -1

func newRegister(b *bank) *register {
	return &register{bank: b, number: unnumbered, conflicts: registerSet{}}
}

// root returns the register that stands for all those merged with r.
func (r *register) root() *register {
	for r.mergedInto != nil {
		r = r.mergedInto
	}
	return r
}

func (r *register) conflictWith(other *register) {
	if r != other && r.bank == other.bank {
		r.conflicts[other] = true
		other.conflicts[r] = true
	}
}

// allocate numbers the registers, and returns the code without the copies that this
// makes needless. It never spills: it reports that the code does not fit instead.
func allocate(code []*instruction) (allocated []*instruction, fits bool) {
	findConflicts(code)
	mergeCopies(code)
	for _, i := range code {
		for _, r := range i.writes {
			if !r.root().takeNumber() {
				return nil, false
			}
		}
	}
	return slices.DeleteFunc(code, func(i *instruction) bool {
		return i.role == copying && i.writes[0].root().number == i.reads[0].root().number
	}), true
}

// findConflicts walks backwards, keeping the set of registers that will still be read.
// It walks again until every branch has seen all that is live at its label.
func findConflicts(code []*instruction) {
	liveAt := map[string]registerSet{}
	for changed := true; changed; {
		changed = false
		live := registerSet{}
		for _, i := range slices.Backward(code) {
			maps.Copy(live, liveAt[i.jump])
			i.stepBack(live)
			if i.label != "" && len(live) > len(liveAt[i.label]) {
				liveAt[i.label] = maps.Clone(live)
				changed = true
			}
		}
	}
}

// stepBack turns what is live after an instruction into what is live before it.
func (i *instruction) stepBack(live registerSet) {
	if i.role == copying {
		delete(live, i.reads[0]) // a copy may share the register of its source
	}
	for _, written := range i.writes {
		live[written] = true
	}
	for _, written := range i.writes {
		for other := range live {
			written.conflictWith(other)
		}
		delete(live, written)
	}
	for _, read := range i.reads {
		live[read] = true
	}
}

// mergeCopies gives a copy and its source one register where it can, in inner loops first.
func mergeCopies(code []*instruction) {
	copies := slices.DeleteFunc(slices.Clone(code), func(i *instruction) bool { return i.role != copying })
	slices.SortStableFunc(copies, func(a, b *instruction) int { return cmp.Compare(b.depth, a.depth) })
	for _, i := range copies {
		to, from := i.writes[0].root(), i.reads[0].root()
		if to == from || to.conflicts[from] {
			continue
		}
		to.mergedInto = from
		for other := range to.conflicts {
			from.conflictWith(other.root())
		}
	}
}

// takeNumber gives r the first number that no conflicting register has, if there is one.
func (r *register) takeNumber() bool {
	if r.number != unnumbered {
		return true
	}
	taken := map[int]bool{}
	for other := range r.conflicts {
		taken[other.root().number] = true
	}
	for _, number := range *r.bank {
		if !taken[number] {
			r.number = number
			return true
		}
	}
	return false
}
