// Record stores a clustering as the best known of its instance, if it is one.
// It reads the JSON of "swarmbench cluster", or any objects with "instance" and
// "centers", and trusts no sum of squares but its own. From the module's root:
//
//	swarmbench cluster u1060 -k 50 --time 60s --json | go run ./tools/record
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/proof"
)

const (
	tablePath   = "datasets/data/best-known.csv"
	proofFolder = "datasets/testdata/centers"
)

func main() {
	log.SetFlags(0)
	loader := datasets.NewLoader()
	for input := json.NewDecoder(os.Stdin); ; {
		var p proof.Proof
		err := input.Decode(&p)
		if errors.Is(err, io.EOF) {
			return
		}
		if err == nil {
			err = record(loader, p)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func record(loader *datasets.Loader, p proof.Proof) error {
	name, options := param.Split(p.Instance)
	p.Instance = param.Join(name, slices.DeleteFunc(options, func(o param.Option) bool { return o.Key == "k" && name != "blobs" }))
	in, err := loader.Load(context.Background(), p.Instance)
	if err != nil {
		return err
	}
	sse, err := p.SSE(in)
	if err != nil {
		return err
	}
	// The table on disk is newer than the one compiled in, after the first entry.
	text, err := os.ReadFile(tablePath)
	if err != nil {
		return err
	}
	k, lines := len(p.Centers), strings.Fields(string(text))
	entry := fmt.Sprintf("%s,%d,%.15g,%s,%s", p.Instance, k, sse, datasets.Found, in.Hash)
	i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, fmt.Sprintf("%s,%d,", p.Instance, k)) })
	if i < 0 {
		i, lines = len(lines), append(lines, entry)
	} else {
		var known float64
		if _, err := fmt.Sscan(strings.Split(lines[i], ",")[2], &known); err != nil {
			return err
		}
		if sse >= known*(1-proof.Tolerance) {
			log.Printf("%s at k=%d: %.15g does not beat %.15g", p.Instance, k, sse, known)
			return nil
		}
	}
	lines[i] = entry
	centers, err := json.Marshal(p)
	if err != nil {
		return err
	}
	log.Print("stored ", entry)
	file := fmt.Sprintf("%s-k%d.json", strings.NewReplacer(":", "-", "=", "-").Replace(p.Instance), k)
	return errors.Join(
		os.WriteFile(filepath.Join(proofFolder, file), append(centers, '\n'), 0o666),
		os.WriteFile(tablePath, []byte(strings.Join(lines, "\n")+"\n"), 0o666))
}
