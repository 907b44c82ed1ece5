package main

import (
	avo "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Screen only filters, and never decides a close call. So it alone needs no
// twin in Go, and may work in single precision, where a register holds twice as much.
var screenKernel = kernel{
	name: "Screen",
	signature: "(x []float64, d int, origin []float64, scale float64, centers []float32, list []int32, " +
		"count int, tolerance float32, slack float32, narrow []float32, scores []float32, " +
		"votes *[32]uint32)",
	doc: `scores the first count listed centres by |c|² − 2x·c, where x is a point less
the origin, times scale. A centre is |c|² and then −2c, and the list is padded
to a multiple of four. Each centre that comes within tolerance, plus slack
times the squared distance, of a point's best score adds Vote plus its label
to the point's votes. The scores are left in scores, and the limit that they
met in narrow[:32]. On the Go path it does nothing.`,
	describe: func(m machine) {
		switch t := m.target.(type) {
		case *x86:
			screen(t)
		case *neon:
			neonScreen(t)
		}
	},
}

const vote = 1 << 16

func screen(t *x86) {
	width := 2 * t.width()
	parts, together := block/width, 4 // registers to a block, and centres that share its loads
	if t.cramped() {
		together = 2
	}
	at := func(p operand, i int) avo.Mem { return avo.Mem{Base: p.(address).register, Disp: 4 * i * width} }
	splat := func(from avo.Op) reg.VecVirtual { v := t.fresh(nil); t.VBROADCASTSS(from, v); return v }
	d := t.argument("d")

	x, origin := cursor{base: t.argument("x")}, cursor{base: t.argument("origin")}
	narrow, scale := t.argument("narrow"), t.splatArgument("scale")
	t.repeat(d, 0, func() {
		offset := t.splat(origin)
		for i := range 2 * parts {
			wide, half := t.binary(mul, nil, t.binary(sub, nil, t.at(x, i), offset), scale).(avo.Op), t.half()
			if t.wide {
				t.VCVTPD2PS(wide, half)
			} else {
				t.VCVTPD2PSY(wide, half)
			}
			t.VMOVUPS(half, at(narrow, 0).Offset(4*i*t.width()))
		}
		t.advance(x.base, block)
		t.advance(origin.base, 1)
		t.advance(narrow, block)
	})

	best := make([]reg.VecVirtual, parts)
	for i := range best {
		best[i] = t.inRegister(t.constant(0x7f800000_7f800000)) // +Inf
	}
	list, scores := t.argument("list"), t.argument("scores")
	rounds, stride := t.length("list").(reg.Register), t.GP64()
	t.SHRQ(avo.U8(together/2), rounds)
	t.LEAQ(avo.Mem{Base: d.(reg.Register), Disp: 1}, stride)
	t.repeat(rounds, 0, func() {
		centers, sums := make([]operand, together), make([][]reg.VecVirtual, together)
		for j := range centers {
			centers[j] = t.pointer(t.argument("centers"), t.offsetOf(t.label(list), stride))
			t.advance(list, 1)
			for range parts {
				sums[j] = append(sums[j], splat(at(centers[j], 0)))
			}
		}
		narrow := t.argument("narrow")
		t.repeat(d, 0, func() {
			factors := make([]reg.VecVirtual, together)
			for j, center := range centers {
				t.advance(center, 1)
				factors[j] = splat(at(center, 0))
			}
			for i := range parts {
				values := t.inRegister(at(narrow, i))
				for j, factor := range factors {
					t.VFMADD231PS(values, factor, sums[j][i])
				}
			}
			t.advance(narrow, block)
		})
		for j := range sums {
			for i, sum := range sums[j] {
				t.VMOVUPS(sum, at(scores, i))
				t.VMINPS(sum, best[i], best[i])
			}
			t.advance(scores, block)
		}
	})

	nearest := make([]reg.VecVirtual, parts) // the best score plus |x|²
	for i := range nearest {
		nearest[i] = t.inRegister(t.move(nil, best[i]))
	}
	narrow = t.argument("narrow")
	t.repeat(d, 0, func() {
		for i, sum := range nearest {
			values := t.inRegister(at(narrow, i))
			t.VFMADD231PS(values, values, sum)
		}
		t.advance(narrow, block)
	})

	tolerance, slack, votes := splat(t.place("tolerance")), splat(t.place("slack")), make([]reg.VecVirtual, parts)
	list, scores, narrow = t.argument("list"), t.argument("scores"), t.argument("narrow")
	for i, limit := range best {
		t.VFMADD231PS(slack, nearest[i], limit)
		t.VADDPS(tolerance, limit, limit)
		t.VMOVUPS(limit, at(narrow, i))
		votes[i] = t.inRegister(t.constant(0))
	}
	t.repeat(t.argument("count"), 0, func() {
		ballot := splat(at(list, 0))
		t.VPADDD(t.constant(vote<<32|vote).(avo.Op), ballot, ballot)
		for i, limit := range best {
			const greaterOrEqual = 13
			if t.wide {
				near := t.K()
				t.VCMPPS(avo.U8(greaterOrEqual), at(scores, i), limit, near)
				t.VPADDD(ballot, votes[i], near, votes[i])
			} else {
				near := t.YMM()
				t.VCMPPS(avo.U8(greaterOrEqual), at(scores, i), limit, near)
				t.VPAND(ballot, near, near)
				t.VPADDD(near, votes[i], votes[i])
			}
		}
		t.advance(list, 1)
		t.advance(scores, block)
	})
	out := t.argument("votes")
	for i, v := range votes {
		t.VMOVUPS(v, at(out, i))
	}
}
