# The mean test accuracy of C5.0 over ten fixed 70/30 splits of each table, with
# every value in its own interval (0) and with four intervals to an attribute.
# Made with R 4.5.3 and C50 0.2.0, from the repository's root:
#   Rscript internal/tree/testdata/c50.R > internal/tree/testdata/c50.txt
library(C50)
for (name in c("iris", "wine", "glass", "cancer", "ionosphere", "vehicle", "sonar")) {
  table <- read.csv(file.path("datasets", "data", paste0(name, ".csv")), comment.char = "#")
  classes <- factor(table[[ncol(table)]])
  for (intervals in c(0, 4)) {
    x <- as.data.frame(lapply(table[-ncol(table)], function(v) {
      rank <- match(v, sort(unique(v))) - 1
      if (intervals == 0) rank else (rank * intervals) %/% (max(rank) + 1)
    }))
    accuracy <- sapply(0:9, function(split) {
      test <- (seq_along(classes) - 1 + split) %% 10 < 3
      mean(predict(C5.0(x[!test, ], classes[!test]), x[test, ]) == classes[test])
    })
    cat(name, intervals, sprintf("%.4f\n", mean(accuracy)))
  }
}
