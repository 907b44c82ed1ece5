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
)

// Catalog returns the sets that have a name.
func Catalog() []Entry {
	own := func(name string, n, d, k int, summary, credit string) Entry {
		return Entry{Name: name, Origin: Embedded, N: n, D: d, K: k, Classes: k, Summary: summary, Credit: credit, classColumn: "last"}
	}
	labelled := func(name string, n, d, k int, summary, credit string) Entry {
		e := own(name, n, d, k, summary, credit)
		e.Origin = Downloaded
		return e
	}
	plain := func(name string, n, d int, summary, credit string) Entry {
		return Entry{Name: name, Origin: Downloaded, N: n, D: d, Summary: summary, Credit: credit, classColumn: "none"}
	}
	plane := func(name string, n, k int, summary, authors string) Entry {
		e := plain(name, n, 2, summary, authors+uef)
		e.K, e.Classes = k, k
		return e
	}
	wine := func(colour string, n, grades int) Entry {
		e := labelled("wine-"+colour, n, 11, 3, "Chemistry of "+colour+" Vinho Verde wines", "Cortez, Cerdeira, Almeida, Matos and Reis 2009; "+uci)
		e.Classes = grades
		e.classNote = "The classes are tasters' quality grades, not clusters of the measurements, so low agreement says little about a method."
		return e
	}
	drawn := func(name string, n, d, k int, summary, credit string) Entry {
		return Entry{Name: name, Origin: Generated, N: n, D: d, K: k, Classes: k, Summary: summary, Credit: credit}
	}
	const (
		sSets  = "Fränti and Virmajoki 2006"
		aSets  = "Kärkkäinen and Fränti 2002"
		birch  = "Zhang, Ramakrishnan and Livny 1997"
		tables = "Our own draw, with the class sizes and variances of the PSO-KM paper"
	)
	blobs := defaultBlobs()
	return []Entry{
		own("iris", 150, 4, 3, "Sepals and petals of three species of iris", "Anderson 1935; Fisher 1936"),
		own("ruspini", 75, 2, 4, "Four groups in the plane", "Ruspini 1970"),
		own("glass", 214, 9, 6, "Oxides in six types of glass", "B. German, Home Office Forensic Science Service; "+uci),
		own("cancer", 683, 9, 2, "Wisconsin breast cancer: the complete rows", "Wolberg and Mangasarian 1990; University of Wisconsin Hospital, Madison; "+uci),
		own("vehicle", 846, 18, 4, "Silhouettes of four vehicles", "Siebert 1987; Mowforth and Shepherd, Turing Institute, Glasgow; "+uci),
		own("ionosphere", 351, 34, 2, "Radar returns from the ionosphere", "Sigillito, Wing, Hutton and Baker 1989; "+uci),
		own("sonar", 208, 60, 2, "Sonar returns from mines and rocks", "Gorman and Sejnowski 1988; "+uci),
		own("wine", 178, 13, 3, "Chemistry of wines from three cultivars", "Forina and others, PARVUS; "+uci),
		wine("red", 1599, 6),
		wine("white", 4898, 7),
		labelled("iris-uci", 150, 4, 3, "Iris as UCI has it: rows 35 and 38 differ from Fisher's", "Fisher 1936; "+uci),
		labelled("cmc", 1473, 9, 3, "Contraceptive method choice", "Lim 1997; "+uci),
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
		plain("u1060", 1060, 2, "Holes of a drilling problem", "Reinelt 1991; TSPLIB"+gribel),
		plain("pcb3038", 3038, 2, "Holes in a circuit board", "Reinelt 1991; TSPLIB"+gribel),
		plain("image", 2310, 19, "Image Segmentation", uci+gribel),
		plain("page", 5473, 10, "Page Blocks", uci+gribel),
		plain("pendigits", 10992, 16, "Pen-Based Recognition of Handwritten Digits", uci+gribel),
		plain("letter", 20000, 16, "Letter Recognition", uci+gribel),
		drawn("blobs", blobs.N, blobs.D, blobs.K, "Gaussian clusters of any n, d, k and overlap", ""),
		drawn("t105", 105, 6, 7, "One large and six small normal classes", tables),
		drawn("t525", 525, 6, 7, "One large and six small normal classes", tables),
	}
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
