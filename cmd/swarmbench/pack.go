package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/swarmbench/swarmbench/internal/pack"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/table"
)

type packCmd struct {
	Dir     string `arg:"" help:"A folder of results."`
	File    string `arg:"" help:"The ZIP file to write."`
	Centers bool   `aliases:"centres" help:"Also pack the centres found on your own data. A centre can be a row."`
}

func (*packCmd) Help() string {
	return "Writes what goes with a paper: the plan, the records and the report, with the study file and the " +
		"sources of plug-ins, and lists them. It holds no data and no absolute paths. Unpacked, it is a folder " +
		`of results, which others can report on and add their own methods to.

Example:

    swarmbench pack results/mine mine.zip`
}

func (cmd *packCmd) Run(c *console) error {
	if !strings.EqualFold(filepath.Ext(cmd.File), ".zip") {
		return usageErrorf("the name %q must end in .zip; write swarmbench pack DIR FILE.zip", cmd.File)
	}
	if err := checkOutputs("FILE", false, []string{cmd.File}); err != nil {
		return err
	}
	contents, err := pack.Write(cmd.File, cmd.Dir, pack.Options{Centers: cmd.Centers})
	if err != nil {
		return err
	}
	var listing strings.Builder
	for _, file := range contents.Files {
		fmt.Fprintf(&listing, "%10d  %s\n", file.Size, table.Printable(file.Name))
	}
	fmt.Fprintf(&listing, "Packed %s into %s.\n", plural.Count(len(contents.Files), "file"), table.Printable(cmd.File))
	_, err = fmt.Fprint(c.stdout, listing.String())
	c.notices(contents.Notices)
	return err
}
