package model

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/swarmbench/swarmbench/internal/plural"
)

// Settings are the conditions that all the trials of a group share.
type Settings struct {
	// Passes and Time limit each trial. With neither, each method stops by
	// its own rule.
	Passes int           `json:"passes,omitempty"`
	Time   time.Duration `json:"time_ns,omitempty"`
	// UntilHit also ends a trial when it reaches the best-known value.
	UntilHit bool `json:"until_hit,omitempty"`
	// Timeout, if set, fails a trial that has not ended by then.
	Timeout time.Duration `json:"timeout_ns,omitempty"`
	// Seed is the study's seed, from which each trial's seed derives.
	Seed uint64 `json:"seed"`
	// SharedSeeds gives every method the same seed in a run on an instance.
	SharedSeeds bool `json:"shared_seeds,omitempty"`
}

// Limits are a budget for each trial. With neither, a method runs once, to its
// own stopping rule.
type Limits struct {
	Passes int           `json:"passes,omitempty"`
	Time   time.Duration `json:"time_ns,omitempty"`
}

// Options writes the limits as they follow a method's name: ":budget=own".
func (l Limits) Options() string {
	var options string
	if l.Passes > 0 {
		options += ":budget=" + strconv.Itoa(l.Passes)
	}
	if l.Time > 0 {
		options += ":time=" + l.Time.String()
	}
	return cmp.Or(options, ":budget=own")
}

// For returns the settings under which a method runs, which has these unless it
// has a budget of its own.
func (s Settings) For(m *Method) Settings {
	if m.Limits != nil {
		s.Passes, s.Time = m.Limits.Passes, m.Limits.Time
	}
	return s
}

// OwnRule reports whether each method runs once, under its own stopping rule.
func (s Settings) OwnRule() bool { return s.Passes == 0 && s.Time == 0 }

// Replays reports whether a trial's record is decided by its seed alone, and
// not by the clock.
func (s Settings) Replays(r *Record) bool { return s.Time == 0 && r.Status() != StatusTimeout }

// Budget describes the limits in words, such as "2000 passes" or "own rule".
func (s Settings) Budget() string {
	var limits []string
	if s.Passes > 0 {
		limits = append(limits, strconv.Itoa(s.Passes)+" "+plural.Noun(s.Passes, "pass"))
	}
	if s.Time > 0 {
		limits = append(limits, s.Time.String())
	}
	if s.OwnRule() {
		limits = append(limits, "own rule")
	}
	if s.UntilHit {
		limits = append(limits, "until a hit")
	}
	return strings.Join(limits, " or ")
}
