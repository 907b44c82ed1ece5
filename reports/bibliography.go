package reports

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// The forms in which methods and data sets give their sources. Text in any other
// form is kept as it stands.
var (
	// "A. Author and B. Author (2014). Title. Journal 69(3), 46-61. doi:10.1/x."
	citationForm = regexp.MustCompile(`^([^()]+) \((\d{4})\)\.?(?: (.*))?$`)
	titleForm    = regexp.MustCompile(`^(.*?[.?!])(?: (.*))?$`)
	articleForm  = regexp.MustCompile(`^(.+?) (\d+)(?:\(([^)]+)\))?(?:, (\w+(?:[-–]\d+)?))?$`)
	meetingForm  = regexp.MustCompile(`^(.*(?:Proceedings|Conference|Congress|Symposium).*?)(?:, (\d+[-–]\d+))?$`)
	// nextWork finds where one cited work ends and another begins.
	nextWork = regexp.MustCompile(`; ([^;()]+ \(\d{4}\))`)
	// "Author, Author and Author 2009; where it is from"
	creditForm = regexp.MustCompile(`^((?:(?:\pL+, )*\pL+ and )?\pL+(?: et al\.)?) (\d{4})(?:[;,] (.*))?$`)
)

// bibliography lists the sources of the methods and the data. The key of a
// method is its name, and that of a data set is its name after "data-".
func (s *study) bibliography() []doc.Reference {
	var references []doc.Reference
	for _, variants := range groupBy(s.Methods, func(m *model.Method) string { return m.Name }) {
		m := variants[0]
		if m.Citation == "" {
			continue
		}
		for i, work := range strings.Split(nextWork.ReplaceAllString(m.Citation, "\n$1"), "\n") {
			key := m.Name
			if i > 0 {
				key += "-" + strconv.Itoa(i+1)
			}
			references = append(references, cited(key, work))
		}
	}
	for _, variants := range groupBy(s.Instances, func(in *model.Instance) string { return in.Dataset }) {
		if variants[0].Credit != "" {
			references = append(references, credited(variants[0]))
		}
	}
	return references
}

func cited(key, citation string) doc.Reference {
	parts := citationForm.FindStringSubmatch(strings.TrimSpace(citation))
	if parts == nil {
		return reference(key, "misc", "key", key, "howpublished", citation)
	}
	rest, doi, _ := strings.Cut(parts[3], "doi:")
	title, venue := strings.TrimSpace(rest), ""
	if split := titleForm.FindStringSubmatch(title); split != nil {
		title, venue = split[1], split[2]
	}
	venue = strings.TrimSuffix(venue, ".")
	fields := []string{
		"author", bibAuthors(parts[1]),
		"title", strings.TrimSuffix(title, "."),
		"year", parts[2],
		"doi", strings.TrimSuffix(doi, "."),
	}
	meeting, article := meetingForm.FindStringSubmatch(venue), articleForm.FindStringSubmatch(venue)
	hasIssue := article != nil && article[3] != "" // some journals are called Proceedings
	if meeting != nil && !hasIssue {
		return reference(key, "inproceedings", append(fields, "booktitle", meeting[1], "pages", meeting[2])...)
	}
	if article != nil {
		fields = append(fields, "journal", article[1], "volume", article[2], "number", article[3], "pages", article[4])
		return reference(key, "article", fields...)
	}
	return reference(key, "misc", append(fields, "howpublished", venue)...)
}

func credited(in *model.Instance) doc.Reference {
	key := "data-" + in.Dataset
	source, _, _ := strings.Cut(in.Credit, ";")
	citation, known := dataPapers[source]
	if known {
		return cited(key, citation)
	}
	title := "The " + in.Dataset + " data set"
	parts := creditForm.FindStringSubmatch(in.Credit)
	if parts == nil {
		return reference(key, "misc", "key", in.Dataset, "title", title, "howpublished", in.Credit)
	}
	return reference(key, "misc",
		"author", bibAuthors(parts[1]), "title", title, "year", parts[2], "howpublished", parts[3])
}

// bibAuthors joins names as BibTeX wants them.
func bibAuthors(names string) string {
	return strings.NewReplacer(", and ", " and ", ", ", " and ", " et al.", " and others").Replace(names)
}

// reference takes the fields as names and values in turn, and leaves out the empty ones.
func reference(key, kind string, fields ...string) doc.Reference {
	r := doc.Reference{Key: key, Type: kind}
	for i := 0; i < len(fields); i += 2 {
		r.Fields = append(r.Fields, doc.Field{Name: fields[i], Value: fields[i+1]})
	}
	r.Fields = filter.Keep(r.Fields, func(f doc.Field) bool { return f.Value != "" })
	return r
}
