package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"
)

// plan returns the plan that the flags ask for, and the folder for its results.
func (f *studyFlags) plan(ctx context.Context, c *console) (plan *bench.Plan, dir string, err error) {
	env := bench.Environment{Stdin: c.stdin, Notify: c.notice, TrustFolder: f.AllowPrograms}
	if f.namesFolder() {
		env.Output = cmp.Or(f.Out, f.Study)
		plan, err = f.reopen(ctx, env)
		return plan, env.Output, err
	}
	s, err := f.load(c)
	if err != nil {
		return nil, "", err
	}
	env.Output = cmp.Or(f.Out, swarmbench.DefaultDir(s))
	if err := store.CheckOwnership(env.Output); err != nil { // before any download
		return nil, "", err
	}
	plan, err = bench.NewPlan(ctx, s, env)
	if err != nil || f.Out != "" || len(f.changes()) == 0 {
		return plan, env.Output, err
	}
	dir = folderBeside(env.Output, plan)
	if dir != env.Output {
		c.noticef("%s holds another study, so this one goes to %s. To replace that one, give --out %[1]s.", env.Output, dir)
	}
	return plan, dir, nil
}

// folderBeside returns the folder for a study that flags have changed: the usual
// one if the plan resumes or extends what is there, and otherwise the first such
// among usual-2, usual-3 and so on. So the same command finds the same folder.
func folderBeside(usual string, plan *bench.Plan) string {
	dir := usual
	for n := 2; plan.Replaces(dir) || store.CheckOwnership(dir) != nil; n++ {
		dir = fmt.Sprintf("%s-%d", usual, n)
	}
	return dir
}

func (f *studyFlags) reopen(ctx context.Context, env bench.Environment) (*bench.Plan, error) {
	extension, err := f.extension()
	if err != nil {
		return nil, err
	}
	plan, err := bench.Reopen(ctx, f.Study, env)
	if err != nil || len(f.changes()) == 0 {
		return plan, err
	}
	if err := plan.Extend(ctx, extension); err != nil {
		return nil, errors.Join(err, plan.Close())
	}
	return plan, nil
}

func (f *studyFlags) namesFolder() bool {
	info, err := os.Stat(f.Study)
	return err == nil && info.IsDir() && !slices.Contains(study.Builtins(), strings.ToLower(f.Study))
}
