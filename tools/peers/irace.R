# Tunes one method with irace, and prints the best setting and the seconds taken.
# Rscript irace.R SWARMBENCH METHOD OBJECTIVE TRIALS SEED WORKERS INSTANCES PARAMETERS DEFAULTS
# INSTANCES has commas; the last two are files in irace's own formats.
suppressPackageStartupMessages(library(irace))
args <- as.list(commandArgs(trailingOnly = TRUE))
names(args) <- c("binary", "method", "objective", "trials", "seed", "workers", "instances", "parameters", "defaults")
parameters <- readParameters(args$parameters, digits = 3)

spec <- function(configuration) {
  values <- vapply(parameters$names, function(name) format(configuration[[name]], scientific = FALSE), "")
  paste(c(args$method, paste0(parameters$names, "=", values)), collapse = ":")
}

# A function saves the shell script that a runner usually is.
runner <- function(experiment, scenario) {
  answer <- system2(args$binary, stdout = TRUE, stderr = FALSE, c(
    "cluster", experiment$instance, "--alg", spec(experiment$configuration), "--objective", args$objective,
    "--budget 2000 --workers 1 --json --seed", experiment$seed
  ))
  list(cost = as.numeric(sub('.*?"cost": *([^,}]+).*', "\\1", paste(answer, collapse = ""), perl = TRUE)))
}

scenario <- list(
  parameters = parameters, targetRunner = runner, instances = strsplit(args$instances, ",")[[1]],
  configurationsFile = args$defaults, maxExperiments = as.integer(args$trials), seed = as.integer(args$seed),
  parallel = as.integer(args$workers), loadBalancing = FALSE, logFile = "", quiet = TRUE
)
seconds <- system.time(elites <- irace(scenario))[["elapsed"]]
cat(spec(elites[1, ]), seconds, "\n")
