package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/swarmbench/swarmbench/datasets"
)

type fetchCmd struct {
	Datasets []string `arg:"" optional:"" name:"dataset" help:"The sets to get. The default is all that are downloaded."`
	Out      string   `short:"o" placeholder:"DIR" help:"Also copy the files here, for SWARMBENCH_DATA elsewhere."`
}

func (*fetchCmd) Help() string {
	return `Other commands download what they need; this is for working offline later. ` +
		`It looks in $SWARMBENCH_DATA and the cache first, and checks each file's SHA-256.

Examples:

    swarmbench fetch
    swarmbench fetch s1 s2 wine-red
    swarmbench fetch --out data`
}

func (cmd *fetchCmd) Run(ctx context.Context, c *console) error {
	names := strings.FieldsFunc(strings.Join(cmd.Datasets, ","), func(r rune) bool { return r == ',' })
	if len(names) == 0 {
		for _, e := range datasets.Catalog() {
			if e.Origin == datasets.Downloaded {
				names = append(names, e.Name)
			}
		}
	}
	loader := newLoader(c)
	var failures []error
	for _, name := range names {
		paths, err := loader.Fetch(ctx, name, cmd.Out)
		switch {
		case errors.Is(err, datasets.ErrUnavailable):
			failures = append(failures, err)
		case err != nil:
			return err
		case len(paths) == 0:
			fmt.Fprintf(c.stdout, "%-10s  built in\n", name)
		default:
			fmt.Fprintf(c.stdout, "%-10s  %s\n", name, strings.Join(paths, " "))
		}
	}
	if len(failures) > 1 {
		return fmt.Errorf("%d of %d sets are lacking. The first is %w", len(failures), len(names), failures[0])
	}
	return errors.Join(failures...)
}
