package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/param"
)

// setPrint gives the plan a study's wishes for print, with each method and
// instance named by its label. A name that the plan lacks is passed over with a
// notice, since flags may have taken it out of the study.
func (p *Plan) setPrint(wishes model.Print) error {
	p.Print = wishes
	p.Print.Rename, p.Print.Order = nil, nil
	for _, name := range wishes.Order {
		if label, ok := p.labelOf(name, "order"); ok {
			p.Print.Order = append(p.Print.Order, label)
		}
	}
	return p.Rename(wishes.Rename)
}

// Rename adds names for print, to methods and instances named in any spelling.
func (p *Plan) Rename(names map[string]string) error {
	for _, from := range slices.Sorted(maps.Keys(names)) {
		to := strings.TrimSpace(names[from])
		if to == "" {
			return fmt.Errorf("the name for print of %s is empty; give one, or leave it out", from)
		}
		label, ok := p.labelOf(from, "rename")
		if !ok {
			continue
		}
		if p.Print.Rename == nil {
			p.Print.Rename = map[string]string{}
		}
		p.Print.Rename[label] = to
	}
	methods, instances := p.labels()
	if err := p.checkDistinct(methods); err != nil {
		return err
	}
	return p.checkDistinct(instances)
}

func (p *Plan) labels() (methods, instances []string) {
	for _, m := range p.Methods {
		methods = append(methods, m.Label)
	}
	for _, in := range p.Instances {
		instances = append(instances, in.Label)
	}
	return methods, instances
}

func (p *Plan) labelOf(name, key string) (label string, ok bool) {
	if m := p.FindMethod(name); m != nil {
		return m.Label, true
	}
	for _, in := range p.Instances {
		if strings.EqualFold(in.Label, name) || in.Spec == name {
			return in.Label, true
		}
	}
	methods, instances := p.labels()
	p.names.notifyf("%s: the study has no %q; %s.", key, name, param.Remedy(name, slices.Concat(methods, instances)))
	return "", false
}

func (p *Plan) checkDistinct(labels []string) error {
	printedAs := map[string]string{}
	for _, label := range labels {
		name, renamed := p.Print.Rename[label]
		if !renamed {
			name = label
		}
		if other, taken := printedAs[name]; taken {
			return fmt.Errorf("%s and %s would both be printed as %q; give each a name of its own", other, label, name)
		}
		printedAs[name] = label
	}
	return nil
}
