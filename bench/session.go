package bench

import (
	"cmp"
	"runtime"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/swarmbench/swarmbench/internal/kernel"

	"github.com/swarmbench/swarmbench/bench/model"
)

// newSession describes this process. It names no host and no user, since result
// folders get passed around.
func newSession(o RunOptions) *model.Session {
	return &model.Session{
		Version: Version(),
		Go:      runtime.Version(),
		Machine: model.Machine{
			OS:     runtime.GOOS,
			Arch:   runtime.GOARCH,
			CPU:    cmp.Or(strings.TrimSpace(cpuid.CPU.BrandName), "unknown processor"),
			Kernel: kernel.Best().String(),
		},
		Workers: o.workers(),
		Shard:   o.Shard.String(),
		Started: time.Now().UTC().Truncate(time.Second),
	}
}
