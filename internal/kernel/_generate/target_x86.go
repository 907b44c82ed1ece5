package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	avo "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 emits AVX2, or AVX-512 if wide.
type x86 struct {
	*build.Context
	wide      bool
	kernel    kernel
	loops     int
	constants map[uint64]avo.Mem
}

type address struct {
	register reg.Register
	scale    int // bytes to an element
}

func (t *x86) emit(k kernel, name string) {
	t.kernel = k
	t.Function(name)
	t.Attributes(attr.NOSPLIT)
	t.SignatureExpr("func" + k.signature)
	k.describe(machine{t})
	t.VZEROUPPER()
	t.RET()
}

func (t *x86) width() int           { return lanes / t.registersPerRow() }
func (t *x86) cramped() bool        { return !t.wide }
func (t *x86) eachLane(body func()) { body() }

func (t *x86) registersPerRow() int {
	if t.wide {
		return 1
	}
	return 2
}

func (t *x86) fresh(dst operand) reg.VecVirtual {
	switch {
	case dst != nil:
		return dst.(reg.VecVirtual)
	case t.wide:
		return t.ZMM()
	}
	return t.YMM()
}

// half returns a register for as many 32-bit labels as a vector has lanes.
func (t *x86) half() reg.VecVirtual {
	if t.wide {
		return t.YMM()
	}
	return t.XMM()
}

func (t *x86) inRegister(a operand) reg.VecVirtual {
	if r, ok := a.(reg.VecVirtual); ok {
		return r
	}
	return t.move(nil, a).(reg.VecVirtual)
}

func (t *x86) repeat(count operand, skip int, body func()) {
	t.loops++
	top, end := fmt.Sprint("loop", t.loops), fmt.Sprint("done", t.loops)
	left := t.GP64()
	t.MOVQ(count.(avo.Op), left)
	t.SUBQ(avo.U8(skip), left)
	t.JLE(avo.LabelRef(end))
	t.Label(top)
	body()
	t.DECQ(left)
	t.JNZ(avo.LabelRef(top))
	t.Label(end)
}

func (t *x86) argument(name string) operand {
	kind, component := t.kernel.typeOf(name), t.Param(name)
	if kind == "int" {
		return t.Load(component, t.GP64())
	}
	if strings.HasPrefix(kind, "[]") {
		component = component.Base()
	}
	if strings.HasSuffix(kind, "32") {
		return address{t.Load(component, t.GP64()), 4}
	}
	return address{t.Load(component, t.GP64()), 8}
}

func (t *x86) length(name string) operand { return t.Load(t.Param(name).Len(), t.GP64()) }

func (t *x86) place(argument string) avo.Mem {
	place, err := t.Param(argument).Resolve()
	check(err)
	return place.Addr
}

func (t *x86) splatArgument(name string) operand {
	v := t.fresh(nil)
	t.VBROADCASTSD(t.place(name), v)
	return v
}

func (t *x86) pointer(from, elements operand) operand {
	p := from.(address)
	next := t.GP64()
	if elements == nil {
		t.MOVQ(p.register, next)
	} else {
		t.LEAQ(avo.Mem{Base: p.register, Index: elements.(reg.Register), Scale: uint8(p.scale)}, next)
	}
	return address{next, p.scale}
}

func (t *x86) advance(p operand, elements int) {
	t.ADDQ(avo.U32(elements*p.(address).scale), p.(address).register)
}

func (t *x86) label(p operand) operand {
	j := t.GP64()
	t.MOVLQSX(avo.Mem{Base: p.(address).register}, j)
	return j
}

func (t *x86) offsetOf(label, stride operand) operand {
	offset := t.GP64()
	t.MOVQ(label.(avo.Op), offset)
	t.IMULQ(stride.(avo.Op), offset)
	return offset
}

func (t *x86) memory(c cursor, register int) avo.Mem {
	p := c.base.(address)
	return avo.Mem{Base: p.register, Disp: (c.offset + register*t.width()) * p.scale}
}

func (t *x86) at(c cursor, register int) operand { return t.memory(c, register) }

func (t *x86) labelsAt(c cursor, register int) operand {
	v := t.fresh(nil)
	t.VCVTDQ2PD(t.memory(c, register), v)
	return v
}

func (t *x86) store(c cursor, register int, v operand) {
	t.VMOVUPD(t.inRegister(v), t.memory(c, register))
}

func (t *x86) storeLabels(c cursor, register int, v operand) {
	labels := t.half()
	if t.wide {
		t.VCVTTPD2DQ(v.(avo.Op), labels)
	} else {
		t.VCVTTPD2DQY(v.(avo.Op), labels)
	}
	t.VMOVUPS(labels, t.memory(c, register))
}

func (t *x86) splat(c cursor) operand {
	v := t.fresh(nil)
	t.VBROADCASTSD(t.memory(c, 0), v)
	return v
}

func (t *x86) splatLabel(c cursor) operand {
	labels, v := t.half(), t.fresh(nil)
	t.VPBROADCASTD(t.memory(c, 0), labels)
	t.VCVTDQ2PD(labels, v)
	return v
}

func (t *x86) constant(bits uint64) operand {
	if _, known := t.constants[bits]; !known {
		t.constants[bits] = t.StaticGlobal(fmt.Sprintf("c%016x", bits))
		t.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := range t.width() {
			t.AddDatum(8*i, avo.U64(bits))
		}
	}
	return t.constants[bits]
}

func (t *x86) move(dst, a operand) operand {
	v := t.fresh(dst)
	t.VMOVUPD(a.(avo.Op), v)
	return v
}

func (t *x86) binary(op opcode, dst, a, b operand) operand {
	_, inMemory := a.(avo.Mem)
	commutes := op != sub && op != div && op != subBits
	if inMemory && commutes {
		a, b = b, a // only the second source may be in memory
	}
	first, v := t.inRegister(a), t.fresh(dst)
	map[opcode]func(...avo.Op){
		add: t.VADDPD, sub: t.VSUBPD, mul: t.VMULPD, div: t.VDIVPD, minimum: t.VMINPD, maximum: t.VMAXPD,
		andBits: t.VANDPD, orBits: t.VORPD, addBits: t.VPADDQ, subBits: t.VPSUBQ,
	}[op](b.(avo.Op), first, v)
	return v
}

func (t *x86) fused(op opcode, dst, a, b operand) {
	map[opcode]func(...avo.Op){
		addProduct: t.VFMADD231PD, subProduct: t.VFNMADD231PD, horner: t.VFMADD213PD,
	}[op](b.(avo.Op), t.inRegister(a), t.fresh(dst))
}

func (t *x86) sqrt(a operand) operand {
	v := t.fresh(nil)
	t.VSQRTPD(a.(avo.Op), v)
	return v
}

func (t *x86) shift(a operand, left int) operand {
	source, v := t.inRegister(a), t.fresh(nil)
	if left > 0 {
		t.VPSLLQ(avo.U8(left), source, v)
	} else {
		t.VPSRLQ(avo.U8(-left), source, v)
	}
	return v
}

func (t *x86) compare(op opcode, a, b operand) operand {
	first, mask := t.inRegister(a), avo.Op(t.YMM())
	if t.wide {
		mask = t.K()
	}
	t.VCMPPD(map[opcode]avo.U8{equal: 0, less: 1, lessOrEqual: 2}[op], b.(avo.Op), first, mask)
	return mask
}

func (t *x86) choose(mask, yes, no operand) operand {
	if t.wide {
		v := t.inRegister(t.move(nil, no))
		t.VMOVUPD(yes.(avo.Op), mask.(avo.Op), v)
		return v
	}
	otherwise, v := t.inRegister(no), t.fresh(nil)
	t.VBLENDVPD(mask.(avo.Op), yes.(avo.Op), otherwise, v)
	return v
}

func (t *x86) newBits() operand {
	bits := t.GP32()
	t.XORL(bits, bits)
	return bits
}

func (t *x86) collect(bits, mask operand, register int) {
	part := t.GP32()
	if t.wide {
		t.KMOVB(mask.(avo.Op), part)
	} else {
		t.VMOVMSKPD(mask.(avo.Op), part)
	}
	if register > 0 {
		t.SHLL(avo.U8(register*t.width()), part)
	}
	t.ORL(part, bits.(avo.Op))
}

func (t *x86) storeBits(p, bits operand) { t.MOVL(bits.(avo.Op), avo.Mem{Base: p.(address).register}) }
func (t *x86) returnBits(bits operand)   { t.Store(bits.(reg.Register), t.ReturnIndex(0)) }
