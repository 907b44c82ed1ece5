//go:build full

package main

import "testing"

func TestCommandsInTheManualThatNeedMoreThanGo(t *testing.T) {
	eachPage(t, func(t *testing.T, _, page string) {
		if needsMoreThanGo(page) {
			t.Parallel()
			followPage(t, page)
		}
	})
}
