package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
)

// A Question is a refusal of something that can be read in several ways.
type Question struct {
	Cause string
	// Answers has the likeliest first.
	Answers []Answer
}

// An Answer is one reading, and how to ask for it.
type Answer struct {
	// Option follows the path of the file, as in "header=yes". Flags go on the command line.
	Option string
	Flags  []string
	// Text is what to type: at first the option or the flags alone, until a
	// caller who knows the rest makes it complete.
	Text string
	// If says when this is the right reading.
	If string
}

// Ask returns a question.
func Ask(cause string, answers ...Answer) *Question { return &Question{Cause: cause, Answers: answers} }

// Option returns an answer that is an option of the file.
func Option(key string, value any, condition string) Answer {
	option := fmt.Sprintf("%s=%v", key, value)
	return Answer{Option: option, Text: option, If: condition}
}

// Flags returns an answer that is some arguments of the command.
func Flags(condition string, arguments ...string) Answer {
	if len(arguments) == 2 && strings.HasPrefix(arguments[1], "-") { // or the value would pass for a flag
		arguments = []string{arguments[0] + "=" + arguments[1]}
	}
	return Answer{Flags: arguments, Text: strings.Join(arguments, " "), If: condition}
}

// Error gives each answer a line of its own, with its condition as a comment for the shell.
func (q *Question) Error() string {
	var b strings.Builder
	b.WriteString(q.Cause + ". Use:")
	width := 0
	for _, a := range q.Answers {
		width = max(width, len([]rune(a.Text)))
	}
	for _, a := range q.Answers {
		fmt.Fprintf(&b, "\n  %-*s  # %s", width, PrintablePath(a.Text), PrintablePath(a.If))
	}
	return Printable(b.String())
}

// Complete rewrites what to type for each answer, if err ends in a question.
func Complete(err error, text func(Answer) string) error {
	q, ok := errors.AsType[*Question](err)
	if !ok {
		return err
	}
	place := strings.TrimSuffix(err.Error(), q.Error())
	completed := Ask(q.Cause, slices.Clone(q.Answers)...)
	for i, a := range q.Answers {
		completed.Answers[i].Text = text(a)
	}
	return fmt.Errorf("%s%w", place, completed)
}

// AddOption returns a path and its options with one more. A list grows, and any other value is replaced.
func AddOption(spec, option string) string {
	name, options := param.Split(spec)
	key, value, _ := strings.Cut(option, "=")
	i := slices.IndexFunc(options, func(o param.Option) bool { return o.Key == key })
	switch {
	case i < 0:
		options = append(options, param.Option{Key: key, Value: value})
	case key == "ignore" || key == "keep" || key == "omit" || key == "fill":
		options[i].Value += "+" + value
	default:
		options[i].Value = value
	}
	return param.Join(name, options)
}

// Respell accepts the other ways in which people write the options of a [Layout].
func Respell(given []param.Option) []param.Option {
	spellings := map[string]map[string]string{
		"header":  {"true": "yes", "false": "no", "none": "no"},
		"sep":     {",": "comma", ";": "semicolon", `\t`: "tab", "|": "pipe"},
		"decimal": {".": "point", "dot": "point", ",": "comma"},
	}
	given = slices.Clone(given)
	for i, o := range given {
		if usual, ok := spellings[o.Key][strings.ToLower(o.Value)]; ok {
			given[i].Value = usual
		}
	}
	return given
}
