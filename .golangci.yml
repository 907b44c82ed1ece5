version: "2"

run:
  build-tags: [full]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/swarmbench/swarmbench]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - lll
    - makezero
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
  settings:
    lll:
      line-length: 120
      tab-width: 1
    # Data flows datasets, algorithms, bound, bench, compare, reports, cluster, the root, cmd.
    # A package imports nothing later. Algorithms may not even see datasets,
    # where the classes and best-known values are.
    depguard:
      rules:
        datasets:
          files: ["**/datasets/**", "!$test"]
          deny:
            - pkg: github.com/swarmbench/swarmbench/algorithms
            - &bench { pkg: github.com/swarmbench/swarmbench/bench }
            - &compare { pkg: github.com/swarmbench/swarmbench/compare }
            - &reports { pkg: github.com/swarmbench/swarmbench/reports }
            - &cluster { pkg: github.com/swarmbench/swarmbench/cluster }
            - &root { pkg: github.com/swarmbench/swarmbench$ }
        algorithms:
          files: ["**/algorithms/**", "!$test"]
          deny: [{ pkg: github.com/swarmbench/swarmbench/datasets }, *bench, *compare, *reports, *cluster, *root]
        bound:
          files: ["**/bound/**", "!$test"]
          deny: [{ pkg: github.com/swarmbench/swarmbench/datasets }, *bench, *compare, *reports, *cluster, *root]
        # The checker of bounds shares no code with the search.
        certificate:
          files: ["**/bound/certificate/**", "!$test"]
          deny: [{ pkg: github.com/swarmbench/swarmbench }]
        bench:
          files: ["**/bench/**", "!$test"]
          deny: [*compare, *reports, *cluster, *root]
        compare:
          files: ["**/compare/**", "!$test"]
          deny: [*reports, *cluster, *root]
        reports:
          files: ["**/reports/**", "!$test"]
          deny: [*cluster, *root]
        cluster:
          files: ["**/cluster/**", "!$test"]
          deny: [*root]
