// Package clock times trials, which may last only microseconds. On Windows time.Now ticks about once a millisecond,
// so there it reads the performance counter, as package testing does.
//
// Compare its times only with each other: use [Since] and [Until], not those of package time.
package clock

import "time"

// Until returns the time from now to t.
func Until(t time.Time) time.Duration { return -Since(t) }
