package algorithms

import "time"

// Timeout returns the time after which the trial fails, or 0 if it has no such limit.
func (p *Problem) Timeout() time.Duration { return p.timeout }
