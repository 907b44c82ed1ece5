package datasets

import (
	"bytes"
	"embed"
	"encoding/csv"
	"slices"
	"strings"
)

//go:embed data
var embedded embed.FS

// An Origin says where a set of the catalogue comes from.
type Origin string

// The origins.
const (
	Embedded   Origin = "embedded"
	Downloaded Origin = "downloaded"
	Generated  Origin = "generated"
)

// An Entry describes a set of the catalogue, at its default options.
type Entry struct {
	Name   string
	Origin Origin
	// N and D are the numbers of rows and columns. K is the usual number of
	// clusters and Classes that of known classes; either may be 0.
	N, D, K, Classes int
	Summary, Credit  string

	classNote string
	// classColumn is the class option of a table, unless it has a second file.
	classColumn string
}

const (
	uci    = "UCI Machine Learning Repository"
	uef    = "; University of Eastern Finland collection, as distributed by Gagolewski 2022"
	gribel = "; as distributed by Gribel and Vidal 2019"
	sudoso = "; as distributed by Sudoso and Aloise 2025"
	tsplib = "Reinelt 1991; TSPLIB"
)

// Catalog returns the sets that have a name.
func Catalog() []Entry {
	return slices.Concat(embeddedSets(), labelledSets(), planeSets(), unlabelledSets(), generatedSets())
}

// withClasses describes a table whose last column holds its k classes.
func withClasses(name string, n, d, k int, summary, credit string) Entry {
	return Entry{Name: name, N: n, D: d, K: k, Classes: k, Summary: summary, Credit: credit, classColumn: "last"}
}

func withoutClasses(name string, n, d int, summary, credit string) Entry {
	return Entry{Name: name, N: n, D: d, Summary: summary, Credit: credit, classColumn: "none"}
}

func from(origin Origin, entries ...Entry) []Entry {
	for i := range entries {
		entries[i].Origin = origin
	}
	return entries
}

func embeddedSets() []Entry {
	return from(Embedded,
		withClasses("iris", 150, 4, 3, "Sepals and petals of three species of iris", "Anderson 1935; Fisher 1936"),
		withClasses("ruspini", 75, 2, 4, "Four groups in the plane", "Ruspini 1970"),
		withClasses("glass", 214, 9, 6, "Oxides in six types of glass",
			"B. German, Home Office Forensic Science Service; "+uci),
		withClasses("cancer", 683, 9, 2, "Wisconsin breast cancer: the complete rows",
			"Wolberg and Mangasarian 1990; University of Wisconsin Hospital, Madison; "+uci),
		withClasses("vehicle", 846, 18, 4, "Silhouettes of four vehicles",
			"Siebert 1987; Mowforth and Shepherd, Turing Institute, Glasgow; "+uci),
		withClasses("ionosphere", 351, 34, 2, "Radar returns from the ionosphere",
			"Sigillito, Wing, Hutton and Baker 1989; "+uci),
		withClasses("sonar", 208, 60, 2, "Sonar returns from mines and rocks", "Gorman and Sejnowski 1988; "+uci),
		withClasses("wine", 178, 13, 3, "Chemistry of wines from three cultivars", "Forina and others, PARVUS; "+uci),
	)
}

func labelledSets() []Entry {
	wine := func(colour string, n, grades int) Entry {
		e := withClasses("wine-"+colour, n, 11, 3, "Chemistry of "+colour+" Vinho Verde wines",
			"Cortez, Cerdeira, Almeida, Matos and Reis 2009; "+uci)
		e.Classes = grades
		e.classNote = "The classes are tasters' quality grades, not clusters of the measurements, " +
			"so low agreement says little about a method."
		return e
	}
	liver := withClasses("liver", 345, 6, 2, "Liver Disorders: blood tests and drinking", "BUPA; "+uci)
	liver.classNote = "The classes are the file's selector, which papers use as a class, not a diagnosis, " +
		"so low agreement says little about a method."
	return from(Downloaded,
		wine("red", 1599, 6),
		wine("white", 4898, 7),
		withClasses("iris-uci", 150, 4, 3, "Iris as UCI has it: rows 35 and 38 differ from Fisher's",
			"Fisher 1936; "+uci),
		withClasses("cmc", 1473, 9, 3, "Contraceptive method choice", "Lim 1997; "+uci),
		withClasses("seeds", 210, 7, 3, "Kernels of three varieties of wheat", "Charytanowicz and others 2010; "+uci),
		withClasses("thyroid", 215, 5, 3, "Thyroid Disease (new-thyroid)", "Coomans; "+uci),
		withClasses("haberman", 306, 3, 2, "Survival after surgery for breast cancer", "Haberman 1976; "+uci),
		withClasses("ecoli", 336, 7, 8, "Sites of proteins in E. coli", "Horton and Nakai 1996; "+uci),
		withClasses("vowel", 871, 3, 6, "Formants of six Telugu vowels",
			"Pal and Dutta Majumder 1977; as distributed with fylearn"),
		withClasses("balance", 625, 4, 3, "Balance Scale: weights and distances", "Siegler 1976; "+uci),
		withClasses("heart", 270, 13, 2, "Statlog (Heart)", "Statlog; "+uci),
		liver,
	)
}

// planeSets have their classes in a second file.
func planeSets() []Entry {
	plane := func(name string, n, k int, summary, authors string) Entry {
		e := withoutClasses(name, n, 2, summary, authors+uef)
		e.K, e.Classes = k, k
		return e
	}
	const (
		sSets = "Fränti and Virmajoki 2006"
		aSets = "Kärkkäinen and Fränti 2002"
		birch = "Zhang, Ramakrishnan and Livny 1997"
	)
	return from(Downloaded,
		plane("s1", 5000, 15, "Gaussian clusters, least overlap", sSets),
		plane("s2", 5000, 15, "Gaussian clusters, some overlap", sSets),
		plane("s3", 5000, 15, "Gaussian clusters, more overlap", sSets),
		plane("s4", 5000, 15, "Gaussian clusters, most overlap", sSets),
		plane("a1", 3000, 20, "Round clusters of 150 points", aSets),
		plane("a2", 5250, 35, "Round clusters of 150 points", aSets),
		plane("a3", 7500, 50, "Round clusters of 150 points", aSets),
		plane("unbalance", 6500, 8, "Three dense and five sparse clusters", "Rezaei and Fränti 2016"),
		plane("d31", 3100, 31, "Gaussian clusters of 100 points", "Veenman, Reinders and Backer 2002"),
		plane("birch1", 100000, 100, "Clusters on a grid", birch),
		plane("birch2", 100000, 100, "Clusters along a sine curve", birch),
	)
}

func unlabelledSets() []Entry {
	return from(Downloaded,
		withoutClasses("gr202", 202, 2, "Cities of Europe", tsplib+sudoso),
		withoutClasses("pr299", 299, 2, "A problem of Padberg and Rinaldi", tsplib+sudoso),
		withoutClasses("fl417", 417, 2, "Holes of a drilling problem", tsplib+sudoso),
		withoutClasses("ali535", 535, 2, "Airports of the world", tsplib+sudoso),
		withoutClasses("gr666", 666, 2, "Cities of the world", tsplib+sudoso),
		withoutClasses("u1060", 1060, 2, "Holes of a drilling problem", tsplib+gribel),
		withoutClasses("u2152", 2152, 2, "Holes of a drilling problem", tsplib+sudoso),
		withoutClasses("pcb3038", 3038, 2, "Holes in a circuit board", tsplib+gribel),
		withoutClasses("fl3795", 3795, 2, "Holes of a drilling problem", tsplib+sudoso),
		withoutClasses("rl5934", 5934, 2, "A problem of Reinelt", tsplib+sudoso),
		withoutClasses("image", 2310, 19, "Image Segmentation", uci+gribel),
		withoutClasses("page", 5473, 10, "Page Blocks", uci+gribel),
		withoutClasses("pendigits", 10992, 16, "Pen-Based Recognition of Handwritten Digits", uci+gribel),
		withoutClasses("letter", 20000, 16, "Letter Recognition", uci+gribel),
	)
}

func generatedSets() []Entry {
	const tables = "Our own draw, with the class sizes and variances of the PSO-KM paper"
	blobs := defaultBlobs()
	return from(Generated,
		withClasses("blobs", blobs.N, blobs.D, blobs.K, "Gaussian clusters of any n, d, k and overlap", ""),
		withClasses("t105", 105, 6, 7, "One large and six small normal classes", tables),
		withClasses("t525", 525, 6, 7, "One large and six small normal classes", tables),
	)
}

func lookup(name string) (Entry, bool) {
	all := Catalog()
	if i := slices.IndexFunc(all, func(e Entry) bool { return strings.EqualFold(e.Name, name) }); i >= 0 {
		return all[i], true
	}
	return Entry{}, false
}

func catalogNames() []string {
	var names []string
	for _, e := range Catalog() {
		names = append(names, e.Name)
	}
	return names
}

// defaults returns the struct that declares the entry's options.
func (e Entry) defaults() any {
	switch {
	case e.Name == "blobs":
		return defaultBlobs()
	case e.Origin == Generated:
		return defaultGeneral(e.K)
	}
	return tableOptions{general: defaultGeneral(e.K)}
}

// records returns the rows of one of our own CSV files, which the tests check.
func records(name string) [][]string {
	text, _ := embedded.ReadFile("data/" + name)
	rows, _ := csv.NewReader(bytes.NewReader(text)).ReadAll()
	return rows[1:]
}
