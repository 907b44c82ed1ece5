package datasets

import (
	"fmt"
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench/internal/table"
)

// complete makes each answer to a question the whole spec, as it would be typed in a shell.
func complete(err error, spec string) error {
	return table.Complete(err, func(a table.Answer) string { return shellquote.Join(table.AddOption(spec, a.Option)) })
}

// mostClassAnswers keeps a question about the classes on one screen.
const mostClassAnswers = 6

// classAnswers offers the columns that could hold the classes, from the last.
func (in *Instance) classAnswers() []table.Answer {
	var answers []table.Answer
	for _, column := range slices.Backward(in.categories) {
		answers = append(answers, table.Option("class", column, "if that column holds the true classes"))
	}
	return answers
}

// NeedK returns an error with the remedy if K is unknown.
func (in *Instance) NeedK() error {
	if in.K > 0 {
		return nil
	}
	answers := append([]table.Answer{table.Option("k", 3, "for 3 clusters, say")}, in.classAnswers()...)
	cause := fmt.Sprintf("%s has no classes from which to take k, the number of clusters", in.Label)
	return complete(table.Ask(cause, answers...), in.typed)
}

// NeedClasses returns an error with the remedy if there are no classes.
func (in *Instance) NeedClasses() error {
	if in.Classes != nil {
		return nil
	}
	answers := in.classAnswers()
	if answers == nil {
		answers = append(answers, table.Option("class", "last", "if they are in the last column"))
	}
	answers = append(answers, table.Option("classes", "FILE", "if they are in a file of their own"))
	return complete(table.Ask(in.Label+" has no classes", answers...), in.typed)
}

// WhyK says in a sentence where the K of a file comes from. It is empty if K is
// unknown, was given, or is the catalogue's.
func (in *Instance) WhyK() string {
	if !in.kFromClasses || in.K == 0 {
		return ""
	}
	return fmt.Sprintf("k = %d, the number of classes.", in.K)
}
