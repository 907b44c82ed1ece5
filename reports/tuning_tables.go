package reports

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

const chanceNote = "Wins: how often a tuned run beats a default one on the same instance, with ties as half; " +
	"50% is no gain."

func (c tunedContest) verdictTable() doc.Table {
	t := doc.Table{
		ID:      "tuning" + c.suffix,
		Caption: doc.T(c.where, "Each method’s tuned setting against its defaults, on ", c.unseen(), "."),
		Columns: present.Columns("method"),
		Notes:   []doc.Text{doc.T(chanceNote)},
	}
	ranked := c.before != c.after
	if ranked {
		t.Columns = append(t.Columns,
			doc.Column{Title: "defaults", Group: "mean rank"}, doc.Column{Title: "tuned", Group: "mean rank"})
	}
	t.Columns = append(t.Columns,
		doc.Column{Title: "wins"}, doc.Column{Title: "p"}, doc.Column{Title: "verdict", Kind: doc.Names})
	for _, gain := range c.gains {
		row := []any{c.print.marked(gain.Default, c.before.footnotes)}
		if ranked {
			row = append(row, number.Fixed(c.rankBefore(gain), 2), number.Fixed(c.rankAfter(gain), 2))
		}
		wins, p := number.Missing, number.Missing
		if gain.Test != "" {
			wins, p = number.Share(gain.Chance), number.P(gain.P, c.level())
		}
		verdict := string(gain.Verdict)
		if len(gain.Ranges) == 0 {
			verdict = "nothing to tune"
		}
		t.Row(append(row, wins, p, verdict)...)
	}
	table, _ := keyed([]doc.Block{t}, c.before.footnotes)[0].(doc.Table)
	return table
}

// mediansTable sets the default and the tuned results side by side.
func (c tunedContest) mediansTable() doc.Table {
	t := doc.Table{
		ID:      "tuning-medians" + c.suffix,
		Caption: doc.T(c.where, "The median ", c.after.Objective.Title, " with the defaults, and tuned."),
		Columns: slices.Concat(present.Columns("method"), present.Columns("instance", "defaults", "tuned", "change", "wins")),
		Notes:   []doc.Text{doc.T(chanceNote)},
	}
	for _, gain := range c.gains {
		t.StartGroup()
		for _, in := range gain.Instances {
			if !slices.Contains(c.Instances, in.Instance) {
				continue
			}
			before, after := c.medianPair(in)
			t.Row(c.methodName(gain), c.print.name(in.Instance.Label), before, after, change(in), number.Share(in.Chance))
		}
	}
	return t
}

func (c tunedContest) medianPair(in contest.InstanceGain) (before, after string) {
	const usualDigits = 6
	digits := c.print.Digits
	if digits == 0 {
		digits = usualDigits
	}
	format := number.Column(digits, in.Default, in.Tuned)
	write := func(cost float64) string {
		if math.IsInf(cost, 0) {
			return "failed"
		}
		return format.Text(cost)
	}
	return write(in.Default), write(in.Tuned)
}

func change(in contest.InstanceGain) string {
	ratio := in.Tuned / in.Default
	if math.IsNaN(ratio) || math.IsInf(in.Tuned+in.Default, 0) || in.Default == 0 {
		return number.Missing
	}
	return signed(100*(ratio-1), 2) + "%"
}

// signed writes a value with its sign, unless it rounds to 0.
func signed(value float64, decimals int) string {
	size := number.Fixed(math.Abs(value), decimals)
	switch {
	case size == number.Fixed(0, decimals):
		return size
	case value < 0:
		return "−" + size
	}
	return "+" + size
}

func (c tunedContest) settingsTable() doc.Table {
	t := doc.Table{
		ID:      "tuning-settings" + c.suffix,
		Caption: doc.T(c.where, "The ranges searched, and the values chosen."),
		Columns: slices.Concat(present.Columns("method"), present.Columns("parameter"),
			present.Columns("range", "default", "tuned")),
	}
	for _, gain := range c.gains {
		if len(gain.Ranges) == 0 {
			continue
		}
		t.StartGroup()
		winner := gain.Iterations[len(gain.Iterations)-1].Leader
		for i, searched := range gain.Ranges {
			t.Row(c.methodName(gain), searched.Name, rangeInWords(searched.Value), defaultOf(gain, i), winner[i])
		}
	}
	return t
}

func rangeInWords(text string) string {
	return strings.NewReplacer("..", " to ", ",log", ", logarithmic", ",", ", ").Replace(text)
}

// defaultOf returns the default of one of the tuned parameters.
func defaultOf(gain contest.Gain, parameter int) string {
	for _, step := range gain.Ablation {
		if step.Parameter == gain.Ranges[parameter].Name {
			return step.From
		}
	}
	return gain.Iterations[len(gain.Iterations)-1].Leader[parameter] // tuning kept it
}

func (c tunedContest) raceTables(gain contest.Gain) []doc.Block {
	if len(gain.Ranges) == 0 {
		return nil
	}
	blocks := []doc.Block{c.raceTable(gain)}
	if len(gain.Ablation) > 0 {
		blocks = append(blocks, c.ablationTable(gain))
	}
	return blocks
}

func (c tunedContest) raceTable(gain contest.Gain) doc.Table {
	name, _ := param.Split(gain.Default)
	t := doc.Table{
		ID: "race-" + name + c.suffix,
		Caption: doc.T(c.where, "The race of ", c.methodName(gain), ": ", plural.Count(gain.Candidates, "candidate"),
			" in ", plural.Count(gain.Trials, "trial"), "."),
		Columns: []doc.Column{{Title: "iteration"}, {Title: "heats", Kind: doc.Names}, {Title: "final"}, {Title: "trials"}},
		Notes: []doc.Text{doc.T("12×4 means that 12 candidates were compared on 4 trials each. ",
			"The better half of a heat goes on. The last two meet the best three of the iteration before in the final.")},
	}
	for _, searched := range gain.Ranges {
		t.Columns = append(t.Columns, doc.Column{Title: searched.Name, Group: "leader"})
	}
	for i, iteration := range gain.Iterations {
		stages := present.Map(iteration.Stages, func(s model.Stage) string {
			return fmt.Sprintf("%d×%d", s.Candidates, s.Trials)
		})
		heats, final := stages[:len(stages)-1], stages[len(stages)-1]
		row := []any{i + 1, strings.Join(heats, ", "), final, number.Count(iteration.Trials)}
		for _, value := range iteration.Leader {
			row = append(row, value)
		}
		t.Row(row...)
	}
	return t
}

func (c tunedContest) ablationTable(gain contest.Gain) doc.Table {
	name, _ := param.Split(gain.Default)
	runs := plural.Count(gain.AblationRuns*len(gain.Training), "new run")
	t := doc.Table{
		ID: "ablation-" + name + c.suffix,
		Caption: doc.T(c.where, "Which parameters of ", c.methodName(gain), " matter: from the defaults to the winner, ",
			"with the most helpful change first."),
		Columns: present.Columns("parameter", "from", "to", "wins so far", "gain, points"),
		Notes: []doc.Text{doc.T(chanceNote, " Each setting had ", runs, " on the training instances. ",
			"The order is chosen from these same runs, so small gains may be chance.")},
	}
	gains := stepGains(gain.Ablation)
	for i, step := range gain.Ablation {
		t.Row(step.Parameter, step.From, step.To, number.Share(step.Chance), signed(100*gains[i], 0))
	}
	return t
}
