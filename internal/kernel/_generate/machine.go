package main

import "math"

// Every kernel sees a block of 32 points as four rows of eight lanes, whatever
// the width of the CPU. Lanes never mix, so the width cannot change a result.
const (
	lanes = 8
	rows  = 4
	block = rows * lanes
)

// An operand is a register, a place in memory or a constant of some target.
type operand any

type opcode int

const (
	add opcode = iota
	sub
	mul
	div
	minimum
	maximum
	andBits
	orBits
	addBits
	subBits

	addProduct  // dst + a·b
	subProduct  // dst − a·b
	horner      // dst·a + b
	less        // gives a mask, as do the next two
	lessOrEqual //
	equal       //
)

// A target emits the instructions of one CPU path, a register at a time.
// Offsets count elements.
type target interface {
	// registersPerRow is how many registers cover a row inside eachLane.
	registersPerRow() int
	// cramped reports that a block's state does not fit beside its distances.
	cramped() bool
	eachLane(body func())
	repeat(count operand, skip int, body func())

	argument(name string) operand
	length(name string) operand
	splatArgument(name string) operand
	pointer(from, elements operand) operand
	advance(p operand, elements int)
	offsetOf(label, stride operand) operand
	label(p operand) operand

	at(c cursor, register int) operand
	labelsAt(c cursor, register int) operand
	store(c cursor, register int, v operand)
	storeLabels(c cursor, register int, v operand)
	splat(c cursor) operand
	splatLabel(c cursor) operand
	constant(bits uint64) operand

	// A nil dst asks for a new register.
	move(dst, a operand) operand
	binary(op opcode, dst, a, b operand) operand
	fused(op opcode, dst, a, b operand)
	sqrt(a operand) operand
	shift(a operand, left int) operand
	compare(op opcode, a, b operand) operand
	choose(mask, yes, no operand) operand

	newBits() operand
	collect(bits, mask operand, register int)
	storeBits(p, bits operand)
	returnBits(bits operand)
}

// A vector is the operands that cover some rows. One alone serves every lane.
type vector []operand

func (v vector) part(i int) operand {
	if v == nil {
		return nil
	}
	return v[i%len(v)]
}

// A cursor points at extent elements in memory.
type cursor struct {
	base           operand
	offset, extent int
}

func (c cursor) plus(elements int) cursor {
	return cursor{base: c.base, offset: c.offset + elements, extent: c.extent}
}
func (c cursor) row() cursor { return cursor{base: c.base, offset: c.offset, extent: lanes} }

// A strip is some consecutive rows of a block.
type strip struct{ first, count int }

// firstRow addresses memory that is one row long.
var firstRow = strip{first: 0, count: 1}

func strips(height int) []strip {
	var all []strip
	for first := 0; first < rows; first += height {
		all = append(all, strip{first: first, count: height})
	}
	return all
}

// A machine lifts a target's instructions to vectors. Kernels are written on it.
type machine struct{ target }

// deepStrips are as tall as registers allow, to hide the latency of long chains.
func (m machine) deepStrips() []strip {
	if m.cramped() {
		return strips(rows / 2)
	}
	return strips(rows)
}

// open returns a new cursor at the start of a slice or array argument.
func (m machine) open(name string) cursor { return cursor{base: m.argument(name), extent: block} }

func (m machine) fork(c cursor) cursor { return m.seek(c, nil) }

func (m machine) seek(c cursor, elements operand) cursor {
	return cursor{base: m.pointer(c.base, elements), offset: c.offset, extent: c.extent}
}

func (m machine) step(c cursor, elements int) { m.advance(c.base, elements) }

// each visits the registers of a strip, numbered within the block and within the strip.
func (m machine) each(s strip, visit func(register, i int)) {
	for i := range s.count * m.registersPerRow() {
		visit(s.first*m.registersPerRow()+i, i)
	}
}

func (m machine) over(s strip, f func(register, i int) operand) (v vector) {
	m.each(s, func(r, i int) { v = append(v, f(r, i)) })
	return v
}

func (m machine) load(c cursor, s strip) vector {
	return m.over(s, func(r, _ int) operand { return m.at(c, r) })
}

func (m machine) loadLabels(c cursor, s strip) vector {
	return m.over(s, func(r, _ int) operand { return m.labelsAt(c, r) })
}

func (m machine) save(c cursor, s strip, v vector) {
	m.each(s, func(r, i int) { m.store(c, r, v.part(i)) })
}

func (m machine) saveLabels(c cursor, s strip, v vector) {
	m.each(s, func(r, i int) { m.storeLabels(c, r, v.part(i)) })
}

func (m machine) gather(bits operand, s strip, mask vector) {
	m.each(s, func(r, i int) { m.collect(bits, mask.part(i), r) })
}

// fresh copies v to registers of its own, which the fused operations may overwrite.
func (m machine) fresh(s strip, v vector) vector {
	return m.over(s, func(_, i int) operand { return m.move(nil, v.part(i)) })
}

func (m machine) broadcast(c cursor) vector { return vector{m.splat(c)} }
func (m machine) number(x float64) vector   { return m.pattern(math.Float64bits(x)) }
func (m machine) pattern(b uint64) vector   { return vector{m.constant(b)} }

func zip(f func(i int) operand, vs ...vector) vector {
	n := 0
	for _, v := range vs {
		n = max(n, len(v))
	}
	out := make(vector, n)
	for i := range out {
		out[i] = f(i)
	}
	return out
}

func (m machine) do(op opcode, a, b vector) vector { return m.into(nil, op, a, b) }

func (m machine) into(dst vector, op opcode, a, b vector) vector {
	return zip(func(i int) operand {
		switch {
		case op >= less:
			return m.compare(op, a.part(i), b.part(i))
		case op >= addProduct:
			m.fused(op, dst.part(i), a.part(i), b.part(i))
			return dst.part(i)
		}
		return m.binary(op, dst.part(i), a.part(i), b.part(i))
	}, dst, a, b)
}

func (m machine) root(a vector) vector {
	return zip(func(i int) operand { return m.sqrt(a[i]) }, a)
}

func (m machine) shifted(a vector, left int) vector {
	return zip(func(i int) operand { return m.shift(a[i], left) }, a)
}

func (m machine) pick(mask, yes, no vector) vector {
	return zip(func(i int) operand { return m.choose(mask.part(i), yes.part(i), no.part(i)) }, mask)
}

func (m machine) abs(a vector) vector { return m.do(andBits, a, m.pattern(1<<63-1)) }

// polynomial evaluates c[0] + c[1]·x + c[2]·x² + ...
func (m machine) polynomial(s strip, x vector, c ...vector) vector {
	sum := m.fresh(s, c[len(c)-1])
	for i := len(c) - 2; i >= 0; i-- {
		m.into(sum, horner, x, c[i])
	}
	return sum
}

// A variable holds a value for each point of a block across a loop: in
// registers where there is room, and in its home in memory otherwise.
type variable struct {
	m         machine
	home      cursor
	registers [rows]vector
}

func (m machine) variable(home cursor) *variable { return &variable{m: m, home: home} }

func (v *variable) get(s strip) vector {
	if v.m.cramped() {
		return v.m.load(v.home, s)
	}
	return v.registers[s.first]
}

func (v *variable) set(s strip, value vector) {
	if v.m.cramped() {
		v.m.save(v.home, s, value)
		return
	}
	old := v.registers[s.first]
	v.registers[s.first] = v.m.over(s, func(_, i int) operand { return v.m.move(old.part(i), value.part(i)) })
}

// flush leaves the value in its home, for the caller to read.
func (v *variable) flush(s strip) {
	if !v.m.cramped() {
		v.m.save(v.home, s, v.get(s))
	}
}

// scratch returns the work argument as a home for variables that nobody reads afterwards.
func (m machine) scratch() cursor {
	if !m.cramped() {
		return cursor{}
	}
	return m.open("work")
}
