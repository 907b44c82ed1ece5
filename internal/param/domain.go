package param

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The words of a domain, as in "4..200,log".
const (
	rangeSign  = ".."
	logSuffix  = ",log"
	allChoices = "choices"
)

// A Domain is the values among which tuning looks for a parameter's best:
// either its Choices, or the numbers from Low to High.
type Domain struct {
	Choices   []string
	Low, High float64
	// Whole allows only whole numbers. Log spreads the search evenly over
	// ratios, not differences.
	Whole, Log bool
}

// IsDomain reports whether text gives several values, as opposed to one.
func IsDomain(text string) bool {
	return text == allChoices || strings.Contains(text, rangeSign) || strings.Contains(text, ",")
}

// Domain reads "0.1..0.9", "4..200,log", a list such as "global,personal", or
// "choices" for all that the parameter has. Every value must be one that it takes.
func (p Param) Domain(text string) (Domain, error) {
	var domain Domain
	var err error
	switch {
	case text == allChoices:
		domain, err = p.ownChoices()
	case strings.Contains(text, rangeSign):
		domain, err = p.numbers(text)
	default:
		domain, err = p.listed(text)
	}
	if err != nil {
		return Domain{}, fmt.Errorf("%s=%s: %w", p.Name, text, err)
	}
	return domain, nil
}

// Limits returns the text of the widest domain, or "" if the values are endless.
func (p Param) Limits() string {
	switch {
	case len(p.Choices) > 0 || p.Kind == Bool:
		return allChoices
	case p.Min != "" && p.Max != "":
		return p.Min + rangeSign + p.Max
	}
	return ""
}

// String writes the domain as [Param.Domain] reads it.
func (d Domain) String() string {
	if d.Choices != nil {
		return strings.Join(d.Choices, ",")
	}
	text := fmt.Sprint(d.Low) + rangeSign + fmt.Sprint(d.High)
	if d.Log {
		text += logSuffix
	}
	return text
}

func (p Param) ownChoices() (Domain, error) {
	if p.Kind == Bool {
		return Domain{Choices: []string{"false", "true"}}, nil
	}
	if len(p.Choices) == 0 {
		return Domain{}, errors.New("it declares no choices; give a range such as 1..10, or a list")
	}
	return Domain{Choices: p.Choices}, nil
}

func (p Param) listed(text string) (Domain, error) {
	var domain Domain
	for item := range strings.SplitSeq(text, ",") {
		value, err := p.canonical(strings.TrimSpace(item))
		if err != nil {
			return Domain{}, err
		}
		if !slices.Contains(domain.Choices, value) {
			domain.Choices = append(domain.Choices, value)
		}
	}
	if len(domain.Choices) < 2 {
		return Domain{}, errors.New("give a range such as 1..10, or a list of different values")
	}
	return domain, nil
}

func (p Param) numbers(text string) (Domain, error) {
	if p.Kind != Whole && p.Kind != Real {
		return Domain{}, errors.New("it is not a number, so list its values with commas")
	}
	text, isLog := strings.CutSuffix(strings.ToLower(strings.ReplaceAll(text, " ", "")), logSuffix)
	lowText, highText, _ := strings.Cut(text, rangeSign)
	low, err := p.number(lowText)
	if err != nil {
		return Domain{}, err
	}
	high, err := p.number(highText)
	if err != nil {
		return Domain{}, err
	}
	switch {
	case low >= high:
		return Domain{}, errors.New("a range goes from a lower number to a higher one")
	case math.IsInf(high-low, 0):
		return Domain{}, errors.New("the range is too wide to search")
	case isLog && low <= 0:
		return Domain{}, errors.New("a logarithmic range must lie above 0")
	}
	return Domain{Low: low, High: high, Whole: p.Kind == Whole, Log: isLog}, nil
}

func (p Param) number(text string) (float64, error) {
	value, err := p.canonical(text)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(value, 64)
}

// canonical checks a value, and returns it as [Param.Value] would spell it.
func (p Param) canonical(text string) (string, error) {
	value, err := p.parse(text)
	if err != nil {
		return "", err
	}
	p.Value = fmt.Sprint(value)
	if !p.inRange() {
		return "", fmt.Errorf("must be %s", p.Range())
	}
	return p.Value, nil
}
