package bench

import (
	"context"
	"time"

	"github.com/swarmbench/swarmbench/bench/model"
)

// TimeTrials makes the plan add up the time of its methods and their scoring.
// It must then run on one worker.
func (p *Plan) TimeTrials() *time.Duration {
	total := new(time.Duration)
	for _, c := range p.cells {
		solve := c.solve
		c.solve = func(ctx context.Context, a attempt) (model.Trial, error) {
			start := time.Now()
			r, err := solve(ctx, a)
			*total += time.Since(start)
			return r, err
		}
	}
	return total
}
