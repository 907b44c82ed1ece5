package claims

// A publishedSet is a row of tables 1.2 to 1.4 of Chavarría and Fallas (2019).
type publishedSet struct {
	name string
	rows int
	// reference is the lowest W that the authors found.
	reference float64
	cells     []publishedCell
}

// A publishedCell sums up 500 runs. The table below gives its fields in this order.
type publishedCell struct{ swarm, percent, seconds float64 }

func psoKMTable() []publishedSet {
	return []publishedSet{
		{name: "iris", rows: 150, reference: 0.5214, cells: []publishedCell{
			{5, 100, 0.0044},
		}},
		{name: "wine-red", rows: 1599, reference: 247.2075, cells: []publishedCell{
			{5, 80, 0.14}, {10, 96, 0.285}, {20, 99, 0.531}, {30, 100, 0.799},
		}},
		{name: "wine-white", rows: 4898, reference: 560.4186, cells: []publishedCell{
			{5, 100, 0.542},
		}},
		{name: "glass", rows: 214, reference: 1.5704, cells: []publishedCell{
			{5, 9, 0.014}, {10, 16, 0.03}, {20, 28, 0.058}, {30, 40, 0.083}, {50, 57, 0.141},
			{100, 83, 0.286}, {150, 94, 0.358}, {200, 97, 0.465}, {250, 99, 0.545}, {300, 100, 0.65},
		}},
		{name: "a1", rows: 3000, reference: 4048752.5074, cells: []publishedCell{
			{5, 2, 1.339}, {10, 6, 2.8}, {20, 10, 5.492}, {30, 16, 7.442}, {50, 25, 11.7633},
			{100, 40, 23.13}, {150, 50, 33.538}, {200, 57, 44.2}, {250, 64, 49.92}, {300, 66, 58.27},
		}},
		{name: "a2", rows: 5250, reference: 3864140.3127, cells: []publishedCell{
			{5, 5, 5.909}, {10, 14, 13.41}, {20, 28, 25.918}, {30, 35, 34.424}, {50, 38, 55},
			{100, 52, 109.285}, {150, 58, 156.4}, {200, 61, 204.347}, {250, 63, 230.147}, {300, 64, 291.89},
		}},
		{name: "s1", rows: 5000, reference: 1783523123.3735, cells: []publishedCell{
			{5, 78, 1.178}, {10, 91, 2.305}, {20, 97, 4.3}, {30, 98.8, 6.161}, {50, 100, 9.232},
		}},
		{name: "s2", rows: 5000, reference: 2655821898.1459, cells: []publishedCell{
			{5, 94, 1.189}, {10, 99, 2.315}, {20, 100, 4.333},
		}},
		{name: "s3", rows: 5000, reference: 3377914369.8714, cells: []publishedCell{
			{5, 37, 1.786}, {10, 51, 3.718}, {20, 73, 6.986}, {30, 80, 10.201}, {50, 93, 16.242},
			{100, 99, 29.634}, {150, 100, 42.768},
		}},
		{name: "s4", rows: 5000, reference: 3140628447.2520, cells: []publishedCell{
			{5, 10, 2.51}, {10, 11, 5.177}, {20, 10, 10.418}, {30, 9.6, 14.924}, {50, 12, 12.519},
			{100, 20, 48.66}, {150, 26, 36.08}, {200, 35, 97.4}, {250, 38, 119.456}, {300, 46, 141.16},
		}},
	}
}

// percentWith returns the published attraction with so many particles.
func (s publishedSet) percentWith(swarm float64) (percent float64, listed bool) {
	for _, c := range s.cells {
		if c.swarm == swarm {
			return c.percent, true
		}
	}
	return 0, false
}
