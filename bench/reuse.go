package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
)

// A storedCell is a cell of one of a folder's plans.
type storedCell struct {
	*model.Cell
	group *model.Group
}

// A pairing is what cells must share before it is worth asking whether their
// trials are the same.
type pairing struct {
	label, data string
	k           int
}

func pairingOf(c *model.Cell) pairing {
	return pairing{label: c.Method.BareLabel(), data: c.Instance.Hash, k: c.Instance.K}
}

// align gives each cell the ID under which a folder's plans have its trials. That
// is its own, unless another version of swarmbench stored them. It returns what
// the user should know of methods whose code may have changed.
func (p *Plan) align(plans []*model.Manifest) (notices []string) {
	stored := map[pairing][]storedCell{}
	for _, m := range plans {
		for _, g := range m.Groups {
			for _, c := range g.Cells {
				stored[pairingOf(c)] = append(stored[pairingOf(c)], storedCell{Cell: c, group: g})
			}
		}
	}
	said := map[string]bool{}
	for _, c := range p.cells {
		same, notice := c.findAmong(stored[pairingOf(c.Cell)])
		for _, member := range c.members {
			member.ID, member.Renamed = same.ID, same.Renamed
		}
		if notice != "" {
			said[notice] = true
		}
	}
	return slices.Sorted(maps.Keys(said))
}

// findAmong returns the stored cell that has the same trials, or else one with
// the cell's own ID.
func (c *cell) findAmong(candidates []storedCell) (same *model.Cell, notice string) {
	// An ID that was used for other code is spoken for, even if an older plan
	// has it with no fingerprint.
	var spokenFor []string
	for _, other := range candidates {
		code := other.Method.Fingerprint
		if code != c.Method.Fingerprint && (code != "" || c.edited) {
			spokenFor = append(spokenFor, other.ID)
		}
	}
	c.unvouched = false
	for _, other := range candidates {
		outdated := other.Renamed != nil && format1Difference(other.Cell, other.group.Settings) != nil
		if outdated || slices.Contains(spokenFor, other.ID) {
			continue
		}
		if !model.SameTrials(c.groups[0], c.members[0], other.group, other.Cell) {
			continue
		}
		c.unvouched = other.Method.Fingerprint != c.Method.Fingerprint
		if c.unvouched {
			notice = "The stored trials of " + c.Method.Name + " are from a version that kept no fingerprint of its code. " +
				"They are used, as no replay showed a change; if it has changed, raise its Revision."
		}
		return other.Cell, notice
	}
	if len(spokenFor) > 0 {
		notice = "The code of " + c.Method.Name + " has changed, so its stored trials are not used."
	}
	return &model.Cell{ID: c.ownID}, notice
}

// format1Difference says why a cell's trials of stored format 1 are not those
// that it would have today, although its method has the same revision.
func format1Difference(c *model.Cell, s model.Settings) error {
	const mostPairedExactly = 200
	switch {
	case s.UntilHit:
		return errors.New("stored format 1 stopped a trial at a hit of its clusters' means, and not of its cost")
	case c.Method.Name == "hg-means" && c.Instance.K > mostPairedExactly:
		return fmt.Errorf("in stored format 1, hg-means paired more than %d centres in another way", mostPairedExactly)
	}
	return nil
}

// detectEdits replays a stored trial of each cell that has no fingerprint to
// vouch for its code. If one differs, it marks the method as edited, so that the
// next [Plan.align] gives it no such trials.
func (p *Plan) detectEdits(ctx context.Context, dir string, o RunOptions) (found bool, err error) {
	doubtful := slices.DeleteFunc(slices.Clone(p.cells), func(c *cell) bool { return !c.unvouched })
	if len(doubtful) == 0 {
		return false, nil
	}
	stored := map[string]*model.Record{}
	err = store.Trials(dir, func(id string, _ *model.Layout, t *model.Trial) {
		if stored[id] == nil || !stored[id].OK() {
			stored[id] = &t.Record
		}
	})
	if err != nil {
		return false, err
	}
	differs := make([]bool, len(doubtful))
	_, err = each(ctx, len(doubtful), RunOptions{Workers: o.Workers}, func(ctx context.Context, i int) error {
		c := doubtful[i]
		old := stored[c.ID]
		if old == nil || c.obstacle != nil || !c.settings.Replays(old) {
			return nil
		}
		fresh, err := c.trial(ctx, old.Run)
		differs[i] = old.Differs(&fresh.Record) != ""
		return err
	})
	if err != nil {
		return false, err
	}
	edited := map[string]bool{}
	for i, c := range doubtful {
		edited[c.Method.Name] = edited[c.Method.Name] || differs[i]
	}
	for _, c := range doubtful {
		c.edited = edited[c.Method.Name]
	}
	return slices.Contains(differs, true), nil
}

// Replaces reports whether a folder holds another study: one that was made by
// another command, and asks for trials that this plan does not.
func (p *Plan) Replaces(dir string) bool {
	old, err := store.ReadManifest(dir)
	if err != nil || p.Command != nil && slices.Equal(old.Command, p.Command) {
		return false
	}
	p.align([]*model.Manifest{old})
	type entry struct{ id, objective string }
	runs := map[entry]int{}
	for _, g := range p.Groups {
		for _, c := range g.Cells {
			at := entry{id: c.ID, objective: g.Objective.Key()}
			runs[at] = max(runs[at], c.Runs)
		}
	}
	for _, g := range old.Groups {
		for _, c := range g.Cells {
			if c.Runs > runs[entry{id: c.ID, objective: g.Objective.Key()}] {
				return true
			}
		}
	}
	return false
}
