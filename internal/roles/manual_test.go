package roles

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/internal/table"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/reading.md")

const manual = "../../docs/reading.md"

func code(words string) string { return "`" + strings.Join(strings.Fields(words), "`, `") + "`" }

// printedTables returns the manual's tables, in order.
func printedTables() []string {
	ordered := "| | in | what | becomes |\n| ---: | --- | --- | --- |\n"
	for i, rule := range table.LineRules {
		ordered += fmt.Sprintf("| %d | both | a line %s | %s |\n", i+1, rule.When, rule.Then)
	}
	for i, rule := range rules {
		ordered += fmt.Sprintf("| %d | %s | a column %s | %s |\n", len(table.LineRules)+i+1, rule.scope, rule.when,
			rule.then)
	}
	var headings strings.Builder
	headings.WriteString("| in | a column headed | that holds | is |\n| --- | --- | --- | --- |\n")
	for _, t := range vocabulary {
		fmt.Fprintf(&headings, "| %s | %s | %s | %s |\n", t.scope, code(t.words), t.when, t.role)
	}
	measures := "| better | across instances | names |\n| --- | --- | --- |\n" +
		"| lower | differences | " + code(lowerPlain) + " |\n| lower | ratios | " + code(lowerRelative) + " |\n" +
		"| higher | differences | " + code(higherPlain) + " |\n| higher | ratios | " + code(higherRelative) + " |\n"
	words := "| kind | words |\n| --- | --- |\n" +
		"| Headings of values | " + code(valueHeadings) + " |\n" +
		"| Amounts, which are no ids | " + code(amountHeadings) + " |\n" +
		"| Measures with no direction | " + code(undirected) + " |\n" +
		"| Beside a measure's name | " + code(qualifiers) + " |\n| Statistics | " + code(statistics) + " |\n" +
		"| Success | " + code(succeeded) + " |\n| Failure | " + code(failed) + " |\n"
	return []string{ordered, headings.String(), measures, words}
}

func TestManualPrintsTheRules(t *testing.T) {
	page, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	paragraphs := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(page), "\r", "")), "\n\n")
	before := strings.Join(paragraphs, "\n\n") + "\n"
	tables := printedTables()
	for i, paragraph := range paragraphs {
		if strings.HasPrefix(paragraph, "|") && len(tables) > 0 {
			paragraphs[i], tables = strings.TrimSpace(tables[0]), tables[1:]
		}
	}
	want := strings.Join(paragraphs, "\n\n") + "\n"
	if *update {
		err = os.WriteFile(manual, []byte(want), 0o666)
	} else if want != before || len(tables) > 0 {
		t.Errorf("%s is out of date; run go test ./internal/roles -update", manual)
	}
	if err != nil {
		t.Fatal(err)
	}
}
