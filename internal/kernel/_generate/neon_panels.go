package main

// On four words, eight halves of words, or sixteen bytes.
var (
	multiplyLow         = encoding{syntax: "smull vD.4s, vN.4h, vM.4h", word: 0x0e60c000}
	multiplyHigh        = encoding{syntax: "smull2 vD.4s, vN.8h, vM.8h", word: 0x4e60c000}
	addProductLow       = encoding{syntax: "smlal vD.4s, vN.4h, vM.4h", word: 0x0e608000}
	addProductHigh      = encoding{syntax: "smlal2 vD.4s, vN.8h, vM.8h", word: 0x4e608000}
	addPairs            = encoding{syntax: "addp vD.4s, vN.4s, vM.4s", word: 0x4ea0bc00}
	leastOfPairs        = encoding{syntax: "uminp vD.4s, vN.4s, vM.4s", word: 0x6ea0ac00}
	greatestOfPairs     = encoding{syntax: "umaxp vD.4s, vN.4s, vM.4s", word: 0x6ea0a400}
	leastWords          = encoding{syntax: "umin vD.4s, vN.4s, vM.4s", word: 0x6ea06c00}
	subtractToZero      = encoding{syntax: "uqsub vD.8h, vN.8h, vM.8h", word: 0x6e602c00}
	multiplyNaturalLow  = encoding{syntax: "umull vD.4s, vN.4h, vM.4h", word: 0x2e60c000}
	multiplyNaturalHigh = encoding{syntax: "umull2 vD.4s, vN.8h, vM.8h", word: 0x6e60c000}
	upperHalves         = encoding{syntax: "uzp2 vD.8h, vN.8h, vM.8h", word: 0x4e405800}
	atLeastHalves       = encoding{syntax: "cmhs vD.8h, vN.8h, vM.8h", word: 0x6e603c00}
	lowerBytes          = encoding{syntax: "uzp1 vD.16b, vN.16b, vM.16b", word: 0x4e001800}
	addBytePairs        = encoding{syntax: "addp vD.16b, vN.16b, vM.16b", word: 0x4e20bc00}
)

const (
	wordsPerRegister = vectorBytes / wordBytes
	panelParts       = panelWidth / wordsPerRegister // registers to a row of a panel
)

// neonMeasurePanel ranks four points at a time, since their results fill a register.
func neonMeasurePanel(t *neon) {
	list, keys := t.argument("list"), t.argument("keys")
	least, second := t.argument("least"), t.argument("second")
	rankTwoPoints := func() keyRanking {
		var rankings []keyRanking
		for _, sums := range t.sumPanel(list) {
			t.storeKeys(keys, sums)
			t.advance(keys, panelWidth)
			rankings = append(rankings, t.rankPairs(t.rankKeys(sums[0], sums[1]), t.rankKeys(sums[2], sums[3])))
		}
		return t.rankPairs(rankings[0], rankings[1])
	}
	t.repeat(t.general("LSR $2, R%[2]d, R%[1]d", t.length("list").(*register)), 0, func() {
		ranked := t.rankPairs(rankTwoPoints(), rankTwoPoints())
		t.storeVector(part(least, 0), ranked.least)
		t.storeVector(part(second, 0), ranked.second)
		t.advance(least, wordsPerRegister)
		t.advance(second, wordsPerRegister)
	})
}

// sumPanel returns half the squared distances from the next two listed points to the panel's
// centres. Until the end each half of a word has a sum of its own, which makes sixteen chains.
func (t *neon) sumPanel(list operand) (sums [2][panelParts]*register) {
	words, panel := t.argument("words"), t.argument("panel")
	var points [len(sums)]operand
	var squares [len(sums)]*register
	for i := range points {
		points[i] = t.pointer(t.argument("points"), t.offsetOf(t.label(list), words))
		t.advance(list, 1)
		squares[i] = t.loadRepeated(part(points[i], 0), "S4")
		t.advance(points[i], 1)
	}
	var low, high [len(sums)][panelParts]*register
	nextWord := func() {
		t.advance(panel, panelWidth)
		var centers [panelParts]*register
		for j := range centers {
			centers[j] = t.loadVector(part(panel, j))
		}
		for i, point := range points {
			word := t.loadRepeated(part(point, 0), "S4")
			t.advance(point, 1)
			for j, center := range centers {
				if low[i][j] == nil {
					low[i][j], high[i][j] = t.compute(multiplyLow, center, word), t.compute(multiplyHigh, center, word)
					continue
				}
				t.update(addProductLow, low[i][j], center, word)
				t.update(addProductHigh, high[i][j], center, word)
			}
		}
	}
	nextWord()
	t.repeat(words, 2, nextWord)

	panel = t.argument("panel")
	for j := range panelParts {
		centerSquares := t.loadVector(part(panel, j))
		for i := range sums {
			products := t.compute(addPairs, low[i][j], high[i][j])
			sums[i][j] = t.compute(addWords, products, t.compute(addWords, squares[i], centerSquares))
		}
	}
	return sums
}

// storeKeys turns a point's sums into keys, by putting each centre's lane in the low bits.
func (t *neon) storeKeys(keys operand, sums [panelParts]*register) {
	pack := func(lower, upper int) uint64 { return uint64(upper)<<32 | uint64(lower) }
	lowBits := t.constant(pack(panelWidth-1, panelWidth-1))
	for j, sum := range sums {
		lane := j * wordsPerRegister
		t.update(insertWhereSet, sum, t.shared(literal{pack(lane, lane+1), pack(lane+2, lane+3)}), t.shared(lowBits))
	}
	for j, key := range sums {
		t.storeVector(part(keys, j), key)
	}
}

// A keyRanking holds, in each lane, the two least of some keys.
type keyRanking struct{ least, second *register }

// rankKeys ranks each pair of neighbouring keys, first of a and then of b.
func (t *neon) rankKeys(a, b *register) keyRanking {
	return keyRanking{least: t.compute(leastOfPairs, a, b), second: t.compute(greatestOfPairs, a, b)}
}

// rankPairs merges each pair of neighbouring lanes, first of a and then of b.
func (t *neon) rankPairs(a, b keyRanking) keyRanking {
	r := t.rankKeys(a.least, b.least)
	r.second = t.compute(leastWords, r.second, t.compute(leastOfPairs, a.second, b.second))
	return r
}

func neonAge(t *neon) {
	const (
		boundBytes = 2
		parts      = block * boundBytes / vectorBytes
	)
	lower, reach, due := t.argument("lower"), t.argument("reach"), t.argument("due")
	splat := func(name string) *register {
		scalar := t.argument(name).(*register)
		return t.result(vectorBank, instruction{format: "VDUP R%[2]d, V%[1]d.H8", reads: []*register{scalar}})
	}
	drift, share := splat("drift"), splat("share")
	bitOfByte := t.owned(t.constant(0x80_40_20_10_08_04_02_01))
	t.repeat(t.length("due"), 0, func() {
		var bounds, within [parts]*register
		for i := range parts {
			bounds[i] = t.compute(subtractToZero, t.loadVector(part(lower, i)), drift)
		}
		for i, bound := range bounds {
			t.storeVector(part(lower, i), bound)
		}
		for i, bound := range bounds {
			low, high := t.compute(multiplyNaturalLow, bound, share), t.compute(multiplyNaturalHigh, bound, share)
			within[i] = t.compute(atLeastHalves, t.loadVector(part(reach, i)), t.compute(upperHalves, low, high))
		}
		// Each point gets a byte that holds its bit, and three sums of pairs join eight of those.
		first := t.compute(neonOperations[andBits], t.compute(lowerBytes, within[0], within[1]), bitOfByte)
		last := t.compute(neonOperations[andBits], t.compute(lowerBytes, within[2], within[3]), bitOfByte)
		bits := t.compute(addBytePairs, first, last)
		bits = t.compute(addBytePairs, bits, bits)
		t.storeWord(due, t.compute(addBytePairs, bits, bits))
		t.advance(lower, block)
		t.advance(reach, block)
		t.advance(due, 1)
	})
}
