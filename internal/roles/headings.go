package roles

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A meaning is what a heading suggests, in the manual's words.
type meaning string

const (
	meansNothing  meaning = ""
	meansID       meaning = "an id"
	mayMeanID     meaning = "an id, if it leads the rows with whole numbers that hardly repeat"
	meansClass    meaning = "the classes"
	mayMeanClass  meaning = "the classes, if it holds words or a few whole numbers"
	meansMethod   meaning = "the methods"
	meansDataset  meaning = "the data sets"
	meansInstance meaning = "the instances"
	meansRun      meaning = "the runs"
	meansSeed     meaning = "the seeds, and the runs if nothing else numbers them"
	meansValue    meaning = "the values"
	meansStatus   meaning = "whether a run failed"
	meansSubject  meaning = "the name of the measure, if it holds words"
	meansDetail   meaning = "what `export` tells of a study"
	meansSetting  meaning = "no method"
)

// A term gives a meaning to some headings, the preferred one first.
type term struct {
	scope   scope
	meaning meaning
	// A word counts as the whole heading, in the plural too, and before "name" or "id".
	// A star stands for any other words.
	words string
}

// vocabulary is the only list of headings. The first term that fits decides.
var vocabulary = []term{
	{inData, meansClass, "class label target species classlabel clusterid groundtruth"},
	{inData, meansID, "id index idx rowid rowname rownumber uuid identifier level0 unnamed*"},
	{inData, mayMeanClass, "*class *label *target *species *cluster *group *category *type *kind *variety *cultivar " +
		"*outcome *diagnosis quality truth gt y ytrue segment digit decision"},
	{inData, meansID, "*id id*"},
	{inData, mayMeanID, "*no *nr *num *number *code *row *key *obs *case *sample *subject *record *index"},
	{inResults, meansMethod, "algorithm method alg algo solver optimizer optimiser classifier estimator model"},
	{inResults, meansDataset, "dataset data problem function benchmark"},
	{inResults, meansInstance, "instance"},
	{inResults, meansRun, "run trial rep repeat repetition replicate execution resample fold split"},
	{inResults, meansSeed, "seed randomstate"},
	{inResults, meansValue, "value result score indicatorvalue sse cuts"},
	{inResults, meansStatus, "status state"},
	{inResults, meansSubject, "metric measure indicator objective objf"},
	{inResults, meansDetail, "k group hit budget machine control defaultmeasure costof objectiveof testshare unmetered"},
	{inResults, meansSetting, "size row column sample feature attribute class dim dimension optimum fmin bks bestknown " +
		"note remark comment"},
}

// lazily compiles a pattern when it is first used, so that commands start fast.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	wordBreaks  = lazily(`(\p{Ll})(\p{Lu})|(ID)(\p{Lu}\p{Ll})`)
	wordPattern = lazily(`[\pL\pN]+`)
)

// wordsOf splits "sample_id" and "SampleID" alike, into lower case.
func wordsOf(heading string) []string {
	return wordPattern().FindAllString(strings.ToLower(wordBreaks().ReplaceAllString(heading, "$1$3 $2$4")), -1)
}

// keyword reduces a heading to its letters and digits, in lower case.
func keyword(heading string) string { return strings.Join(wordsOf(heading), "") }

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// rank returns the place in the term of the first word that fits a heading's, or -1.
func (t term) rank(words []string) int {
	whole, last := strings.Join(words, ""), words[len(words)-1]
	return slices.IndexFunc(strings.Fields(t.words), func(word string) bool {
		ending, found := strings.CutPrefix(whole, word)
		if found && len(word) > 1 {
			return ending == "" || among(ending, "s es name id")
		}
		return whole == word || word == "*"+last || word == "*"+strings.TrimSuffix(last, "s") || word == words[0]+"*"
	})
}

// lookUp returns what a heading means, and its rank among those that mean the same.
func lookUp(heading string, s scope) (meaning, int) {
	if heading == "" {
		return meansNothing, 0
	}
	words := wordsOf(heading)
	for _, t := range vocabulary {
		if len(words) == 0 || t.scope != s {
			continue
		}
		if rank := t.rank(words); rank >= 0 {
			return t.meaning, rank
		}
	}
	// In capitals, as in CUSTOMERID, nothing shows where the last word starts.
	if s == inData && strings.HasSuffix(strings.ToLower(heading), "id") {
		return mayMeanID, 0
	}
	return meansNothing, 0
}

func meaningOf(heading string, s scope) meaning {
	m, _ := lookUp(heading, s)
	return m
}

// IsDataHeading reports whether a word is far likelier to head a column of data than to be in one.
func IsDataHeading(word string) bool {
	m := meaningOf(word, inData)
	oneWord := len(wordsOf(word)) == 1
	return oneWord && (m == meansClass || m == meansID) || strings.EqualFold(word, "name") || word == "Unnamed: 0"
}

// IsResultsHeading is the same for a table of results.
func IsResultsHeading(word string) bool {
	return slices.Contains([]meaning{meansMethod, meansDataset, meansInstance, meansRun}, meaningOf(word, inResults))
}

// IsMethodHeading reports whether a column of results under a heading would name the methods.
func IsMethodHeading(heading string) bool { return meaningOf(heading, inResults) == meansMethod }

// IsFoldHeading reports whether runs under a heading differ in their share of the data.
func IsFoldHeading(heading string) bool {
	return slices.ContainsFunc(wordsOf(heading), func(word string) bool {
		return among(word, "fold folds split resample")
	})
}

// isPlaceholder recognises the headings that programs make up, such as V5.
func isPlaceholder(heading string) bool {
	stem := strings.ToLower(strings.TrimRight(heading, "0123456789_ "))
	return stem == "" || len(stem) < len(heading) && among(stem, "v x var col column")
}
