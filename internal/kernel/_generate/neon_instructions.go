package main

import (
	"fmt"
	"slices"
	"strings"
)

// An encoding is a vector instruction, most of which Go's arm64 assembler lacks. In
// the standard syntax, D is the destination and N and M are the sources.
// TestNEONEncodings checks each word that is emitted against its syntax.
type encoding struct {
	syntax string
	word   uint32
}

// On two doubles, or on their bits.
var (
	neonOperations = map[opcode]encoding{
		add:         {syntax: "fadd vD.2d, vN.2d, vM.2d", word: 0x4e60d400},
		sub:         {syntax: "fsub vD.2d, vN.2d, vM.2d", word: 0x4ee0d400},
		mul:         {syntax: "fmul vD.2d, vN.2d, vM.2d", word: 0x6e60dc00},
		div:         {syntax: "fdiv vD.2d, vN.2d, vM.2d", word: 0x6e60fc00},
		minimum:     {syntax: "fmin vD.2d, vN.2d, vM.2d", word: 0x4ee0f400}, // Go's min, also for NaN and −0
		maximum:     {syntax: "fmax vD.2d, vN.2d, vM.2d", word: 0x4e60f400},
		andBits:     {syntax: "and vD.16b, vN.16b, vM.16b", word: 0x4e201c00},
		orBits:      {syntax: "orr vD.16b, vN.16b, vM.16b", word: 0x4ea01c00},
		addBits:     {syntax: "add vD.2d, vN.2d, vM.2d", word: 0x4ee08400},
		subBits:     {syntax: "sub vD.2d, vN.2d, vM.2d", word: 0x6ee08400},
		addProduct:  {syntax: "fmla vD.2d, vN.2d, vM.2d", word: 0x4e60cc00},
		subProduct:  {syntax: "fmls vD.2d, vN.2d, vM.2d", word: 0x4ee0cc00},
		less:        {syntax: "fcmgt vD.2d, vN.2d, vM.2d", word: 0x6ee0e400}, // compare swaps the sources
		lessOrEqual: {syntax: "fcmge vD.2d, vN.2d, vM.2d", word: 0x6e60e400},
		equal:       {syntax: "fcmeq vD.2d, vN.2d, vM.2d", word: 0x4e60e400},
	}
	absoluteDifference = encoding{syntax: "fabd vD.2d, vN.2d, vM.2d", word: 0x6ee0d400}
	squareRoot         = encoding{syntax: "fsqrt vD.2d, vN.2d", word: 0x6ee1f800}
	widenIntegers      = encoding{syntax: "sxtl vD.2d, vN.2s", word: 0x0f20a400}
	narrowIntegers     = encoding{syntax: "xtn vD.2s, vN.2d", word: 0x0ea12800}
	toFloats           = encoding{syntax: "scvtf vD.2d, vN.2d", word: 0x4e61d800}
	toIntegers         = encoding{syntax: "fcvtzs vD.2d, vN.2d", word: 0x4ee1b800}
	addLanes           = encoding{syntax: "addp dD, vN.2d", word: 0x5ef1b800}
	insertWhereSet     = encoding{syntax: "bit vD.16b, vN.16b, vM.16b", word: 0x6ea01c00}
)

func shiftBy(left int) encoding {
	if left > 0 {
		return encoding{syntax: fmt.Sprint("shl vD.2d, vN.2d, #", left), word: 0x4f005400 | uint32(64+left)<<16}
	}
	return encoding{syntax: fmt.Sprint("ushr vD.2d, vN.2d, #", -left), word: 0x6f000400 | uint32(128+left)<<16}
}

// An instruction is one line of arm64 assembly, whose registers have no numbers yet.
type instruction struct {
	// format is Go assembly. Its verbs take the numbers of writes, and then of reads.
	format string
	// encoding replaces format. Its D is writes[0], and its N and M begin reads.
	encoding encoding

	writes, reads []*register
	label, jump   string // the label that it is, or that it may branch to
	depth         int    // how many loops surround it

	role   role
	offset int // in bytes, of a vectorLoad or vectorStore from reads[0]
}

// A role tells the optimiser what it may do with an instruction.
type role int

const (
	computation role = iota
	copying
	vectorLoad
	vectorStore
	otherStore
	control // a label, a branch, or what sets the flags for one
)

func copyInstruction(dst, source *register) instruction {
	format := "VMOV V%[2]d.B16, V%[1]d.B16"
	if dst.bank == generalBank {
		format = "MOVD R%[2]d, R%[1]d"
	}
	return instruction{role: copying, format: format, writes: []*register{dst}, reads: []*register{source}}
}

func (i *instruction) String() string {
	var numbers []any
	for _, r := range slices.Concat(i.writes, i.reads) {
		numbers = append(numbers, r.root().number)
	}
	switch {
	case i.label != "":
		return "\n" + i.label + ":"
	case i.encoding.word != 0:
		return "\t" + i.encoding.assemble(numbers)
	}
	return "\t" + fmt.Sprintf(i.format, numbers...)
}

// assemble fills in the numbers of the registers D, N and M.
func (e encoding) assemble(numbers []any) string {
	word, syntax := e.word, e.syntax
	for i, field := range []struct {
		name  string
		shift int
	}{{name: "D", shift: 0}, {name: "N", shift: 5}, {name: "M", shift: 16}} {
		if strings.Contains(syntax, field.name) {
			word |= uint32(numbers[i].(int)) << field.shift
			syntax = strings.Replace(syntax, field.name, fmt.Sprint(numbers[i]), 1)
		}
	}
	return fmt.Sprintf("WORD $%#08x // %s", word, syntax)
}
