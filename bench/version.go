package bench

import "runtime/debug"

const modulePath = "github.com/swarmbench/swarmbench"

// version is set by release builds, with
// -ldflags "-X github.com/swarmbench/swarmbench/bench.version=v1.2.3".
var version string

// Version returns the version of swarmbench, also when another module imports it.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if module.Path == modulePath && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}
