package param

import (
	"reflect"
	"strings"
	"testing"
)

type motion struct {
	Inertia float64 `param:"inertia"`
}

type method struct {
	motion
	Swarm int    `param:"swarm" min:"1" max:"100"`
	Reset string `param:"reset" choices:"global,personal"`
	Fast  bool   `param:"fast"`
}

func TestSplit(t *testing.T) {
	for spec, want := range map[string][]any{
		"iris":                       {"iris", []Option(nil)},
		" pso : Swarm = 20:c1=1.5":   {"pso", []Option{{"swarm", "20"}, {"c1", "1.5"}}},
		`C:\d.csv:labels=D:\l.txt`:   {`C:\d.csv`, []Option{{"labels", `D:\l.txt`}}},
		"data 10:30.csv:class=a=b c": {"data 10:30.csv", []Option{{"class", "a=b c"}}},
	} {
		name, options := Split(spec)
		if got := []any{name, options}; !reflect.DeepEqual(got, want) {
			t.Errorf("Split(%q) = %v, want %v", spec, got, want)
		}
	}
}

func TestApplyCopies(t *testing.T) {
	proto := &method{Swarm: 10, Reset: "global"}
	_, options := Split("m:SWARM=2e1:inertia=-0.50:reset=Personal:fast=TRUE")
	got, err := Apply[any](proto, options)
	if want := (&method{motion{-0.5}, 20, "personal", true}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if proto.Swarm != 10 {
		t.Error("the prototype changed")
	}
	if p := List(got)[0]; p.Name != "inertia" || p.Value != "-0.5" {
		t.Errorf("first parameter is %+v", p)
	}
}

func TestApplyRefuses(t *testing.T) {
	for spec, want := range map[string]string{
		"m:swram=3":         "did you mean swarm?",
		"m:swarm=0":         "swarm=0: must be 1 to 100",
		"m:swarm=2.5":       "whole number",
		"m:inertia=NaN":     "must be a number",
		"m:reset=x":         "global or personal",
		"m:fast=2":          "true or false",
		"m:swarm=2:swarm=3": "given twice",
	} {
		_, options := Split(spec)
		if _, err := Apply(method{Swarm: 10, Reset: "global"}, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}
