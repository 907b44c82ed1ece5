package clock

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32       = windows.NewLazySystemDLL("kernel32.dll")
	counter        = kernel32.NewProc("QueryPerformanceCounter")
	ticksPerSecond = query(kernel32.NewProc("QueryPerformanceFrequency"))

	origin      = time.Now()
	originTicks = query(counter)
)

// Now returns the current time.
func Now() time.Time {
	ticks := query(counter) - originTicks
	// Whole seconds are taken apart, since ticks times 10⁹ would overflow within the hour.
	seconds := time.Duration(ticks/ticksPerSecond) * time.Second
	rest := time.Duration(ticks%ticksPerSecond) * time.Second / time.Duration(ticksPerSecond)
	return origin.Add(seconds + rest)
}

// Since returns the time from t, which came from [Now], to now.
func Since(t time.Time) time.Duration { return Now().Sub(t) }

// query calls one of the two functions above, which cannot fail since Windows XP.
func query(function *windows.LazyProc) int64 {
	var value int64
	_, _, _ = function.Call(uintptr(unsafe.Pointer(&value)))
	return value
}
