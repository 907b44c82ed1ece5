package external

import "time"

// ExecutableDigest is what an executable adds to a fingerprint.
func ExecutableDigest(path string) (string, error) {
	return (&fingerprint{files: map[string]string{}}).addExecutable(path)
}

// SetPatience shortens the waits for a program that does not say done.
func (p *Program) SetPatience(d time.Duration) {
	p.pool.patience.finish, p.pool.patience.windDown = d, d
}

// SetStartTime limits the start of every process but the first.
func (p *Program) SetStartTime(d time.Duration) { p.pool.patience.start = d }

// SetSilence shortens the wait for a program in a trial that has no time limit.
func (p *Program) SetSilence(d time.Duration) { p.pool.patience.silence = d }
