package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/distinct"
)

type completionCmd struct {
	Shell string `arg:"" name:"bash|zsh|fish" help:"Your shell."`
}

func (*completionCmd) Help() string {
	return `Put the line for your shell in its start-up file.

Examples:

    eval "$(swarmbench completion bash)"
    eval "$(swarmbench completion zsh)"
    swarmbench completion fish | source`
}

// Each script calls swarmbench again with the line so far in COMP_LINE.
func (cmd *completionCmd) Run(_ context.Context, c *console) error {
	const bash = "complete -o default -C swarmbench swarmbench"
	script, ok := map[string]string{
		"bash": bash,
		"zsh":  "autoload -U +X compinit bashcompinit\n(( $+functions[compdef] )) || compinit\nbashcompinit\n" + bash,
		"fish": `complete -c swarmbench -a '(env COMP_LINE=(commandline -cp) swarmbench)'`,
	}[strings.ToLower(cmd.Shell)]
	if !ok {
		return usageErrorf("no completion for %q; choose from bash, zsh, fish", cmd.Shell)
	}
	_, err := fmt.Fprintln(c.stdout, script)
	return err
}

// completeLine answers a shell that asks for completions. The shell itself
// offers files where this offers nothing.
func completeLine(parser *kong.Kong) error {
	var methods, measures, objectives, sets []string
	for _, listing := range bench.Builtins() {
		for _, m := range listing.Methods {
			methods = append(methods, m.Info().Name)
		}
		for _, m := range listing.Measures {
			measures = append(measures, m.Name)
		}
	}
	measures = distinct.Of(measures)
	for _, f := range algorithms.ObjectiveFunctions() {
		objectives = append(objectives, f.Info().Name)
	}
	for _, entry := range datasets.Catalog() {
		sets = append(sets, entry.Name)
	}
	root, err := kongplete.Command(parser)
	if err != nil {
		return err
	}
	// By the name of a flag or of a first argument, in any command.
	predictors := map[string]complete.Predictor{
		"alg": listOf(methods), "control": listOf(methods), "data": listOf(sets), "dataset": listOf(sets),
		"objective": listOf(objectives), "measure": listOf(measures), "measures": listOf(measures),
		"study": complete.PredictSet(study.Builtins()...),
	}
	for _, node := range parser.Model.Children {
		command := root.Sub[node.Name]
		for _, flag := range node.Flags {
			if names, ok := predictors[flag.Name]; ok {
				command.GlobalFlags["--"+flag.Name] = names
			}
		}
		first := node.Positional[0].Name
		command.Args = predictors[strings.ToLower(first)]
		if strings.Contains(first, "|") {
			command.Args = complete.PredictSet(strings.Split(first, "|")...)
		}
		root.Sub[node.Name] = command
	}
	completer := complete.New(parser.Model.Name, root)
	completer.Out = parser.Stdout
	completer.Complete()
	return nil
}

// listOf completes the last name in a list with commas.
func listOf(names []string) complete.Predictor {
	return complete.PredictFunc(func(args complete.Args) (words []string) {
		earlier := args.Last[:strings.LastIndex(args.Last, ",")+1]
		for _, name := range names {
			words = append(words, earlier+name)
		}
		return words
	})
}
