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

// Version is the newest version of the protocol. A program's first line names the one that it speaks.
const Version = 2

const mostDeclarations = 10_000

var parameterName = regexp.MustCompile(`^[\w-]+$`)

// Declarations are what a program says of itself when it starts.
type declarations struct {
	info   algorithms.Info
	binary bool
	// knowsObjectives is set for a program that is told its objective, and whose
	// requests are in those terms. Version 1 took them to be in the sum of squares.
	knowsObjectives bool
	sources         []string
	libraries       []string
	lines           []string // all but the sources

	fields   []reflect.StructField
	defaults []param.Option
	settings any // a struct of those fields, with those defaults
}

func readDeclarations(w *wire) (*declarations, error) {
	version, err := readVersion(w)
	if err != nil {
		return nil, err
	}
	d := &declarations{info: algorithms.Info{Objective: algorithms.SSE, Unmetered: true}, knowsObjectives: version > 1}
	for range mostDeclarations {
		line, err := w.readLine(longestLine)
		if err != nil {
			return nil, err
		}
		if verb, _ := cutWord(line); verb == "ready" {
			w.binary = d.binary
			return d, d.complete()
		}
		if err := d.add(line); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("it declares more than %d lines", mostDeclarations)
}

func readVersion(w *wire) (int, error) {
	line, err := w.readLine(longestLine)
	if err != nil {
		return 0, err
	}
	verb, text := cutWord(line)
	if verb != "swarmbench" {
		return 0, strayError(line, fmt.Sprintf(`"swarmbench %d"`, Version))
	}
	version, err := strconv.Atoi(text)
	if err != nil || version < 1 || version > Version {
		return 0, fmt.Errorf("it speaks version %.20q of the protocol, and this swarmbench speaks 1 to %d",
			text, Version)
	}
	return version, nil
}

func (d *declarations) add(line string) error {
	verb, rest := cutWord(line)
	if (verb == "metered" || verb == "binary") && rest != "" {
		return fmt.Errorf("%.80q: %s takes no value; leave the line out to say no", line, verb)
	}
	switch verb {
	case "source":
		d.sources = append(d.sources, rest)
		return nil
	case "summary":
		d.info.Summary = rest
	case "citation":
		d.info.Citation = rest
	case "version":
		d.libraries = append(d.libraries, rest)
	case "digest": // it counts only in the fingerprint, as every line does
	case "objective":
		d.info.Objective = strings.ToLower(rest)
	case "metered":
		d.info.Unmetered = false
	case "binary":
		d.binary = true
	case "param":
		if err := d.addParameter(rest); err != nil {
			return fmt.Errorf("%.80q: %w", line, err)
		}
	default:
		return strayError(line, `a declaration or "ready"`)
	}
	d.lines = append(d.lines, line)
	return nil
}

// addParameter reads NAME TYPE DEFAULT [min=X] [max=X] [choices=A,B] [tune=RANGE] [HELP],
// and makes it a field like those of a method written in Go.
func (d *declarations) addParameter(text string) error {
	name, text := cutWord(text)
	kind, text := cutWord(text)
	words := strings.Fields(text)
	zero := map[string]any{"int": 0, "float": 0.0, "bool": false, "string": ""}[kind]
	switch {
	case zero == nil || len(words) == 0:
		return errors.New("write param NAME TYPE DEFAULT, where TYPE is int, float, bool or string")
	case !parameterName.MatchString(name):
		return errors.New("a parameter's name holds only letters, digits, - and _")
	case name == "polish":
		return errors.New("every method has the parameter polish already; choose another name")
	}
	tag, err := structTag(name, words[1:])
	if err != nil {
		return err
	}
	d.defaults = append(d.defaults, param.Option{Key: name, Value: words[0]})
	d.fields = append(d.fields, reflect.StructField{
		Name: fmt.Sprint("P", len(d.fields)),
		Type: reflect.TypeOf(zero),
		Tag:  tag,
	})
	return nil
}

// structTag takes the words after a parameter's default.
func structTag(name string, words []string) (reflect.StructTag, error) {
	tags := []string{fmt.Sprintf("param:%q", name)}
	for ; len(words) > 0; words = words[1:] {
		key, value, found := strings.Cut(words[0], "=")
		if !found || !slices.Contains([]string{"min", "max", "choices", "tune"}, key) {
			break
		}
		_, err := strconv.ParseFloat(value, 64)
		if err != nil && (key == "min" || key == "max") {
			return "", fmt.Errorf("%s must be a number", key)
		}
		tags = append(tags, fmt.Sprintf("%s:%q", key, value))
	}
	tags = append(tags, fmt.Sprintf("help:%q", strings.Join(words, " ")))
	return reflect.StructTag(strings.Join(tags, " ")), nil
}

// complete checks the declarations together.
func (d *declarations) complete() (err error) {
	d.settings, err = param.Apply(reflect.Zero(reflect.StructOf(d.fields)).Interface(), d.defaults)
	if err != nil {
		return err
	}
	if len(d.libraries) > 0 {
		d.info.Notes = "Uses " + strings.Join(d.libraries, ", ") + "."
	}
	if d.info.Objective == algorithms.Contest {
		d.info.Accepts = algorithms.AnyObjective
		d.knowsObjectives = true
	}
	for _, p := range param.List(d.settings) {
		if p.Name == "objective" && d.info.Accepts != algorithms.OnlyItsOwn {
			return errors.New("a method that follows the contest has the parameter objective already; " +
				"choose another name, or declare an objective")
		}
		if p.Tune == "" {
			continue
		}
		if _, err := p.Domain(p.Tune); err != nil {
			return fmt.Errorf("cannot tune %w", err)
		}
	}
	return nil
}
