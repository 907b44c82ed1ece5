package main

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
)

// A layout says how a kernel uses NEON's 32 registers of two doubles.
type layout struct {
	registersPerRow int // with fewer than four, eachLane covers a row in several turns
	cramped         bool
}

// layouts are in order of speed. A kernel takes the first in which it needs no spill.
var layouts = []layout{
	{registersPerRow: 4},
	{registersPerRow: 2},
	{registersPerRow: 4, cramped: true},
	{registersPerRow: 1},
}

// patiences say for how many instructions an idle literal may keep its register, in order of speed.
var patiences = []int{math.MaxInt, 8}

const lanesPerRegister = 2

// neon emits one kernel for arm64.
type neon struct {
	kernel    kernel
	signature *gotypes.Signature
	layout    layout
	code      []*instruction

	firstLane int   // of this turn of eachLane
	loops     int   // how many there have been
	nest      []int // those that are open, outermost first

	literals []literal
	pool     *register // the address of the literals
}

// The operands of neon, besides a *register that holds an integer.
type (
	// A value is a vector that a description may overwrite.
	value struct {
		register *register
		loop     int // where it was made
	}
	// A literal is the bits of a constant vector.
	literal [lanesPerRegister]uint64
	// A location is a vector in memory, which is loaded where it is used.
	location struct {
		base   *register
		offset int // in bytes
	}
	// An array is the address of some elements.
	array struct {
		base  *register
		shift int // log₂ of the bytes to an element
	}
)

// neonFunction returns a kernel's assembly.
func neonFunction(k kernel, name string) string {
	signature, err := gotypes.ParseSignature("func" + k.signature)
	check(err)
	for _, l := range layouts {
		for _, patience := range patiences {
			t := &neon{kernel: k, signature: signature, layout: l, nest: []int{0}}
			t.pool = t.general("MOVD $" + name + "Literals<>(SB), R%d")
			k.describe(machine{t})
			if len(t.code) == 1 {
				log.Fatalf("%s is not described for NEON", k.name)
			}
			code, fits := allocate(t.optimised(patience))
			if fits {
				return t.print(name, code)
			}
		}
	}
	log.Fatalf("%s does not fit in NEON's registers", k.name)
	return ""
}

func (t *neon) print(name string, code []*instruction) string {
	var text strings.Builder
	fmt.Fprintf(&text, "\n// func %s%s\n// Layout: %+v\n", name, t.kernel.signature, t.layout)
	fmt.Fprintf(&text, "TEXT ·%s(SB), NOSPLIT, $0-%d\n", name, t.signature.Bytes())
	for _, i := range code {
		fmt.Fprintln(&text, i)
	}
	text.WriteString("\tRET\n")
	if len(t.literals) == 0 {
		return text.String()
	}
	text.WriteString("\n")
	for i, l := range t.literals {
		for lane, bits := range l {
			fmt.Fprintf(&text, "DATA %sLiterals<>+%d(SB)/8, $%#016x\n", name, i*vectorBytes+8*lane, bits)
		}
	}
	fmt.Fprintf(&text, "GLOBL %sLiterals<>(SB), RODATA|NOPTR, $%d\n", name, len(t.literals)*vectorBytes)
	return text.String()
}

func (t *neon) emit(i instruction) {
	i.depth = len(t.nest)
	t.code = append(t.code, &i)
}

// result emits an instruction that writes a new register.
func (t *neon) result(b *bank, i instruction) *register {
	i.writes = []*register{newRegister(b)}
	t.emit(i)
	return i.writes[0]
}

func (t *neon) general(format string, reads ...*register) *register {
	return t.result(generalBank, instruction{format: format, reads: reads})
}

// compute emits a vector instruction that writes a new register.
func (t *neon) compute(e encoding, sources ...*register) *register {
	return t.result(vectorBank, instruction{encoding: e, reads: sources})
}

// update emits a vector instruction that reads its destination too.
func (t *neon) update(e encoding, dst *register, sources ...*register) {
	t.emit(instruction{encoding: e, writes: []*register{dst}, reads: append(sources, dst)})
}

func (t *neon) copyTo(dst, source *register) { t.emit(copyInstruction(dst, source)) }

func (t *neon) loadVector(from location) *register {
	format := fmt.Sprintf("FMOVQ %d(R%%[2]d), F%%[1]d", from.offset)
	load := instruction{role: vectorLoad, format: format, reads: []*register{from.base}, offset: from.offset}
	return t.result(vectorBank, load)
}

func (t *neon) storeVector(to location, r *register) {
	format := fmt.Sprintf("FMOVQ F%%[2]d, %d(R%%[1]d)", to.offset)
	t.emit(instruction{role: vectorStore, format: format, reads: []*register{to.base, r}, offset: to.offset})
}

// storeWord stores the first 32 bits of a vector.
func (t *neon) storeWord(p operand, r *register) {
	t.emit(instruction{role: otherStore, format: "FMOVS F%d, (R%d)", reads: []*register{r, p.(array).base}})
}

// loadRepeated fills a register with one element. The arrangement is the assembler's, such as D2.
func (t *neon) loadRepeated(from location, arrangement string) *register {
	base := from.base
	if from.offset != 0 {
		base = t.general(fmt.Sprintf("ADD $%d, R%%[2]d, R%%[1]d", from.offset), base)
	}
	format := "VLD1R (R%[2]d), [V%[1]d." + arrangement + "]"
	return t.result(vectorBank, instruction{format: format, reads: []*register{base}})
}

// owned returns an operand in a new register, which the caller may overwrite.
func (t *neon) owned(a operand) *register {
	switch a := a.(type) {
	case location:
		return t.loadVector(a)
	case literal:
		if !slices.Contains(t.literals, a) {
			t.literals = append(t.literals, a)
		}
		return t.loadVector(location{base: t.pool, offset: slices.Index(t.literals, a) * vectorBytes})
	}
	r := newRegister(vectorBank)
	t.copyTo(r, a.(*value).register)
	return r
}

// shared returns an operand in a register that the caller only reads.
func (t *neon) shared(a operand) *register {
	if v, ok := a.(*value); ok {
		return v.register
	}
	return t.owned(a)
}

// assign makes r the content of dst, or of a new value if dst is nil.
func (t *neon) assign(dst operand, r *register) operand {
	loop := t.nest[len(t.nest)-1]
	if dst == nil {
		return &value{register: r, loop: loop}
	}
	v := dst.(*value)
	if v.loop == loop {
		v.register = r
	} else {
		t.copyTo(v.register, r) // the next turn of the loop looks for it there
	}
	return v
}

func (t *neon) registersPerRow() int { return t.layout.registersPerRow }
func (t *neon) cramped() bool        { return t.layout.cramped }

func (t *neon) eachLane(body func()) {
	for t.firstLane = 0; t.firstLane < lanes; t.firstLane += lanesPerRegister * t.registersPerRow() {
		body()
	}
	t.firstLane = 0
}

// element returns the place in its block of a register's first lane.
func (t *neon) element(register int) int {
	row, column := register/t.registersPerRow(), register%t.registersPerRow()
	return row*lanes + t.firstLane + column*lanesPerRegister
}

func (t *neon) repeat(count operand, skip int, body func()) {
	t.loops++
	top, end := fmt.Sprint("loop", t.loops), fmt.Sprint("done", t.loops)
	left := []*register{newRegister(generalBank)}
	start := fmt.Sprintf("SUBS $%d, R%%[2]d, R%%[1]d", skip)
	t.emit(instruction{role: control, format: start, writes: left, reads: []*register{count.(*register)}})
	t.emit(instruction{role: control, format: "BLE " + end, jump: end})
	t.emit(instruction{role: control, label: top})
	t.nest = append(t.nest, t.loops)
	body()
	t.emit(instruction{role: control, format: "SUBS $1, R%[2]d, R%[1]d", writes: left, reads: left})
	t.emit(instruction{role: control, format: "BNE " + top, jump: top})
	t.nest = t.nest[:len(t.nest)-1]
	t.emit(instruction{role: control, label: end})
}

// inFrame returns the assembler's name for an argument or a result.
func inFrame(c gotypes.Component) string {
	place, err := c.Resolve()
	check(err)
	return place.Addr.Asm()
}

func (t *neon) parameter(name string) gotypes.Component { return t.signature.Params().Lookup(name) }

func (t *neon) argument(name string) operand {
	kind, component := t.kernel.typeOf(name), t.parameter(name)
	if strings.HasPrefix(kind, "[]") {
		component = component.Base()
	}
	r := t.general("MOVD " + inFrame(component) + ", R%d")
	switch {
	case kind == "int":
		return r
	case strings.HasSuffix(kind, "16"):
		return array{base: r, shift: 1}
	case strings.HasSuffix(kind, "32"):
		return array{base: r, shift: 2}
	}
	return array{base: r, shift: 3}
}

func (t *neon) length(name string) operand {
	return t.general("MOVD " + inFrame(t.parameter(name).Len()) + ", R%d")
}

func (t *neon) splatArgument(name string) operand {
	load, repeat := "FMOVD ", "VDUP V%[2]d.D[0], V%[1]d.D2"
	if t.kernel.typeOf(name) == "float32" {
		load, repeat = "FMOVS ", "VDUP V%[2]d.S[0], V%[1]d.S4"
	}
	scalar := t.result(vectorBank, instruction{format: load + inFrame(t.parameter(name)) + ", F%d"})
	return t.assign(nil, t.result(vectorBank, instruction{format: repeat, reads: []*register{scalar}}))
}

func (t *neon) pointer(from, elements operand) operand {
	p := from.(array)
	if elements == nil {
		next := newRegister(generalBank)
		t.copyTo(next, p.base)
		return array{base: next, shift: p.shift}
	}
	format := fmt.Sprintf("ADD R%%[3]d<<%d, R%%[2]d, R%%[1]d", p.shift)
	return array{base: t.general(format, p.base, elements.(*register)), shift: p.shift}
}

func (t *neon) advance(p operand, elements int) {
	a := p.(array)
	base := []*register{a.base}
	t.emit(instruction{format: fmt.Sprintf("ADD $%d, R%%[2]d, R%%[1]d", elements<<a.shift), writes: base, reads: base})
}

func (t *neon) label(p operand) operand { return t.general("MOVW (R%[2]d), R%[1]d", p.(array).base) }

func (t *neon) offsetOf(label, stride operand) operand {
	return t.general("MUL R%[3]d, R%[2]d, R%[1]d", label.(*register), stride.(*register))
}

// locate returns where an element is, counted from a cursor.
func locate(c cursor, element int) location {
	p := c.base.(array)
	return location{base: p.base, offset: (c.offset + element) << p.shift}
}

func (t *neon) at(c cursor, register int) operand { return locate(c, t.element(register)) }

func (t *neon) store(c cursor, register int, v operand) {
	t.storeVector(locate(c, t.element(register)), t.shared(v))
}

func (t *neon) asFloats(labels *register) operand {
	return t.assign(nil, t.compute(toFloats, t.compute(widenIntegers, labels)))
}

func (t *neon) labelsAt(c cursor, index int) operand {
	from := locate(c, t.element(index))
	format := fmt.Sprintf("FMOVD %d(R%%[2]d), F%%[1]d", from.offset)
	return t.asFloats(t.result(vectorBank, instruction{format: format, reads: []*register{from.base}}))
}

func (t *neon) storeLabels(c cursor, index int, v operand) {
	labels := t.compute(narrowIntegers, t.compute(toIntegers, t.shared(v)))
	to := locate(c, t.element(index))
	format := fmt.Sprintf("FMOVD F%%[2]d, %d(R%%[1]d)", to.offset)
	t.emit(instruction{role: otherStore, format: format, reads: []*register{to.base, labels}})
}

func (t *neon) splat(c cursor) operand       { return t.assign(nil, t.loadRepeated(locate(c, 0), "D2")) }
func (t *neon) splatLabel(c cursor) operand  { return t.asFloats(t.loadRepeated(locate(c, 0), "S2")) }
func (t *neon) constant(bits uint64) operand { return literal{bits, bits} }
func (t *neon) move(dst, a operand) operand  { return t.assign(dst, t.owned(a)) }

func (t *neon) binary(op opcode, dst, a, b operand) operand {
	return t.assign(dst, t.compute(neonOperations[op], t.shared(a), t.shared(b)))
}

func (t *neon) fused(op opcode, dst, a, b operand) {
	if op != horner {
		t.update(neonOperations[op], dst.(*value).register, t.shared(a), t.shared(b))
		return
	}
	// NEON overwrites only the addend.
	sum := t.owned(b)
	t.update(neonOperations[addProduct], sum, t.shared(dst), t.shared(a))
	t.assign(dst, sum)
}

func (t *neon) sqrt(a operand) operand { return t.assign(nil, t.compute(squareRoot, t.shared(a))) }

func (t *neon) shift(a operand, left int) operand {
	return t.assign(nil, t.compute(shiftBy(left), t.shared(a)))
}

// compare asks whether b is greater, since NEON has no "less".
func (t *neon) compare(op opcode, a, b operand) operand { return t.binary(op, nil, b, a) }

func (t *neon) choose(mask, yes, no operand) operand {
	chosen := t.owned(no)
	t.update(insertWhereSet, chosen, t.shared(yes), t.shared(mask))
	return t.assign(nil, chosen)
}

// newBits returns a vector, in which each lane collects its own bits.
func (t *neon) newBits() operand { return t.move(nil, literal{}) }

func (t *neon) collect(bits, mask operand, register int) {
	place := t.element(register)
	t.update(insertWhereSet, t.shared(bits), t.shared(mask), t.owned(literal{1 << place, 2 << place}))
}

func (t *neon) storeBits(p, bits operand) { t.storeWord(p, t.compute(addLanes, t.shared(bits))) }

func (t *neon) returnBits(bits operand) {
	all := t.compute(addLanes, t.shared(bits))
	format := "FMOVS F%d, " + inFrame(t.signature.Results().At(0))
	t.emit(instruction{role: otherStore, format: format, reads: []*register{all}})
}
