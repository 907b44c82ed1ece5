//go:build linux

// Timeread loads a file, and prints the seconds of CPU that it took and the
// peak resident kilobytes, for tools/bench_read.py.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/swarmbench/swarmbench/datasets"
)

func main() {
	if _, err := datasets.Load(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	// The peak in usage would include that of the parent process.
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		log.Fatal(err)
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	fmt.Println(time.Duration(usage.Utime.Nano()+usage.Stime.Nano()).Seconds(), strings.Fields(peak)[0])
}
