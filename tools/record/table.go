package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/proof"
	"github.com/swarmbench/swarmbench/internal/wholefile"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

const (
	tablePath  = "datasets/data/best-known.csv"
	proofsPath = "datasets/testdata/centers.jsonl"
)

// record reads the table from disk, which is newer than the one compiled in.
func record(p proof.Proof) {
	p.Instance = withoutK(p.Instance)
	in := load(p.Instance)
	cost := fatal.Must(p.Cost(in))
	key := fmt.Sprintf("%s,%d,%s,", p.Instance, len(p.Centers), p.Objective)
	lines := strings.Fields(string(fatal.Must(os.ReadFile(tablePath))))
	at := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, key) })
	known := math.Inf(1)
	if at >= 0 {
		text, _, _ := strings.Cut(strings.TrimPrefix(lines[at], key), ",")
		known = fatal.Must(strconv.ParseFloat(text, 64))
	}
	if !(cost < known*(1-proof.Tolerance)) {
		log.Printf("%s%.15g does not beat %.15g", key, cost, known)
		return
	}
	entry := fmt.Sprintf("%s%.15g,%s,%s", key, cost, datasets.Found, in.Hash)
	if at >= 0 {
		lines[at] = entry
	} else {
		lines = append(lines, entry)
	}
	storeProof(p)
	fatal.Check(wholefile.WriteBytes(tablePath, []byte(strings.Join(lines, "\n")+"\n")))
	log.Printf("%s%.15g is stored in place of %.15g", key, cost, known)
}

func storeProof(p proof.Proof) {
	proofs := fatal.Must(proof.ReadAll(bytes.NewReader(fatal.Must(os.ReadFile(proofsPath)))))
	proofs = slices.DeleteFunc(proofs, func(old proof.Proof) bool {
		return old.Instance == p.Instance && old.Objective == p.Objective && len(old.Centers) == len(p.Centers)
	})
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	for _, each := range append(proofs, p) {
		fatal.Check(encoder.Encode(each))
	}
	fatal.Check(wholefile.WriteBytes(proofsPath, text.Bytes()))
}
