package bench

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"github.com/swarmbench/swarmbench/internal/distinct"
)

// processorName tells unlike processors apart, so that their seconds are not pooled.
func processorName() string {
	brand := strings.TrimSpace(cpuid.CPU.BrandName)
	if brand != "" && !strings.EqualFold(brand, "unknown") {
		return brand
	}
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	return cmp.Or(processorFromLinux(string(info)), "unknown processor")
}

// processorFromLinux reads /proc/cpuinfo. ARM processors have no brand name, only
// the numbers of their maker and design. A chip may have several kinds of core.
func processorFromLinux(info string) string {
	var kinds []string
	for core := range strings.SplitSeq(info, "\n\n") {
		fields := map[string]string{}
		for line := range strings.Lines(core) {
			key, value, _ := strings.Cut(line, ":")
			fields[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
		kind := cmp.Or(fields["model name"], fields["cpu"], fields["uarch"])
		if fields["CPU part"] != "" {
			kind = "ARM implementer " + fields["CPU implementer"] + " part " + fields["CPU part"]
		}
		if kind != "" {
			kinds = append(kinds, kind)
		}
	}
	slices.Sort(kinds)
	return strings.Join(distinct.Of(kinds), " + ")
}
