package reports

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/reports/doc"
)

func TestCitationsBecomeEntries(t *testing.T) {
	for citation, want := range map[string]string{
		"A. Ab, B. C. De and E. Fg (2014). A title: in parts. Some Journal 69(3), 46-61. doi:10.1/x.y-z.": "[{m article " +
			"[{author A. Ab and B. C. De and E. Fg} {title A title: in parts} {year 2014} {doi 10.1/x.y-z} " +
			"{journal Some Journal} {volume 69} {number 3} {pages 46-61}]}]",
		"A. Ab (2003). Why? IEEE Congress on Things, 215–220.": "[{m inproceedings " +
			"[{author A. Ab} {title Why?} {year 2003} {booktitle IEEE Congress on Things} {pages 215–220}]}]",
		"A. Ab (2015). A title. doi:10.1/x.": "[{m misc [{author A. Ab} {title A title} {year 2015} {doi 10.1/x}]}]",
		"A. Ab et al. (2009); C. De (2011).": "[{m misc [{author A. Ab and others} {year 2009}]} " +
			"{m-2 misc [{author C. De} {year 2011}]}]",
		"A. Ab (1990). A title. Proceedings of an Academy 87(23), 1-4.": "[{m article [{author A. Ab} {title A title} " +
			"{year 1990} {journal Proceedings of an Academy} {volume 87} {number 23} {pages 1-4}]}]",
		"After a talk; never published.": "[{m misc [{key m} {howpublished After a talk; never published.}]}]",
	} {
		s := study{Results: &model.Results{}}
		s.Methods = []*model.Method{{Name: "m", Citation: citation}}
		if got := fmt.Sprint(s.bibliography()); got != want {
			t.Errorf("%s\n got %s\nwant %s", citation, got, want)
		}
	}
}

func TestCreditsBecomeEntries(t *testing.T) {
	for credit, want := range map[string]string{
		"Ab, Cd and Ef 2009; a repository": "[{author Ab and Cd and Ef} {title The d data set} {year 2009} " +
			"{howpublished a repository}]",
		"Ab 1970": "[{author Ab} {title The d data set} {year 1970}]",
		"Some Scale, Ab 1976": "[{key d} {title The d data set} " +
			"{howpublished Some Scale, Ab 1976}]",
		"Some vowels, Ab and Cd 1977": "[{key d} {title The d data set} " +
			"{howpublished Some vowels, Ab and Cd 1977}]",
	} {
		if got := fmt.Sprint(credited(&model.Instance{Dataset: "d", Credit: credit}).Fields); got != want {
			t.Errorf("%s\n got %s\nwant %s", credit, got, want)
		}
	}
}

func checkComplete(t *testing.T, r doc.Reference) {
	t.Helper()
	for _, oneOf := range [][]string{{"author"}, {"title"}, {"year"}, {"journal", "booktitle", "howpublished", "doi"}} {
		if !slices.ContainsFunc(r.Fields, func(f doc.Field) bool { return slices.Contains(oneOf, f.Name) }) {
			t.Errorf("%v has no %s", r, strings.Join(oneOf, " or "))
		}
	}
}

func TestEveryDataPaperIsCreditedAndComplete(t *testing.T) {
	for source, citation := range dataPapers {
		credits := func(e datasets.Entry) bool { return strings.HasPrefix(e.Credit+";", source+";") }
		if !slices.ContainsFunc(datasets.Catalog(), credits) {
			t.Errorf("no data set is credited to %s", source)
		}
		checkComplete(t, cited(source, citation))
	}
}

func TestBuiltInCitationsAreComplete(t *testing.T) {
	s := study{Results: &model.Results{}}
	for _, method := range algorithms.All() {
		info := method.Info()
		if info.Name != "abc-pso-khm" { // its paper's details are not known
			s.Methods = append(s.Methods, &model.Method{Name: info.Name, Citation: info.Citation})
		}
	}
	for _, r := range s.bibliography() {
		checkComplete(t, r)
	}
}
