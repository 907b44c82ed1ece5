package param

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Param describes a struct field of type int, float64, bool or string that
// is tagged like
//
//	Swarm int `param:"swarm" min:"1" max:"100" help:"number of particles"`
//
// A string field may list its choices:"a,b", and tune:"4..200,log" gives the
// [Domain] that tuning searches. Fields of embedded structs count.
type Param struct {
	Name     string
	Kind     Kind
	Value    string // in a canonical spelling, so that 1.50 and 1.5 are one setting
	Min, Max string // inclusive, and empty where there is no limit
	Choices  []string
	Tune     string // empty for a parameter that is not tuned unless asked
	Help     string
}

// A Kind is the type of a parameter's values.
type Kind string

// The kinds of parameter. A field of any other type has the empty Kind.
const (
	Whole Kind = "whole"
	Real  Kind = "real"
	Bool  Kind = "bool"
	Text  Kind = "text"
)

// Range words the values that the parameter takes, or is empty if it takes any.
func (p Param) Range() string {
	switch {
	case len(p.Choices) > 0:
		return strings.Join(p.Choices, " or ")
	case p.Min != "" && p.Max != "":
		return p.Min + " to " + p.Max
	case p.Min != "":
		return "at least " + p.Min
	case p.Max != "":
		return "at most " + p.Max
	}
	return ""
}

// List returns the parameters of a struct, or of a pointer to one, in order.
func List(v any) []Param {
	var params []Param
	for _, f := range fields(reflect.ValueOf(v)) {
		params = append(params, f.Param)
	}
	return params
}

// Apply returns a copy of proto with the options set and every parameter
// checked. Proto is a struct, a pointer to one, or an interface holding either.
func Apply[T any](proto T, options []Option) (T, error) {
	original := reflect.ValueOf(proto)
	clone := reflect.New(reflect.Indirect(original).Type())
	clone.Elem().Set(reflect.Indirect(original))
	all := fields(clone)
	if len(all)+len(options) == 0 {
		return proto, nil
	}
	for i, o := range options {
		if slices.ContainsFunc(options[:i], func(earlier Option) bool { return earlier.Key == o.Key }) {
			return proto, fmt.Errorf("%s is given twice; keep one", o.Key)
		}
		f, err := find(all, o.Key)
		if err != nil {
			return proto, err
		}
		err = f.set(o.Value)
		if err != nil {
			return proto, fmt.Errorf("%s=%s: %w", o.Key, o.Value, err)
		}
	}
	for _, f := range fields(clone) {
		if !f.inRange() {
			return proto, fmt.Errorf("%s=%s: must be %s", f.Name, f.Value, f.Range())
		}
	}
	if original.Kind() != reflect.Pointer {
		clone = clone.Elem()
	}
	result, _ := reflect.TypeAssert[T](clone) // it has proto's own type
	return result, nil
}

type field struct {
	Param
	value reflect.Value
}

func fields(v reflect.Value) []field {
	v = reflect.Indirect(v)
	if v.Kind() != reflect.Struct {
		return nil
	}
	var all []field
	for _, sf := range reflect.VisibleFields(v.Type()) {
		name := sf.Tag.Get("param")
		value, err := v.FieldByIndexErr(sf.Index)
		if name == "" || err != nil || !sf.IsExported() {
			continue
		}
		p := Param{
			Name:  strings.ToLower(name),
			Kind:  kindOf(value),
			Value: fmt.Sprint(value),
			Min:   sf.Tag.Get("min"),
			Max:   sf.Tag.Get("max"),
			Tune:  sf.Tag.Get("tune"),
			Help:  sf.Tag.Get("help"),
		}
		p.Choices = strings.FieldsFunc(sf.Tag.Get("choices"), func(r rune) bool { return r == ',' })
		all = append(all, field{Param: p, value: value})
	}
	return all
}

func kindOf(v reflect.Value) Kind {
	switch {
	case v.CanInt():
		return Whole
	case v.CanFloat():
		return Real
	case v.Kind() == reflect.Bool:
		return Bool
	case v.Kind() == reflect.String:
		return Text
	}
	return ""
}

func find(all []field, key string) (field, error) {
	var names []string
	for _, f := range all {
		if strings.EqualFold(f.Name, key) {
			return f, nil
		}
		names = append(names, f.Name)
	}
	if len(names) == 0 {
		return field{}, fmt.Errorf("unknown parameter %q: it has none of its own", key)
	}
	return field{}, fmt.Errorf("unknown parameter %q: %s", key, Remedy(key, names))
}

func (f field) set(text string) error {
	value, err := f.parse(text)
	if err != nil {
		return err
	}
	f.value.Set(reflect.ValueOf(value).Convert(f.value.Type()))
	return nil
}

// largestWhole is the limit up to which a float64 holds every whole number.
const largestWhole = 1 << 53

// parse reads a value of the parameter's kind.
func (p Param) parse(text string) (any, error) {
	number, err := strconv.ParseFloat(text, 64)
	isNumber := err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	switch p.Kind {
	case Whole:
		if !isNumber || number != math.Trunc(number) || math.Abs(number) > largestWhole {
			return nil, errors.New("must be a whole number")
		}
		return int64(number), nil
	case Real:
		if !isNumber {
			return nil, errors.New("must be a number, such as 1.5")
		}
		return number + 0, nil // -0 is the setting 0
	case Bool:
		on, err := strconv.ParseBool(strings.ToLower(text))
		if err != nil {
			return nil, errors.New("must be true or false")
		}
		return on, nil
	case Text:
		for _, choice := range p.Choices {
			if strings.EqualFold(choice, text) {
				return choice, nil
			}
		}
		return text, nil
	}
	return nil, errors.New("a parameter must be an int, float64, bool or string")
}

func (p Param) inRange() bool {
	if len(p.Choices) > 0 {
		return slices.Contains(p.Choices, p.Value)
	}
	number, err := strconv.ParseFloat(p.Value, 64)
	if err != nil {
		return true
	}
	low, noLow := strconv.ParseFloat(p.Min, 64)
	high, noHigh := strconv.ParseFloat(p.Max, 64)
	return (noLow != nil || number >= low) && (noHigh != nil || number <= high)
}
