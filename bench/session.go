package bench

import (
	"runtime"
	"time"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/kernel"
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
			CPU:    processorName(),
			Kernel: kernel.Best().String(),
		},
		Workers: o.workers(),
		Shard:   o.Shard.String(),
		Started: time.Now().UTC().Truncate(time.Second),
	}
}
