package compare

import "slices"

// Renamed returns a copy of the analysis with other names for its methods and
// instances. No figure changes. Different names must stay different.
func (a *Analysis) Renamed(method, instance func(string) string) *Analysis {
	r := renamer(method)
	b := *a
	b.Control = r.name(a.Control)
	b.Algorithms = r.names(a.Algorithms)
	b.Shared = renamer(instance).names(a.Shared)
	b.Instances = edited(a.Instances, func(in *Instance) {
		in.Name = instance(in.Name)
		r.within(in)
	})
	b.Ranks = edited(a.Ranks, func(rank *Rank) { rank.Algorithm = r.name(rank.Algorithm) })
	b.Pairs = edited(a.Pairs, func(p *Pair) { r.each(&p.A, &p.B, &p.Winner) })
	b.Cliques = edited(a.Cliques, func(clique *[]string) { *clique = r.names(*clique) })
	b.Footnotes = edited(a.Footnotes, func(f *Footnote) { f.Methods = r.names(f.Methods) })
	b.Warnings = b.warnings()
	return &b
}

type renamer func(string) string

// name keeps the empty name, which stands for no method.
func (r renamer) name(old string) string {
	if old == "" {
		return ""
	}
	return r(old)
}

func (r renamer) each(names ...*string) {
	for _, name := range names {
		*name = r.name(*name)
	}
}

func (r renamer) names(old []string) []string {
	return edited(old, func(name *string) { r.each(name) })
}

func (r renamer) within(in *Instance) {
	in.Leader = r.name(in.Leader)
	in.Missing = r.names(in.Missing)
	in.Cells = edited(in.Cells, func(c *Cell) { r.each(&c.Algorithm) })
	in.Pairs = edited(in.Pairs, func(p *InstancePair) { r.each(&p.A, &p.B, &p.Winner, &p.Hits.Winner) })
}

// edited returns a copy of the items, each changed by edit.
func edited[T any](items []T, edit func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		edit(&items[i])
	}
	return items
}
