# R's kmeans as a plug-in. This one file of base R speaks the whole protocol, in text.
#
#   swarmbench run --program 'r=Rscript kmeans.R' --alg r,kmeanspp --data iris --time 1s

# search runs once, and returns k centres with their objective. Put your method here.
search <- function(x, k, settings) {
  if (k == nrow(x)) return(list(centers = x, objective = 0)) # which kmeans refuses
  fit <- kmeans(x, k, iter.max = as.numeric(settings$iterations), algorithm = settings$algorithm)
  centers <- fit$centers
  # Lloyd may have emptied a cluster.
  if (anyNA(centers)) centers <- centers[rep_len(which(fit$size > 0), k), , drop = FALSE]
  list(centers = centers, objective = fit$tot.withinss)
}

input <- file("stdin", "r")
hear <- function() unlist(strsplit(readLines(input, 1), " ", fixed = TRUE))
say <- function(...) {
  writeLines(paste(..., sep = "\n"))
  flush(stdout())
}
numbers <- function(x) paste(sprintf("%.17g", x), collapse = " ")
now <- function() unclass(Sys.time())

# run restarts the search while there is time, and sends only what improves.
run <- function(x, k, settings, seconds) {
  deadline <- if (is.finite(seconds)) now() + seconds else -Inf
  best <- Inf
  repeat {
    found <- search(x, k, settings)
    if (found$objective < best) {
      best <- found$objective
      say(paste("centers", k, ncol(x), numbers(best)), numbers(t(found$centers)))
      reply <- hear()
      if (reply[1] == "stop") break
      if (is.finite(seconds)) deadline <- now() + as.numeric(reply[5])
    }
    if (now() >= deadline) break
  }
}

options(warn = -1)
# R would compile and load these on their first calls, which are on the clock.
for (name in c("search", "hear", "say", "numbers", "now", "run")) assign(name, compiler::cmpfun(get(name)))
invisible(search(diag(3), 2, list(iterations = 1, algorithm = "Hartigan-Wong")))
invisible(compiler::enableJIT(0))

say(
  "swarmbench 2",
  "objective sse",
  "summary R's kmeans, with one start to a run",
  paste("version R", getRversion()),
  "param algorithm string Hartigan-Wong choices=Hartigan-Wong,Lloyd,MacQueen tune=choices how to improve the clusters",
  "param iterations int 300 min=1 most iterations",
  "ready"
)
settings <- list()
while (length(words <- hear()) > 0) {
  switch(words[1],
    data = x <- matrix(scan(input, nlines = 1, quiet = TRUE), as.numeric(words[2]), byrow = TRUE),
    set = settings[[words[2]]] <- paste(words[-(1:2)], collapse = " "),
    trial = {
      k <- as.integer(words[2])
      say("ready")
    },
    run = {
      set.seed(as.integer(words[2]))
      run(x, k, settings, as.numeric(words[4]))
      say("done")
    }
  )
}
