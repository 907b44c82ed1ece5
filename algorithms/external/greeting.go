package external

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/param"
)

// Version is the version of the protocol, which a program's first line names.
const Version = 1

const mostGreetingLines = 10_000

// A greeting is what a program declares when it starts.
type greeting struct {
	info     algorithms.Info
	binary   bool
	sources  []string
	lines    []string // all but the sources
	fields   []reflect.StructField
	defaults []param.Option
	settings any
}

func readGreeting(w *wire) (greeting, error) {
	g := greeting{info: algorithms.Info{Objective: algorithms.SSE, Unmetered: true}}
	first, err := w.readLine(longestLine)
	if err != nil {
		return g, err
	}
	switch verb, version := cutWord(first); {
	case verb != "swarmbench":
		return g, strayError(first, fmt.Sprintf(`"swarmbench %d"`, Version))
	case version != strconv.Itoa(Version):
		return g, fmt.Errorf("it speaks version %.20q of the protocol, and this swarmbench speaks %d", version, Version)
	}
	for range mostGreetingLines {
		line, err := w.readLine(longestLine)
		if err != nil {
			return g, err
		}
		if verb, _ := cutWord(line); verb == "ready" {
			w.binary = g.binary
			g.settings, err = param.Apply(reflect.Zero(reflect.StructOf(g.fields)).Interface(), g.defaults)
			return g, err
		}
		if err := g.declare(line); err != nil {
			return g, err
		}
	}
	return g, fmt.Errorf("the greeting has more than %d lines", mostGreetingLines)
}

func (g *greeting) declare(line string) error {
	switch verb, rest := cutWord(line); verb {
	case "source":
		g.sources = append(g.sources, rest)
		return nil
	case "summary":
		g.info.Summary = rest
	case "citation":
		g.info.Citation = rest
	case "version":
		g.info.Notes = strings.TrimSpace(g.info.Notes + " Uses " + rest + ".")
	case "objective":
		g.info.Objective = strings.ToLower(rest)
	case "metered", "binary":
		if rest != "" {
			return fmt.Errorf("%.80q: %s takes no value; leave the line out to say no", line, verb)
		}
		g.binary = g.binary || verb == "binary"
		g.info.Unmetered = g.info.Unmetered && verb != "metered"
	case "param":
		if err := g.declareParameter(rest); err != nil {
			return fmt.Errorf("%.80q: %w", line, err)
		}
	default:
		return strayError(line, `a declaration or "ready"`)
	}
	g.lines = append(g.lines, line)
	return nil
}

// declareParameter reads NAME TYPE DEFAULT [min=X] [max=X] [choices=A,B] [HELP],
// and makes it a field like those of an algorithm written in Go.
func (g *greeting) declareParameter(text string) error {
	name, text := cutWord(text)
	kind, text := cutWord(text)
	words := strings.Fields(text)
	zero := map[string]any{"int": 0, "float": 0.0, "bool": false, "string": ""}[kind]
	switch {
	case zero == nil || len(words) == 0:
		return errors.New("write param NAME TYPE DEFAULT, where TYPE is int, float, bool or string")
	case !regexp.MustCompile(`^[\w-]+$`).MatchString(name):
		return errors.New("a parameter's name holds only letters, digits, - and _")
	case name == "polish":
		return errors.New("every method has the parameter polish already; choose another name")
	}
	g.defaults = append(g.defaults, param.Option{Key: name, Value: words[0]})
	tags := []string{fmt.Sprintf("param:%q", name)}
	for words = words[1:]; len(words) > 0; words = words[1:] {
		key, value, found := strings.Cut(words[0], "=")
		if !found || !slices.Contains([]string{"min", "max", "choices"}, key) {
			break
		}
		if _, err := strconv.ParseFloat(value, 64); err != nil && key != "choices" {
			return fmt.Errorf("%s must be a number", key)
		}
		tags = append(tags, fmt.Sprintf("%s:%q", key, value))
	}
	tag := strings.Join(append(tags, fmt.Sprintf("help:%q", strings.Join(words, " "))), " ")
	g.fields = append(g.fields, reflect.StructField{Name: fmt.Sprint("P", len(g.fields)), Type: reflect.TypeOf(zero), Tag: reflect.StructTag(tag)})
	return nil
}
