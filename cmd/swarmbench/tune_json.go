package main

import (
	"io"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/contest"
)

type tuningJSON struct {
	Best       string               `json:"best"`
	Winner     string               `json:"winner"`
	Default    string               `json:"default"`
	Objective  string               `json:"objective"`
	Ranges     map[string]string    `json:"ranges"`
	Training   []string             `json:"training"`
	Trials     int                  `json:"trials"`
	Candidates int                  `json:"candidates"`
	Verdict    contest.Verdict      `json:"verdict"`
	Chance     float64              `json:"chance"`
	P          float64              `json:"p"`
	Test       []testedInstanceJSON `json:"test"`
	Ablation   []model.AblationStep `json:"ablation"`
	Report     string               `json:"report,omitempty"`
}

// A testedInstanceJSON has median costs, which are null if most runs failed.
type testedInstanceJSON struct {
	Instance string   `json:"instance"`
	Default  *float64 `json:"default"`
	Tuned    *float64 `json:"tuned"`
	Chance   float64  `json:"chance"`
}

func writeTuningJSON(w io.Writer, gain contest.Gain, report string) error {
	out := tuningJSON{
		Best: gain.Best(), Winner: gain.Tuned, Default: gain.Default, Objective: gain.Group.Objective.Spec,
		Ranges: map[string]string{}, Training: gain.Training, Trials: gain.Trials, Candidates: gain.Candidates,
		Verdict: gain.Verdict, Chance: gain.Chance, P: gain.P,
		Ablation: append([]model.AblationStep{}, gain.Ablation...), Report: report,
	}
	for _, p := range gain.Ranges {
		out.Ranges[p.Name] = p.Value
	}
	for _, in := range gain.Instances {
		out.Test = append(out.Test, testedInstanceJSON{
			Instance: in.Instance.Label, Chance: in.Chance,
			Default: finiteOrNull(in.Default), Tuned: finiteOrNull(in.Tuned),
		})
	}
	return printIndentedJSON(w, out)
}
