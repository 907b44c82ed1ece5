//go:build !windows

package clock

import "time"

// Now returns the current time.
func Now() time.Time { return time.Now() }

// Since returns the time from t, which came from [Now], to now.
func Since(t time.Time) time.Duration { return time.Since(t) }
