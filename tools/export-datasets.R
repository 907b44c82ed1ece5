# Writes the embedded data sets from the packages that distribute them. It needs
# R with cluster and mlbench, and python3 with scikit-learn. From the root:
#
#     Rscript tools/export-datasets.R datasets/data

folder <- commandArgs(trailingOnly = TRUE)[1]

export <- function(name, features, class) {
  # Factors with numbers for levels stand for those numbers, not for their codes.
  table <- data.frame(lapply(features, function(x) as.numeric(as.character(x))), class, check.names = FALSE)
  write.csv(table, file.path(folder, paste0(name, ".csv")), row.names = FALSE, quote = FALSE)
}

export_last_as_class <- function(name, table) export(name, table[-ncol(table)], table[[ncol(table)]])

data(ruspini, package = "cluster")
data(Glass, BreastCancer, Vehicle, Ionosphere, Sonar, package = "mlbench")

export_last_as_class("iris", iris)
export("ruspini", ruspini, rep(1:4, c(20, 23, 17, 15)))
export_last_as_class("glass", Glass)
export_last_as_class("cancer", na.omit(BreastCancer)[-1])
export_last_as_class("vehicle", Vehicle)
export_last_as_class("ionosphere", Ionosphere)
export_last_as_class("sonar", Sonar)

wine <- system2("python3", "-", stdout = TRUE, input = c(
  "from sklearn.datasets import load_wine",
  "wine = load_wine()",
  "print(*wine.feature_names, 'class', sep=',')",
  "for row, cultivar in zip(wine.data, wine.target): print(*row, cultivar + 1, sep=',')"
))
export_last_as_class("wine", read.csv(text = wine, check.names = FALSE))
