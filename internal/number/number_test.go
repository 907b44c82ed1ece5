package number_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/internal/number"
)

func TestTexts(t *testing.T) {
	negativeZero := math.Copysign(0, -1)
	percent := number.Format{Digits: 3, Percent: true}
	for _, c := range [][2]string{
		{number.Digits(78.851441426146, 6), "78.8514"},
		{number.Digits(999.96, 4), "1,000"},
		{number.Digits(-123456.7, 4), "-123,457"},
		{number.Digits(8.917615616867e12, 5), "8.9176e12"},
		{number.Digits(negativeZero, 3), "0"},
		{number.Digits(math.NaN(), 3), number.Missing},
		{number.Digits(math.Inf(1), 3), "∞"},
		{number.Column(4, 9e12, 1.2e13).Text(9e12), "0.900e13"},
		{number.Column(3, 100, 0.002).Text(0.002), "0.0020"},
		{percent.Text(0.28), "28.0%"},
		{percent.Text(2e-9), "2.00e-7%"},
		{number.Fixed(-0.0001, 2), "0.00"},
		{number.Exact(0.25), "0.25"},
		{number.Exact(2e-7), "2e-7"},
		{number.Count(-123456), "-123,456"},
		{number.Share(0.999), "99.9%"},
		{number.Share(0.001), "0.1%"},
		{number.Share(1), "100%"},
		{number.P(0, 0.05), "< 1e-300"},
		{number.P(1.7347e-18, 0.05), "1.7e-18"},
		{number.P(0.0498, 0.05), "0.0498"},
		{number.P(0.0501, 0.05), "0.0501"},
		{number.Seconds(0.0123), "12.3 ms"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTextKeepsItsDigits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, digits := rapid.Float64Range(-1e300, 1e300).Draw(t, "v"), rapid.IntRange(1, 12).Draw(t, "digits")
		if math.Abs(v) < 1e-300 {
			v = 0
		}
		text := number.Digits(v, digits)
		back, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
		if err != nil || math.Abs(back-v) > 0.51*math.Pow10(1-digits)*math.Abs(v) {
			t.Fatalf("%v to %d digits is %q", v, digits, text)
		}
	})
}

func TestApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.Float64Range(1e-20, 1e20).Draw(t, "a")
		b := a * (1 + rapid.Float64Range(1e-9, 1).Draw(t, "gap"))
		if f := number.Column(3, a, b).Apart(a, b); f.Text(a) == f.Text(b) {
			t.Fatalf("%v and %v both print as %s", a, b, f.Text(a))
		}
	})
}

func ExampleFormat_Apart() {
	a, b := 78.851441, 78.855666
	f := number.Column(3, a, b).Apart(a, b)
	fmt.Println(f.Text(a), f.Text(b))
	// Output: 78.85 78.86
}

func TestTextsReadBackAsTheirValues(t *testing.T) {
	for exponent := -300; exponent <= 300; exponent++ {
		for _, mantissa := range []string{"1", "2", "-5", "9.99", "1.234"} {
			v, _ := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(exponent), 64)
			for _, text := range []string{number.Exact(v), number.Scientific(v), number.Digits(v, 4)} {
				got, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
				if err != nil || got != v {
					t.Errorf("%v is written as %s", v, text)
				}
			}
		}
	}
}
