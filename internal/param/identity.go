package param

import (
	"fmt"
	"slices"
	"strings"
)

// An Identity tells a method with its parameters set from every other. The
// methods of each task embed it.
type Identity struct {
	label, key string
	params     []Param
}

// Identify returns the identity of a method, given its parameters as they are
// set and as they are by default.
func Identify(name string, revision int, params, defaults []Param) Identity {
	return Identity{
		label:  Label(name, params, defaults),
		key:    Key(name, revision, params),
		params: params,
	}
}

// Parameters returns every parameter with its value.
func (id Identity) Parameters() []Param { return slices.Clone(id.params) }

// Label is the name with the options that differ from the defaults. Parse reads it back.
func (id Identity) Label() string { return id.label }

// Key is the name with the revision and every parameter. Methods with equal
// keys give equal results.
func (id Identity) Key() string { return id.key }

// Find returns the one of the known things that has a name, in any letter case.
// Its errors call such a thing a noun, such as "algorithm".
func Find[T any](noun, name string, known []T, nameOf func(T) string) (T, error) {
	var none T
	var names []string
	var matches []T
	for _, candidate := range known {
		names = append(names, nameOf(candidate))
		if strings.EqualFold(nameOf(candidate), name) {
			matches = append(matches, candidate)
		}
	}
	switch len(matches) {
	case 0:
		return none, fmt.Errorf("unknown %s %q: %s", noun, name, Remedy(name, names))
	case 1:
		return matches[0], nil
	}
	return none, fmt.Errorf("two %ss are named %q; give yours another name", noun, name)
}
