package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	avo "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These kernels work on integers, so any way to compute them gives the same bits.
// Each target has its own, and the one in Go is written by hand, in panels.go.
var panelKernels = []kernel{
	{
		name: "measurePanel",
		signature: "(points []int32, words int, list []int32, panel []int32, keys []uint32, " +
			"least []uint32, second []uint32)",
		doc: `is MeasurePanel, and needs VNNI on the AVX-512 path.`,
		describe: onIntegers(measurePanel, neonMeasurePanel,
			"measurePanelPlain(points, words, list, panel, keys, least, second)"),
	},
	{
		name:      "Age",
		signature: "(lower []uint16, reach []uint16, drift int, share int, due []uint32)",
		doc: `takes drift from each lower bound, stopping at 0. It sets a bit of due for each
bound of which share/65536, rounded down, is then at most the point's reach.
It takes 32 points for each word of due. Drift and share are below 65536.`,
		describe: onIntegers(age, neonAge, "agePlain(lower, reach, drift, share, due)"),
	},
}

// onIntegers describes a kernel by its x86 and NEON code, and the call that serves in Go.
func onIntegers(onX86 func(*x86), onNEON func(*neon), call string) func(machine) {
	return func(m machine) {
		switch t := m.target.(type) {
		case *x86:
			onX86(t)
		case *neon:
			onNEON(t)
		case *plainGo:
			t.line("%s", call)
		}
	}
}

const (
	panelWidth = 16 // centres
	batch      = 8  // points whose keys are ranked together
	wordBytes  = 4
)

// base loads the address of a slice argument.
func (t *x86) base(name string) reg.Register { return t.Load(t.Param(name).Base(), t.GP64()) }

// wordAt addresses a word of a slice argument.
func (t *x86) wordAt(name string, index reg.Register) avo.Mem {
	return avo.Mem{Base: t.base(name), Index: index, Scale: wordBytes}
}

// wordTable returns constant words in memory.
func (t *x86) wordTable(name string, words []uint32) avo.Mem {
	table := t.StaticGlobal(name)
	t.DataAttributes(attr.RODATA | attr.NOPTR)
	for i, word := range words {
		t.AddDatum(wordBytes*i, avo.U32(word))
	}
	return table
}

func measurePanel(t *x86) {
	var numbers []uint32
	for lane := range uint32(panelWidth) {
		numbers = append(numbers, lane)
	}
	tags := keyTags{
		lanes: t.wordTable("panelLanes", numbers),
		mask:  t.wordTable("panelMask", slices.Repeat([]uint32{^uint32(panelWidth - 1)}, panelWidth)),
	}
	together := batch / t.registersPerRow() // points, whose sums fill eight registers
	done, batches := t.GP64(), t.length("list").(reg.Register)
	t.XORQ(done, done)
	t.SHRQ(avo.U8(3), batches)
	t.repeat(batches, 0, func() {
		for first := 0; first < batch; first += together {
			storeKeys(t, done, first, sumPanel(t, done, first, together), tags)
		}
		keys := t.GP64()
		t.IMUL3Q(avo.U32(panelWidth*wordBytes), done, keys)
		t.ADDQ(t.base("keys"), keys)
		ranked := rankKeys(t, avo.Mem{Base: keys}, batch)
		t.VMOVDQU(ranked.least, t.wordAt("least", done))
		t.VMOVDQU(ranked.second, t.wordAt("second", done))
		t.ADDQ(avo.U8(batch), done)
	})
}

// sumPanel returns half the squared distances from some listed points to the panel's centres.
func sumPanel(t *x86, done reg.Register, first, count int) [][]reg.VecVirtual {
	points := make([]reg.Register, count) // each just past its last word
	for i := range points {
		point := t.GP64()
		t.MOVLQSX(t.wordAt("list", done).Offset(wordBytes*(first+i)), point)
		t.INCQ(point)
		t.IMULQ(t.place("words"), point)
		t.LEAQ(t.wordAt("points", point), point)
		points[i] = point
	}
	word, panel := t.argument("words").(reg.Register), t.base("panel")
	t.NEGQ(word)
	sums := make([][]reg.VecVirtual, count)
	eachPair := func(combine func(i, part int, point, centers reg.VecVirtual)) {
		centers := make([]reg.VecVirtual, t.registersPerRow())
		for part := range centers {
			centers[part] = t.inRegister(avo.Mem{Base: panel, Disp: 32 * part})
		}
		for i, end := range points {
			point := t.fresh(nil)
			t.VPBROADCASTD(avo.Mem{Base: end, Index: word, Scale: wordBytes}, point)
			for part := range centers {
				combine(i, part, point, centers[part])
			}
		}
		t.ADDQ(avo.U8(panelWidth*wordBytes), panel)
		t.INCQ(word)
	}
	eachPair(func(i, _ int, point, centers reg.VecVirtual) {
		sum := t.fresh(nil)
		t.VPADDD(point, centers, sum)
		sums[i] = append(sums[i], sum)
	})
	t.loops++
	top := fmt.Sprint("loop", t.loops)
	t.Label(top)
	eachPair(func(i, part int, point, centers reg.VecVirtual) {
		if t.wide {
			t.VPDPWSSD(point, centers, sums[i][part])
			return
		}
		products := t.YMM()
		t.VPMADDWD(point, centers, products)
		t.VPADDD(products, sums[i][part], sums[i][part])
	})
	t.JNZ(avo.LabelRef(top))
	return sums
}

// keyTags put a centre's lane in the low bits of its sum.
type keyTags struct{ mask, lanes avo.Mem }

func storeKeys(t *x86, done reg.Register, first int, sums [][]reg.VecVirtual, tags keyTags) {
	keys := t.GP64()
	t.IMUL3Q(avo.U32(panelWidth*wordBytes), done, keys)
	t.ADDQ(t.base("keys"), keys)
	for i := range sums {
		for part, sum := range sums[i] {
			t.VANDPS(tags.mask, sum, sum)
			t.VORPS(tags.lanes.Offset(32*part), sum, sum)
			t.VMOVUPS(sum, avo.Mem{Base: keys, Disp: (first+i)*panelWidth*wordBytes + 32*part})
		}
	}
}

// A ranking holds, in each lane, the two least of some keys.
type ranking struct{ least, second reg.VecVirtual }

// rankKeys ranks the keys of count points. Lane i serves point i modulo count.
func rankKeys(t *x86, keys avo.Mem, count int) ranking {
	r := ranking{least: t.YMM(), second: t.YMM()}
	if count == 1 {
		t.VMOVDQU(keys, r.second)
		t.VPMINUD(keys.Offset(32), r.second, r.least)
		t.VPMAXUD(keys.Offset(32), r.second, r.second)
		return r
	}
	a := rankKeys(t, keys, count/2)
	b := rankKeys(t, keys.Offset(count/2*panelWidth*wordBytes), count/2)
	leastLow, leastHigh := interleave(t, a.least, b.least, count/2)
	secondLow, secondHigh := interleave(t, a.second, b.second, count/2)
	t.VPMINUD(leastLow, leastHigh, r.least)
	t.VPMAXUD(leastLow, leastHigh, r.second)
	t.VPMINUD(secondLow, r.second, r.second)
	t.VPMINUD(secondHigh, r.second, r.second)
	return r
}

// interleave takes runs of so many words from a and b in turn.
func interleave(t *x86, a, b reg.VecVirtual, run int) (low, high reg.VecVirtual) {
	low, high = t.YMM(), t.YMM()
	switch run {
	case 1:
		t.VPUNPCKLDQ(b, a, low)
		t.VPUNPCKHDQ(b, a, high)
	case 2:
		t.VPUNPCKLQDQ(b, a, low)
		t.VPUNPCKHQDQ(b, a, high)
	default:
		t.VPERM2I128(avo.U8(0x20), b, a, low)
		t.VPERM2I128(avo.U8(0x31), b, a, high)
	}
	return low, high
}

// age is bound by memory, so it uses AVX2 on both paths.
func age(t *x86) {
	lower, reach, due := t.base("lower"), t.base("reach"), t.base("due")
	splat := func(name string) reg.VecVirtual {
		v := t.YMM()
		t.VPBROADCASTQ(t.place(name), v)
		t.VPBROADCASTW(v.AsX(), v)
		return v
	}
	drift, share := splat("drift"), splat("share")
	t.repeat(t.length("due"), 0, func() {
		var within [2]reg.VecVirtual
		for half := range within {
			bounds, lesser := t.YMM(), t.YMM()
			t.VMOVDQU(avo.Mem{Base: lower, Disp: 32 * half}, bounds)
			t.VPSUBUSW(drift, bounds, bounds)
			t.VMOVDQU(bounds, avo.Mem{Base: lower, Disp: 32 * half})
			t.VPMULHUW(share, bounds, bounds)
			t.VPMINUW(avo.Mem{Base: reach, Disp: 32 * half}, bounds, lesser)
			t.VPCMPEQW(lesser, bounds, bounds)
			within[half] = bounds
		}
		const inOrder = 0b11_01_10_00 // undoes the packing, which works on halves of registers
		bits := t.GP32()
		t.VPACKSSWB(within[1], within[0], within[0])
		t.VPERMQ(avo.U8(inOrder), within[0], within[0])
		t.VPMOVMSKB(within[0], bits)
		t.MOVL(bits, avo.Mem{Base: due})
		t.ADDQ(avo.U8(2*block), lower)
		t.ADDQ(avo.U8(2*block), reach)
		t.ADDQ(avo.U8(wordBytes), due)
	})
}
