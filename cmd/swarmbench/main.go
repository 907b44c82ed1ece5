// Swarmbench pits clustering heuristics against each other, and writes reports
// that can be published. Run swarmbench --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/internal/table"
)

// cli lists the commands. Each is a struct of flags in a file of its own, with
// a method Run(context.Context, *console) error, and examples in Help() string.
type cli struct {
	Run        runCmd        `cmd:"" help:"Run a study and write its report."`
	Report     reportCmd     `cmd:"" help:"Write the report of stored results, as Markdown, HTML or LaTeX."`
	Export     exportCmd     `cmd:"" help:"Write a study's trials as CSV, JSON or Go benchmark text."`
	Labels     labelsCmd     `cmd:"" help:"Write the cluster of each row, for a stored trial."`
	Compare    compareCmd    `cmd:"" help:"Compare results from anywhere, or before and after a change."`
	Cluster    clusterCmd    `cmd:"" help:"Cluster one data set or file, or help to choose k."`
	Bound      boundCmd      `cmd:"" help:"Prove how far the best clustering is from the optimum."`
	Tune       tuneCmd       `cmd:"" help:"Find good parameters for a method, and test them on other data."`
	Discretize discretizeCmd `cmd:"" aliases:"discretise" help:"Cut a table's attributes into few intervals."`
	List       listCmd       `cmd:"" help:"List the methods, objectives, measures, data sets or studies."`
	Fetch      fetchCmd      `cmd:"" help:"Download data sets, for working offline."`
	Dataset    datasetCmd    `cmd:"" help:"Write out a data set as CSV or NumPy .npy."`
	Verify     verifyCmd     `cmd:"" help:"Replay stored trials and compare the bits."`
	Merge      mergeCmd      `cmd:"" help:"Join folders that hold parts of one study."`
	Pack       packCmd       `cmd:"" help:"Write a ZIP file of a study, to go with a paper."`
	Submit     submitCmd     `cmd:"" help:"Run a study on a Slurm cluster."`
	Completion completionCmd `cmd:"" help:"Print the script that makes a shell complete commands and names."`

	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Swarmbench pits clustering heuristics against each other at equal budgets,
and writes a report that can be published.

Start with "swarmbench run --data iris,wine --runs 10" or "swarmbench cluster iris".`

// The exit codes.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// A console is a command's view of its process. Results go to stdout, and
// progress and notices to stderr.
type console struct {
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
}

// noticef writes a line to stderr.
func (c *console) noticef(format string, args ...any) {
	c.notice(fmt.Sprintf(format, args...))
}

// notice spells out control characters, which the name of a file may have.
func (c *console) notice(text string) { fmt.Fprintln(c.stderr, table.Printable(text)) }

func (c *console) notices(texts []string) {
	for _, text := range texts {
		c.notice(text)
	}
}

// A usageError is a wrong command line, as opposed to a failure to carry one out.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

func main() {
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run carries out a command line and returns the exit code.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	err := dispatch(ctx, &console{args: args, stdin: stdin, stdout: stdout, stderr: stderr})
	if err == nil {
		return exitOK
	}
	fmt.Fprintln(stderr, "swarmbench:", table.Printable(err.Error()))
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}

func dispatch(ctx context.Context, c *console) error {
	answered := false // by --help or --version
	parser, err := kong.New(&cli{},
		kong.Name("swarmbench"),
		kong.Description(description),
		kong.Vars{"version": "swarmbench " + bench.Version()},
		kong.Writers(c.stdout, c.stderr),
		kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(c),
	)
	if err != nil {
		return err
	}
	if os.Getenv("COMP_LINE") != "" {
		return completeLine(parser)
	}
	command, err := parser.Parse(normalize(c.args))
	if answered {
		return nil
	}
	if err != nil {
		return usageErrorf("%w; see %s --help", err, commandName(err))
	}
	return execute(ctx, command)
}

// execute runs a command, and gives it only a moment to end after a signal. The
// exceptions then still have their best answer to write.
func execute(ctx context.Context, command *kong.Context) error {
	const patience = 700 * time.Millisecond
	done := make(chan error, 2)
	go func() { done <- command.Run() }()
	answersWhenStopped := []string{"cluster", "bound"}
	if !slices.Contains(answersWhenStopped, command.Selected().Name) {
		defer context.AfterFunc(ctx, func() { time.AfterFunc(patience, func() { done <- ctx.Err() }) })()
	}
	err := <-done
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; to go on, run the same command again")
	}
	return err
}

// normalize accepts a command in any letter case, and "help COMMAND".
func normalize(args []string) []string {
	if len(args) == 0 {
		return args
	}
	command := strings.ToLower(args[0])
	if command == "help" {
		return append(normalize(args[1:]), "--help")
	}
	return append([]string{command}, shieldStdin(args[1:])...)
}

// shieldStdin keeps standard input with options, "-:k=3", from being read as a flag.
func shieldStdin(args []string) []string {
	i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-:") })
	switch {
	case i < 0 || slices.Contains(args, "--"):
		return args
	case i > 0 && args[i-1] == "--data":
		return slices.Concat(args[:i-1], []string{"--data=" + args[i]}, args[i+1:])
	}
	return slices.Concat(args[:i], args[i+1:], []string{"--", args[i]})
}

// commandName returns the command whose flags were being read when err arose.
func commandName(err error) string {
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context.Selected() != nil {
		return parse.Context.Selected().FullPath()
	}
	return "swarmbench"
}
