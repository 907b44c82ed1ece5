package clock

import (
	"testing"
	"time"
)

func TestTicksFinely(t *testing.T) {
	finest := time.Hour
	for range 100 {
		start := Now()
		var tick time.Duration
		for tick == 0 {
			tick = Since(start)
		}
		finest = min(finest, tick)
	}
	if finest < 0 || finest > 50*time.Microsecond {
		t.Errorf("the finest tick was %v", finest)
	}
}

func TestUntil(t *testing.T) {
	left := Until(Now().Add(time.Hour))
	if left > time.Hour || left < time.Hour/2 {
		t.Errorf("an hour from now is %v away", left)
	}
}
