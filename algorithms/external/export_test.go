package external

import "time"

// SetPatience shortens the waits for a program that does not say done.
func (p *Program) SetPatience(d time.Duration) {
	p.pool.patience.finish, p.pool.patience.windDown = d, d
}

// SetGreetingTime limits the start of every process but the first.
func (p *Program) SetGreetingTime(d time.Duration) { p.pool.patience.greeting = d }

// SetSilence shortens the wait for a program in a trial that has no time limit.
func (p *Program) SetSilence(d time.Duration) { p.pool.patience.silence = d }
