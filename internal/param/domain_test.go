package param

import (
	"strings"
	"testing"
)

func parameterNamed(t *testing.T, name string) Param {
	t.Helper()
	for _, p := range List(method{}) {
		if p.Name == name {
			return p
		}
	}
	t.Fatalf("no parameter %s", name)
	return Param{}
}

func TestDomain(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"inertia", "-0.50..0.9", "-0.5..0.9"},
		{"inertia", "0.5, 0.50, 1", "0.5,1"},
		{"swarm", "4 .. 1e2, LOG", "4..100,log"},
		{"reset", "choices", "global,personal"},
		{"reset", "Personal,global", "personal,global"},
		{"fast", "choices", "false,true"},
	} {
		got, err := parameterNamed(t, c.name).Domain(c.text)
		if err != nil || got.String() != c.want {
			t.Errorf("%s=%s: got %v, %v; want %s", c.name, c.text, got, err, c.want)
		}
	}
}

func TestDomainRefuses(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"swarm", "0..10", "must be 1 to 100"},
		{"swarm", "1.5..10", "whole number"},
		{"swarm", "10..10", "lower number to a higher"},
		{"swarm", "choices", "declares no choices"},
		{"swarm", "5,5", "different values"},
		{"inertia", "0..1,log", "above 0"},
		{"inertia", "-1e308..1e308", "too wide"},
		{"inertia", "0..", "must be a number"},
		{"reset", "global,local", "global or personal"},
		{"reset", "1..2", "not a number"},
	} {
		_, err := parameterNamed(t, c.name).Domain(c.text)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s=%s: got %v, want %q", c.name, c.text, err, c.want)
		}
	}
}
