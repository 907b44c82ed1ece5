package param

import "fmt"

// Label returns a name with the parameters that differ from their defaults.
func Label(name string, params, defaults []Param) string {
	var changed []Option
	for i, p := range params {
		if p.Value != defaults[i].Value {
			changed = append(changed, Option{Key: p.Name, Value: p.Value})
		}
	}
	return Join(name, changed)
}

// Key returns a name with its revision and every parameter.
func Key(name string, revision int, params []Param) string {
	options := make([]Option, len(params))
	for i, p := range params {
		options[i] = Option{Key: p.Name, Value: p.Value}
	}
	return Join(fmt.Sprintf("%s@%d", name, revision), options)
}
