# Everything here needs only Go, except test-full, lint and bench-peers: .ci/run
# installs what those need.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS := -s -w -X github.com/swarmbench/swarmbench/bench.version=$(VERSION)
BUILD := CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)'
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
STUDIES ?= default state-of-the-art hard held-out ablation metaheuristics tuned \
	sopsc-paper khm-hybrids pso-km-calibration pso-km-paper discretization
PYTHON_SOURCES = $(shell git ls-files "*.py")
BENCH ?= .
COUNT ?= 6
PEERS ?= passes workers

.PHONY: build report test test-full lint generate bench bench-compare bench-peers results bounds dist

build:
	$(BUILD) -o bin/ ./cmd/swarmbench

report: build
	bin/swarmbench run

test:
	SWARMBENCH_OFFLINE=1 go test ./...

test-full:
	SWARMBENCH_OFFLINE=1 go test -tags full -timeout 15m ./...

lint:
	go vet -tags full ./...
	go vet -C internal/kernel/_generate .
	golangci-lint run
	cd internal/kernel/_generate && golangci-lint run
	cd examples/go && golangci-lint run
	ruff check $(PYTHON_SOURCES)
	mypy $(PYTHON_SOURCES)
	actionlint

generate:
	go generate ./internal/kernel

bench:
	mkdir -p results
	go test -run '^$$' -bench '$(value BENCH)' -benchtime 50ms -count $(COUNT) -timeout 0 ./bench \
		$(if $(OBJECTIVE),-objective '$(OBJECTIVE)') > results/bench.txt || { cat results/bench.txt; exit 1; }
	@grep -q '^Benchmark.*/alg=' results/bench.txt || { echo 'no benchmark of a method matches; try BENCH=Clustering/data=iris' >&2; exit 1; }
	set -e; for task in Clustering Discretization; do \
		grep -q "^Benchmark$$task/" results/bench.txt || continue; \
		go tool benchstat -col /alg -filter ".name:$$task" results/bench.txt; \
	done

bench-compare:
	BENCH='$(value BENCH)' COUNT=$(COUNT) tools/bench-compare.sh '$(BASE)'

bench-peers:
	go run ./tools/peers $(PEERS)

# The records stay in results/, so an interrupted run goes on where it stopped.
results: build
	set -e; for study in $(STUDIES); do \
		bin/swarmbench run $$study; \
		rm -rf reports/results/$$study; \
		bin/swarmbench report results/$$study --out reports/results/$$study; \
	done

# Proves and checks the catalogue's lower bounds, and records any better clustering met on the way.
bounds:
	mkdir -p results
	go run ./tools/bounds > results/better.jsonl
	go run ./tools/record < results/better.jsonl

dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(BUILD) -o dist/swarmbench-$$platform/ ./cmd/swarmbench; \
		cp LICENSE dist/swarmbench-$$platform/; \
		tar -C dist -czf dist/swarmbench-$$platform.tar.gz swarmbench-$$platform; \
	done
	cd dist && shasum -a 256 *.tar.gz > SHA256SUMS
