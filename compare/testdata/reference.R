# Writes reference.txt: Rscript reference.R > reference.txt
# Needs R and exactRankTests. A line is a kind of case, then lists of numbers
# separated by "|", of which the last holds the expected results.
suppressMessages(library(exactRankTests))
set.seed(1)

emit <- function(kind, ...) {
  fields <- vapply(list(...), function(x) paste(sprintf("%.12g", x), collapse = " "), "")
  cat(kind, fields, sep = "|")
  cat("\n")
}
pick <- function(x) x[sample.int(length(x), 1)]
# Whole numbers, from nearly all tied to hardly any.
draw <- function(n, spread, shift = 0) round(spread * rnorm(n, shift))
spreads <- c(0.5, 1, 3, 10, 1000)
shifts <- c(0, 0, 0.5, -1, 3)
twice_smaller_tail <- function(test) min(1, 2 * min(test("less"), test("greater")))

for (i in 1:300) {
  exact <- i <= 240
  spread <- pick(spreads)
  a <- draw(if (i <= 20) 30 else pick(1:30), spread)
  b <- draw(if (i <= 20) 30 else if (exact) pick(1:30) else pick(31:70), spread, pick(shifts))
  if (length(unique(c(a, b))) == 1) next
  normal <- wilcox.test(a, b, exact = FALSE)
  p <- normal$p.value
  if (exact) {
    # An upper tail is taken as the lower one of the mirror image, which keeps small p precise.
    lower <- function(x, y) wilcox.exact(x, y, alternative = "less", exact = TRUE)$p.value
    p <- min(1, 2 * lower(a, b), 2 * lower(-a, -b))
  }
  emit("mann-whitney", a, b, c(normal$statistic, p))
}

for (i in 1:200) {
  d <- draw(if (i <= 150) pick(1:40) else if (i <= 175) pick(41:100) else pick(101:160), pick(spreads), pick(shifts) / 2)
  if (all(d == 0)) next
  normal <- wilcox.test(d, exact = FALSE)
  p <- normal$p.value
  if (sum(d != 0) <= 100) {
    lower <- function(x) wilcox.exact(x, alternative = "less", exact = TRUE)$p.value
    p <- min(1, 2 * lower(d), 2 * lower(-d))
  }
  emit("signed-rank", d, c(normal$statistic, p))
}

for (i in 1:100) {
  n <- pick(2:15)
  k <- pick(2:7)
  x <- matrix(draw(n * k, pick(spreads), pick(shifts) * seq_len(k)), n, k, byrow = TRUE)
  test <- friedman.test(x)
  chi <- test$statistic
  if (is.nan(chi) || n * (k - 1) - chi < 1e-9) next
  f <- (n - 1) * chi / (n * (k - 1) - chi)
  f_p <- pf(f, k - 1, (k - 1) * (n - 1), lower.tail = FALSE)
  emit("friedman", k, t(x), c(chi, test$p.value, f, f_p, rowMeans(apply(x, 1, rank))))
}

for (k in c(2:6, 10, 16, 20, 50, 200)) {
  for (level in c(0.1, 0.05, 0.01)) {
    n <- pick(2:100)
    q <- uniroot(function(q) ptukey(q, k, Inf) - (1 - level), c(1, 10), tol = 1e-12)$root
    emit("nemenyi", c(k, n, level), q / sqrt(2) * sqrt(k * (k + 1) / (6 * n)))
  }
}

for (i in 1:150) {
  runs <- c(pick(c(1:30, 100, 500)), pick(c(1:30, 100, 500)))
  hits <- rbinom(2, runs, c(pick(0:5), pick(0:5)) / 5)
  p <- twice_smaller_tail(function(side) fisher.test(rbind(hits, runs - hits), alternative = side)$p.value)
  emit("fisher", c(hits[1], runs[1], hits[2], runs[2]), p)
  if (i <= 60) {
    emit("wilson", c(hits[1], runs[1]), suppressWarnings(prop.test(hits[1], runs[1], correct = FALSE))$conf.int)
  }
}

for (i in 1:40) {
  p <- round(runif(pick(1:12))^3, pick(c(2, 5)))
  emit("holm", p, p.adjust(p, "holm"))
}

for (i in 1:40) {
  x <- draw(pick(2:40), pick(spreads[-1]), 2)
  emit("summary", x, c(min(x), mean(x), sd(x), max(x), median(x), quantile(x, c(0.1, 0.25, 0.9))))
  if (sd(x) == 0) next
  # The corrected t is the plain one, shrunk by the wider variance.
  d <- x - pick(x)
  share <- pick(c(0.1, 0.3, 0.5))
  wider <- sqrt(1 + length(d) * share / (1 - share))
  corrected <- t.test(d)$statistic / wider
  interval <- mean(d) + wider * (t.test(d)$conf.int - mean(d))
  emit("resampled-t", d, share, c(corrected, 2 * pt(-abs(corrected), length(d) - 1), interval))
}

# The Bayesian signed-rank test, by its definition over all pairs.
for (i in 1:12) {
  d <- draw(pick(3:25), 5, pick(shifts) / 3)
  rope <- pick(c(0.75, 2.25, 3.25))
  means <- outer(c(0, d), c(0, d), "+") / 2
  w <- t(matrix(rgamma(1e5 * nrow(means), c(0.5, rep(1, length(d)))), nrow(means)))
  mass <- function(region) rowSums((w %*% region) * w)
  likeliest <- max.col(cbind(mass(means < -rope), mass(abs(means) <= rope), mass(means > rope)), "first")
  emit("bayesian", d, rope, tabulate(likeliest, 3) / 1e5)
}

for (i in 1:20) {
  a <- draw(pick(2:30), pick(c(10, 1000)))
  b <- draw(pick(2:30), pick(c(10, 1000)), pick(shifts))
  emit("welch", a, b, t.test(a, b)$conf.int)
}
