package main

import (
	"fmt"
	"math"
	"strings"
)

// plainGo emits Go that takes the lanes one after another. Its indices are
// checked, so running it also shows that the assembly stays within its slices.
type plainGo struct {
	strings.Builder
	kernel kernel
	names  int
}

func (t *plainGo) emit(k kernel, name string) {
	t.kernel, t.names = k, 0
	t.line("func %s%s {", name, k.signature)
	k.describe(machine{t})
	t.line("}\n")
}

func (t *plainGo) line(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

func (t *plainGo) assign(dst operand, format string, args ...any) operand {
	if dst != nil {
		t.line("%s = %s", dst, fmt.Sprintf(format, args...))
		return dst
	}
	t.names++
	name := fmt.Sprint("v", t.names)
	t.line("%s := %s", name, fmt.Sprintf(format, args...))
	return name
}

func (t *plainGo) registersPerRow() int { return 1 }
func (t *plainGo) cramped() bool        { return false }

func (t *plainGo) eachLane(body func()) {
	t.line("for lane := range %d {", lanes)
	body()
	t.line("}")
}

func (t *plainGo) repeat(count operand, skip int, body func()) {
	if skip > 0 {
		count = fmt.Sprint(count, "-", skip)
	}
	t.line("for range %s {", count)
	body()
	t.line("}")
}

func (t *plainGo) argument(name string) operand {
	if t.kernel.typeOf(name) == "int" {
		return name
	}
	slice := t.assign(nil, "%s[:]", name)
	t.line("_ = %s", slice) // a kernel may open an argument that only its variants read
	return slice
}

func (t *plainGo) length(name string) operand        { return "len(" + name + ")" }
func (t *plainGo) splatArgument(name string) operand { return name }
func (t *plainGo) advance(p operand, elements int)   { t.assign(p, "%s[%d:]", p, elements) }
func (t *plainGo) label(p operand) operand           { return t.assign(nil, "int(%s[0])", p) }

func (t *plainGo) pointer(from, elements operand) operand {
	if elements == nil {
		return t.assign(nil, "%s", from)
	}
	return t.assign(nil, "%s[%s:]", from, elements)
}

func (t *plainGo) offsetOf(label, stride operand) operand { return fmt.Sprint(label, "*", stride) }

// element goes through an array, so that one check serves the whole extent.
func element(kind string, c cursor, register int) string {
	return fmt.Sprintf("(*[%d]%s)(%s)[lane+%d]", c.offset+c.extent, kind, c.base, c.offset+register*lanes)
}

func (t *plainGo) at(c cursor, register int) operand { return element("float64", c, register) }

func (t *plainGo) labelsAt(c cursor, register int) operand {
	return t.assign(nil, "float64(%s)", element("int32", c, register))
}

func (t *plainGo) store(c cursor, register int, v operand) { t.move(t.at(c, register), v) }

func (t *plainGo) storeLabels(c cursor, register int, v operand) {
	t.assign(element("int32", c, register), "int32(%s)", v)
}

func (t *plainGo) splat(c cursor) operand { return t.assign(nil, "%s[%d]", c.base, c.offset) }

func (t *plainGo) splatLabel(c cursor) operand {
	return t.assign(nil, "float64(%s[%d])", c.base, c.offset)
}

func (t *plainGo) constant(bits uint64) operand {
	x := math.Float64frombits(bits)
	ordinary := math.Abs(x) > 1e-300 && math.Abs(x) < 1e301
	if x == 0 || ordinary {
		return fmt.Sprintf("float64(%v)", x)
	}
	return fmt.Sprintf("math.Float64frombits(%#x)", bits)
}

func (t *plainGo) move(dst, a operand) operand { return t.assign(dst, "%s", a) }

func (t *plainGo) binary(op opcode, dst, a, b operand) operand {
	sign, onBits := map[opcode]string{andBits: "&", orBits: "|", addBits: "+", subBits: "-"}[op]
	if onBits {
		return t.assign(dst, "math.Float64frombits(math.Float64bits(%s) %s math.Float64bits(%s))", a, sign, b)
	}
	// The conversion forbids the compiler to fuse a product with a later sum.
	return t.assign(dst, map[opcode]string{
		add: "%s + %s", sub: "%s - %s", mul: "float64(%s * %s)", div: "float64(%s / %s)",
		minimum: "min(%s, %s)", maximum: "max(%s, %s)",
	}[op], a, b)
}

func (t *plainGo) fused(op opcode, dst, a, b operand) {
	t.assign(dst, map[opcode]string{
		addProduct: "math.FMA(%[2]s, %[3]s, %[1]s)", subProduct: "math.FMA(-%[2]s, %[3]s, %[1]s)",
		horner: "math.FMA(%[1]s, %[2]s, %[3]s)",
	}[op], dst, a, b)
}

func (t *plainGo) sqrt(a operand) operand { return t.assign(nil, "math.Sqrt(%s)", a) }

func (t *plainGo) shift(a operand, left int) operand {
	if left > 0 {
		return t.assign(nil, "math.Float64frombits(math.Float64bits(%s) << %d)", a, left)
	}
	return t.assign(nil, "math.Float64frombits(math.Float64bits(%s) >> %d)", a, -left)
}

func (t *plainGo) compare(op opcode, a, b operand) operand {
	return t.assign(nil, "%s %s %s", a, map[opcode]string{less: "<", lessOrEqual: "<=", equal: "=="}[op], b)
}

func (t *plainGo) choose(mask, yes, no operand) operand {
	return t.assign(nil, "choose(%s, %s, %s)", mask, yes, no)
}

func (t *plainGo) newBits() operand { return t.assign(nil, "uint32(0)") }

func (t *plainGo) collect(bits, mask operand, register int) {
	t.line("%s |= bit(%s) << (lane+%d)", bits, mask, register*lanes)
}

func (t *plainGo) storeBits(p, bits operand) { t.line("%s[0] = %s", p, bits) }
func (t *plainGo) returnBits(bits operand)   { t.line("return %s", bits) }
