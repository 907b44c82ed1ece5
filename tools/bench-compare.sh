#!/bin/sh
# Compares the benchmarks of the working tree with those of a Git revision:
#
#	tools/bench-compare.sh BASE
#
# BENCH (a pattern for go test -bench), COUNT (samples) and BENCHTIME adjust it.
set -eu

base=${1:-}
if [ -z "$base" ]; then
	echo "name the revision to compare with: make bench-compare BASE=main" >&2
	exit 2
fi
cd "$(git rev-parse --show-toplevel)"
if ! commit=$(git rev-parse --verify --quiet --end-of-options "$base^{commit}"); then
	echo "$base is not a revision of this repository" >&2
	exit 2
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
mkdir "$work/tree"
git archive "$commit" | tar -x -C "$work/tree"
go test -C "$work/tree" -c -o "$work/base.test" ./bench
go test -c -o "$work/new.test" ./bench

# A process numbers its blocks of seeds from 1, so each side takes all its
# samples in one.
measure() {
	echo "measuring $1" >&2
	if ! (cd "$2/bench" && "$work/$1.test" -test.run '^$' -test.bench "${BENCH:-.}" \
		-test.count "${COUNT:-6}" -test.benchtime "${BENCHTIME:-50ms}") >"$work/$1.txt"; then
		cat "$work/$1.txt" >&2
		exit 1
	fi
	# benchstat exits 0 even when it has nothing to compare.
	if ! grep -q '^Benchmark' "$work/$1.txt"; then
		echo "no benchmark of $1 matches ${BENCH:-.}" >&2
		exit 1
	fi
}
measure base "$work/tree"
measure new .
go tool benchstat "base=$work/base.txt" "new=$work/new.txt"
