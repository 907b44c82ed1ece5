package contest

import (
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
)

// Footnotes marks the methods that are bound to another objective than the
// contest's, and those that have a budget of their own.
func (c *Contest) Footnotes() []compare.Footnote {
	var footnotes []compare.Footnote
	outsiders := c.methodsThat(c.group.Outsider)
	if len(outsiders) > 0 {
		titles := distinct.By(outsiders, func(m *model.Method) string { return c.group.Minimised(m).Title })
		text := "minimises the " + strings.Join(titles, " or the ") + ", not the " + c.group.Objective.Title
		footnotes = append(footnotes, compare.Footnote{Mark: "‡", Text: text, Methods: labels(outsiders)})
	}
	unequal := c.methodsThat(c.group.HasOwnBudget)
	if len(unequal) > 0 {
		budgets := distinct.By(unequal, c.ownBudget)
		text := "has a budget of its own (" + strings.Join(budgets, "; ") + "), so the work is not equal"
		footnotes = append(footnotes, compare.Footnote{Mark: "§", Text: text, Methods: labels(unequal)})
	}
	return footnotes
}

func (c *Contest) ownBudget(m *model.Method) string {
	settings := c.group.Settings.For(m)
	if settings.OwnRule() {
		return "one run, to its own stopping rule"
	}
	return settings.Budget()
}

func (c *Contest) methodsThat(fit func(*model.Method) bool) []*model.Method {
	return slices.DeleteFunc(c.group.Methods(), func(m *model.Method) bool { return !fit(m) })
}

func labels(methods []*model.Method) []string {
	return distinct.By(methods, func(m *model.Method) string { return m.Label })
}
