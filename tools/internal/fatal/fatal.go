// Package fatal ends a development program at its first error.
package fatal

import "log"

// Check exits with the error, if there is one.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must returns a value unless it comes with an error.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}
