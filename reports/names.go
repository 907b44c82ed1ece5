package reports

import (
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// mostSuggested is the longest list of names in a message.
const mostSuggested = 40

// A catalogue finds methods or instances by the names that a user may type.
type catalogue []entry

type entry struct {
	label string
	// printed is the name for print, and bare the name without options.
	printed, bare string
	// spelled, if set, reports whether a name is another spelling of the label.
	spelled func(name string) bool
}

func methodCatalogue(plan *model.Manifest) catalogue {
	return present.Map(plan.Methods, func(m *model.Method) entry {
		spelled := func(name string) bool {
			return strings.Contains(name, "=") && plan.FindMethod(name) == m
		}
		return entry{label: m.Label, bare: m.Name, spelled: spelled}
	})
}

func instanceCatalogue(plan *model.Manifest) catalogue {
	return present.Map(plan.Instances, func(in *model.Instance) entry {
		spelled := func(name string) bool { return name == in.Spec }
		return entry{label: in.Label, bare: in.Dataset, spelled: spelled}
	})
}

func labelCatalogue(labels []string) catalogue {
	return present.Map(labels, func(label string) entry { return entry{label: label} })
}

// printedAs returns a catalogue that also knows the names for print.
func (c catalogue) printedAs(rename map[string]string) catalogue {
	return present.Map(c, func(e entry) entry {
		e.printed = rename[e.label]
		return e
	})
}

// find returns the labels that a name stands for, under the first rule that finds any.
func (c catalogue) find(kind, name string) ([]string, error) {
	name = strings.TrimSpace(name)
	rules := []func(entry) bool{
		func(e entry) bool { return e.label == name },
		func(e entry) bool { return e.printed == name },
		func(e entry) bool { return strings.EqualFold(e.label, name) || strings.EqualFold(e.printed, name) },
		func(e entry) bool { return e.spelled != nil && e.spelled(name) },
		func(e entry) bool { return strings.EqualFold(e.bare, name) },
	}
	for _, rule := range rules {
		found := catalogue(filter.Keep(c, rule))
		if name != "" && len(found) > 0 {
			return found.labels(), nil
		}
	}
	known := c[:min(len(c), mostSuggested)].labels()
	return nil, optionErrorf("the %s %q is not among those reported; %s", kind, name, param.Remedy(name, known))
}

// one is like find, for a name that must stand for a single label.
func (c catalogue) one(kind, name string) (string, error) {
	labels, err := c.find(kind, name)
	if err != nil {
		return "", err
	}
	if len(labels) > 1 {
		return "", optionErrorf("the %s %q could be %s; name one", kind, name, present.Join(labels))
	}
	return labels[0], nil
}

// all returns the labels that the names stand for, in the order of the names.
func (c catalogue) all(kind string, names []string) ([]string, error) {
	var labels []string
	for _, name := range names {
		found, err := c.find(kind, name)
		if err != nil {
			return nil, err
		}
		labels = append(labels, found...)
	}
	return distinct.Of(labels), nil
}

// only returns the part of the catalogue that the names select, or all of it
// if there are none.
func (c catalogue) only(kind string, names []string) (catalogue, error) {
	if len(names) == 0 {
		return c, nil
	}
	labels, err := c.all(kind, names)
	return filter.Keep(c, func(e entry) bool { return slices.Contains(labels, e.label) }), err
}

func (c catalogue) labels() []string { return distinct.By(c, func(e entry) string { return e.label }) }
