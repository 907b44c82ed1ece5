package main

import (
	"context"
	"io"
	"path/filepath"
	"strings"
)

type datasetCmd struct {
	Data string `arg:"" help:"A data set (see \"list datasets\") or a file, with any options: wine:scale=zscore."`
	Out  string `short:"o" default:"-" placeholder:"FILE" help:"Where to write it (default: standard output)."`
}

func (*datasetCmd) Help() string {
	return `Writes the very values that the methods get, for use in another program. CSV has a header, and ` +
		`any classes in a last column. A name that ends in .npy gets a NumPy array of the values alone.

Examples:

    swarmbench dataset iris > iris.csv
    swarmbench dataset blobs:n=100000:d=8 --out blobs.npy
    swarmbench dataset plants.xlsx:scale=zscore --out scaled.csv`
}

func (cmd *datasetCmd) Run(ctx context.Context, c *console) error {
	paths := []string{cmd.Out}
	if err := checkOutputs("--out", false, paths); err != nil {
		return err
	}
	in, err := newLoader(c).Load(ctx, cmd.Data)
	if err != nil {
		return err
	}
	if err := spareInput(in, paths); err != nil {
		return err
	}
	c.notices(in.Notes)
	if in.Credit != "" {
		c.noticef("Credit: %s.", in.Credit)
	}
	return writeTo(c, cmd.Out, func(w io.Writer) error {
		if strings.EqualFold(filepath.Ext(cmd.Out), ".npy") {
			return in.WriteNPY(w)
		}
		return in.WriteCSV(w)
	})
}
