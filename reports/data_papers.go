package reports

// dataPapers has the full citation of a data set's source, by the first part of
// its credit in the catalogue. They are from memory, and not checked against the publishers.
var dataPapers = map[string]string{
	"Anderson 1935": fisher,
	"Fisher 1936":   fisher,
	"Ruspini 1970": "E. H. Ruspini (1970). Numerical methods for fuzzy clustering. " +
		"Information Sciences 2(3), 319–350.",
	"B. German, Home Office Forensic Science Service": "B. German (1987). Glass Identification. " +
		"UCI Machine Learning Repository.",
	"Wolberg and Mangasarian 1990": "W. H. Wolberg and O. L. Mangasarian (1990). Multisurface method of pattern " +
		"separation for medical diagnosis applied to breast cytology. " +
		"Proceedings of the National Academy of Sciences 87(23), 9193–9196.",
	"Siebert 1987": "J. P. Siebert (1987). Vehicle recognition using rule based methods. " +
		"Research Memorandum TIRM-87-018, Turing Institute.",
	"Sigillito, Wing, Hutton and Baker 1989": "V. G. Sigillito, S. P. Wing, L. V. Hutton and K. B. Baker (1989). " +
		"Classification of radar returns from the ionosphere using neural networks. " +
		"Johns Hopkins APL Technical Digest 10, 262–266.",
	"Gorman and Sejnowski 1988": "R. P. Gorman and T. J. Sejnowski (1988). Analysis of hidden units in a layered " +
		"network trained to classify sonar targets. Neural Networks 1(1), 75–89.",
	"Cortez, Cerdeira, Almeida, Matos and Reis 2009": "P. Cortez, A. Cerdeira, F. Almeida, T. Matos and J. Reis " +
		"(2009). Modeling wine preferences by data mining from physicochemical properties. " +
		"Decision Support Systems 47(4), 547–553.",
	"Charytanowicz and others 2010": "M. Charytanowicz et al. (2010). Complete gradient clustering algorithm for " +
		"features analysis of X-ray images. Information Technologies in Biomedicine.",
	"Haberman 1976": "S. J. Haberman (1976). Generalized residuals for log-linear models. " +
		"Proceedings of the 9th International Biometrics Conference, 104–122.",
	"Horton and Nakai 1996": "P. Horton and K. Nakai (1996). A probabilistic classification system for predicting " +
		"the cellular localization sites of proteins. " +
		"Proceedings of the Fourth International Conference on Intelligent Systems for Molecular Biology, 109–115.",
	"Pal and Dutta Majumder 1977": "S. K. Pal and D. Dutta Majumder (1977). Fuzzy sets and decision making " +
		"approaches in vowel and speaker recognition. " +
		"IEEE Transactions on Systems, Man, and Cybernetics 7(8), 625–629.",
	"Siegler 1976": "R. S. Siegler (1976). Three aspects of cognitive development. " +
		"Cognitive Psychology 8(4), 481–520.",
	"Fränti and Virmajoki 2006": "P. Fränti and O. Virmajoki (2006). Iterative shrinking method for clustering " +
		"problems. Pattern Recognition 39(5), 761–775.",
	"Kärkkäinen and Fränti 2002": "I. Kärkkäinen and P. Fränti (2002). Dynamic local search algorithm for the " +
		"clustering problem. Research Report A-2002-6, University of Joensuu.",
	"Rezaei and Fränti 2016": "M. Rezaei and P. Fränti (2016). Set matching measures for external cluster " +
		"validity. IEEE Transactions on Knowledge and Data Engineering 28(8), 2173–2186.",
	"Veenman, Reinders and Backer 2002": "C. J. Veenman, M. J. T. Reinders and E. Backer (2002). A maximum variance " +
		"cluster algorithm. IEEE Transactions on Pattern Analysis and Machine Intelligence 24(9), 1273–1280.",
	"Zhang, Ramakrishnan and Livny 1997": "T. Zhang, R. Ramakrishnan and M. Livny (1997). BIRCH: a new data " +
		"clustering algorithm and its applications. Data Mining and Knowledge Discovery 1(2), 141–182.",
	"Reinelt 1991": "G. Reinelt (1991). TSPLIB: a traveling salesman problem library. " +
		"ORSA Journal on Computing 3(4), 376–384.",
}

const fisher = "R. A. Fisher (1936). The use of multiple measurements in taxonomic problems. " +
	"Annals of Eugenics 7(2), 179–188."
