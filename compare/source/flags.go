package source

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

var mapRoles = map[string]roles.Role{
	"algorithm": roles.Method, "dataset": roles.Dataset, "run": roles.Run, "value": roles.Value,
	"seed": roles.Seed, "status": roles.Status,
}

// byMap is the reason for a role that --map gives.
const byMap = "as --map says"

// MapRoles returns the keys that [Options.Map] may have.
func MapRoles() []string { return slices.Sorted(maps.Keys(mapRoles)) }

// obeyMap gives their roles to the columns that --map names.
func obeyMap(r *roles.Reading, mapped map[string]string) error {
	for _, key := range slices.Sorted(maps.Keys(mapped)) {
		role, origin := mapRoles[key], roles.Origin(strings.ToLower(mapped[key]))
		if origin == roles.Header && r.IsWide() {
			return fmt.Errorf("--map gives %s twice; the headings can name only one thing", roles.Header)
		}
		if canName(origin, role) {
			r.Origins[role] = origin
			continue
		}
		named, err := r.Find(mapped[key])
		if err != nil {
			return fmt.Errorf("--map %s=%s: %w", key, mapped[key], err)
		}
		for _, c := range named {
			if c.Role != roles.Undecided {
				return fmt.Errorf("--map gives %s two roles; keep one", c)
			}
			r.Give(role, byMap, c)
		}
	}
	if r.Origins[roles.Dataset] == roles.InColumns {
		r.Origins[roles.Instance] = roles.Nowhere // what --map names is the whole instance
		isK := func(c *roles.Column) bool { return c.Key == "k" && !c.Listed }
		r.Give(roles.Setting, "", filter.Keep(r.With(roles.Undecided), isK)...)
	}
	return nil
}

func canName(origin roles.Origin, role roles.Role) bool {
	switch origin {
	case roles.Nowhere:
		return role != roles.Method && role != roles.Value
	case roles.Header, roles.File, roles.Row:
		return role == roles.Method || role == roles.Dataset || role == roles.Run
	}
	return false
}

// obeyMeasure takes the column that --measure names, if there is one, for the values.
func obeyMeasure(r *roles.Reading) {
	if r.Measure == "" || r.Knows(roles.Value) || r.IsWide() {
		return
	}
	open := r.With(roles.Undecided)
	i := slices.IndexFunc(open, func(c *roles.Column) bool { return c.Name == table.Tidy(r.Measure) })
	if i < 0 {
		i = slices.IndexFunc(open, func(c *roles.Column) bool { return table.Fold(c.Name) == table.Fold(r.Measure) })
	}
	if i < 0 {
		i = slices.IndexFunc(open, func(c *roles.Column) bool { return c.Key == roles.Keyword(r.Measure) })
	}
	if i >= 0 {
		r.Give(roles.Value, "as --measure says", open[i])
	}
}

// obeyAlg marks the columns that --alg names. Without a column "swarm", that name
// stands for "swarm_mean". Another file may have those that are lacking.
func obeyAlg(r *roles.Reading, names []string) {
	r.MethodsAreListed = names != nil
	for _, name := range names {
		columns := filter.Keep(r.Columns, func(c *roles.Column) bool { return table.Fold(c.Name) == table.Fold(name) })
		if columns == nil {
			columns = filter.Keep(r.Columns, func(c *roles.Column) bool {
				return table.Fold(withoutMean(c.Name)) == table.Fold(name)
			})
			for _, c := range columns {
				c.Label = withoutMean(c.Name)
			}
		}
		for _, c := range columns {
			c.Listed = true
		}
	}
}

// meanWord matches the "mean" of "swarm_mean", "swarm (mean)" and "Mean swarm".
var meanWord = sync.OnceValue(func() *regexp.Regexp {
	word := "(" + strings.Join(roles.Means, "|") + ")"
	return regexp.MustCompile(`(?i)[ _.:(\[-]+` + word + `[)\].]?$|^` + word + `[ _.:-]+`)
})

func withoutMean(heading string) string { return meanWord().ReplaceAllString(heading, "") }
