package bench

import "testing"

func TestProcessorsWithoutABrandNameAreToldApart(t *testing.T) {
	core := func(part string) string {
		return "processor\t: 0\nBogoMIPS\t: 243.75\nCPU implementer\t: 0x41\nCPU variant\t: 0x3\nCPU part\t: " + part + "\n\n"
	}
	for info, want := range map[string]string{
		core("0xd0c") + core("0xd0c"):                "ARM implementer 0x41 part 0xd0c",
		core("0xd40") + core("0xd05"):                "ARM implementer 0x41 part 0xd05 + ARM implementer 0x41 part 0xd40",
		"processor\t: 0\ncpu\t\t: POWER9\n\nMMU : x": "POWER9",
		"": "",
	} {
		if got := processorFromLinux(info); got != want {
			t.Errorf("%q is read as %q, want %q", info, got, want)
		}
	}
}
