package main

// On four singles, or four 32-bit integers.
var (
	narrowToLowHalf  = encoding{syntax: "fcvtn vD.2s, vN.2d", word: 0x0e616800}
	narrowToHighHalf = encoding{syntax: "fcvtn2 vD.4s, vN.2d", word: 0x4e616800}
	addSingles       = encoding{syntax: "fadd vD.4s, vN.4s, vM.4s", word: 0x4e20d400}
	leastSingles     = encoding{syntax: "fmin vD.4s, vN.4s, vM.4s", word: 0x4ea0f400}
	atLeastSingles   = encoding{syntax: "fcmge vD.4s, vN.4s, vM.4s", word: 0x6e20e400}
	addSingleProduct = encoding{syntax: "fmla vD.4s, vN.4s, vM.4s", word: 0x4e20cc00}
	addSingleScaled  = encoding{syntax: "fmla vD.4s, vN.4s, vM.s[0]", word: 0x4f801000}
	addWords         = encoding{syntax: "add vD.4s, vN.4s, vM.4s", word: 0x4ea08400}
)

const (
	singlesPerRegister = 4
	singleParts        = block / singlesPerRegister // registers to a block
)

// part returns where the i-th register of a block of singles is.
func part(p operand, i int) location { return location{base: p.(array).base, offset: i * vectorBytes} }

// neonScreen gives the same scores and votes as screen does on x86.
func neonScreen(t *neon) {
	t.narrowBlock()
	best := t.scoreCenters()
	limits := t.screenLimits(best)
	t.castVotes(limits)
}

// narrowBlock moves the points to the origin, scales them, and rounds them to single precision.
func (t *neon) narrowBlock() {
	x, origin := cursor{base: t.argument("x")}, cursor{base: t.argument("origin")}
	narrow, scale := t.argument("narrow"), t.splatArgument("scale")
	t.repeat(t.argument("d"), 0, func() {
		offset := t.splat(origin)
		scaled := func(element int) *register {
			return t.shared(t.binary(mul, nil, t.binary(sub, nil, locate(x, element), offset), scale))
		}
		var singles [singleParts]*register
		for i := range singles {
			singles[i] = t.compute(narrowToLowHalf, scaled(i*singlesPerRegister))
			t.update(narrowToHighHalf, singles[i], scaled(i*singlesPerRegister+lanesPerRegister))
		}
		for i, r := range singles {
			t.storeVector(part(narrow, i), r)
		}
		t.advance(x.base, block)
		t.advance(origin.base, 1)
		t.advance(narrow, block)
	})
}

// scoreCenters fills scores, and returns each point's best. It takes four centres and half
// of the points at a time: sixteen sums keep four pipes busy, with a load to two products.
func (t *neon) scoreCenters() (best []operand) {
	const together, half = 4, singleParts / 2
	for range singleParts {
		best = append(best, t.move(nil, t.constant(0x7f800000_7f800000))) // +Inf
	}
	d, list, scores := t.argument("d").(*register), t.argument("list"), t.argument("scores")
	rounds := t.general("LSR $2, R%[2]d, R%[1]d", t.length("list").(*register))
	stride := t.general("ADD $1, R%[2]d, R%[1]d", d)
	t.repeat(rounds, 0, func() {
		var centers []operand
		for range together {
			centers = append(centers, t.pointer(t.argument("centers"), t.offsetOf(t.label(list), stride)))
			t.advance(list, 1)
		}
		for first := 0; first < singleParts; first += half {
			for j, sums := range t.scoreParts(centers, first, half, d) {
				for i, sum := range sums {
					t.storeVector(part(scores, j*singleParts+first+i), sum)
				}
				for i, sum := range sums {
					t.assign(best[first+i], t.compute(leastSingles, sum, t.shared(best[first+i])))
				}
			}
		}
		t.advance(scores, together*block)
	})
	return best
}

// scoreParts returns, for each centre, its scores in count registers of the block.
func (t *neon) scoreParts(centers []operand, first, count int, d operand) [][]*register {
	sums := make([][]*register, len(centers))
	for j, center := range centers {
		square := t.assign(nil, t.loadRepeated(part(center, 0), "S4"))
		for range count {
			sums[j] = append(sums[j], t.owned(square))
		}
	}
	narrow, column := t.argument("narrow"), t.general("MOVD $1, R%d")
	t.repeat(d, 0, func() {
		var values []*register
		for i := range count {
			values = append(values, t.loadVector(part(narrow, first+i)))
		}
		for j, center := range centers {
			load := instruction{format: "FMOVS (R%[2]d)(R%[3]d<<2), F%[1]d", reads: []*register{center.(array).base, column}}
			factor := t.result(vectorBank, load)
			for i, v := range values {
				t.update(addSingleScaled, sums[j][i], v, factor)
			}
		}
		t.advance(narrow, block)
		t.advance(array{base: column}, 1)
	})
	return sums
}

// screenLimits returns the score that a centre must meet at each point, and leaves it in narrow.
func (t *neon) screenLimits(best []operand) (limits []*register) {
	var nearest []*register // the best score plus |x|²
	for _, b := range best {
		nearest = append(nearest, t.owned(b))
	}
	narrow := t.argument("narrow")
	t.repeat(t.argument("d"), 0, func() {
		for i, sum := range nearest {
			values := t.loadVector(part(narrow, i))
			t.update(addSingleProduct, sum, values, values)
		}
		t.advance(narrow, block)
	})
	tolerance, slack := t.shared(t.splatArgument("tolerance")), t.shared(t.splatArgument("slack"))
	for i, b := range best {
		t.update(addSingleProduct, t.shared(b), slack, nearest[i])
		limits = append(limits, t.compute(addSingles, t.shared(b), tolerance))
	}
	narrow = t.argument("narrow")
	for i, limit := range limits {
		t.storeVector(part(narrow, i), limit)
	}
	return limits
}

func (t *neon) castVotes(limits []*register) {
	var votes []operand
	for range limits {
		votes = append(votes, t.move(nil, t.constant(0)))
	}
	list, scores, oneVote := t.argument("list"), t.argument("scores"), t.owned(t.constant(vote<<32|vote))
	t.repeat(t.argument("count"), 0, func() {
		ballot := t.compute(addWords, t.loadRepeated(part(list, 0), "S4"), oneVote)
		for i, limit := range limits {
			near := t.compute(atLeastSingles, limit, t.loadVector(part(scores, i)))
			cast := t.compute(neonOperations[andBits], near, ballot)
			t.assign(votes[i], t.compute(addWords, t.shared(votes[i]), cast))
		}
		t.advance(list, 1)
		t.advance(scores, block)
	})
	out := t.argument("votes")
	for i, v := range votes {
		t.storeVector(part(out, i), t.shared(v))
	}
}
