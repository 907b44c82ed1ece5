// Cycles estimates, on any Linux machine, what the kernels cost on arm64: in NEON, and
// in the plain Go that the compiler emits. From the module's root:
//
//	go run ./tools/cycles [-cpus apple-m1,neoverse-v2] [-go=false] [PATTERN]
//
// It records the instructions of one call of each kernel in qemu-aarch64, and has
// llvm-mca schedule them on its model of each CPU. The models assume that every branch
// is predicted and every load hits the first cache, so these are estimates, not timings.
// It needs llvm-mca and llvm-objdump on PATH, from an LLVM that models those CPUs.
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

func main() {
	log.SetFlags(0)
	cpus := flag.String("cpus", "apple-m1,neoverse-n1,neoverse-v2", "llvm-mca's names of the CPUs")
	withGo := flag.Bool("go", true, "estimate plain Go too, which takes most of the time")
	only := flag.Int("call", -1, "make just this call, as the tool does in the emulator")
	flag.Parse()
	if *only >= 0 {
		calls()[*only].run(kernel.Best())
		return
	}
	pattern, models := fatal.Must(regexp.Compile(flag.Arg(0))), strings.Split(*cpus, ",")
	dir := fatal.Must(os.MkdirTemp("", "cycles"))
	defer func() { fatal.Check(os.RemoveAll(dir)) }()
	binary := buildSelf(dir)

	fmt.Printf("| call | %s: Go | NEON | ratio |\n", strings.Join(models, ": Go | NEON | ratio | "))
	fmt.Printf("| --- |%s\n", strings.Repeat(" ---: |", 3*len(models)))
	for i, c := range calls() {
		if !pattern.MatchString(c.name) {
			continue
		}
		neonTrace, plainTrace := binary.trace(i, ""), []string(nil)
		if *withGo && !c.hasNoTwin {
			plainTrace = binary.trace(i, "cpu.all=off")
		}
		fmt.Printf("| %s |", c.name)
		for _, model := range models {
			neon := cycles(neonTrace, model)
			if plainTrace == nil {
				fmt.Printf(" | %.0f | |", neon)
				continue
			}
			plain := cycles(plainTrace, model)
			fmt.Printf(" %.0f | %.0f | %.1f |", plain, neon, plain/neon)
		}
		fmt.Println()
	}
}

// A program is this tool, built for arm64.
type program struct {
	path         string
	instructions map[uint64]string // of package kernel, by address
	first, last  uint64
}

var (
	kernelFunction = regexp.MustCompile(`(?m)^\s*(\w+) +(\d+) T \S+/internal/kernel\.`)
	listedLine     = regexp.MustCompile(`(?m)^\s*([0-9a-f]+):\s+(.+)$`)
	namedAddress   = regexp.MustCompile(`0x[0-9a-f]+ <.*>`)
	tracedAddress  = regexp.MustCompile(`(?m)^Trace .*\[\w+/(\w+)/`)
	totalCycles    = regexp.MustCompile(`Total Cycles: +(\d+)`)
)

func buildSelf(dir string) program {
	p := program{path: filepath.Join(dir, "cycles"), instructions: map[uint64]string{}}
	output(command([]string{"GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0"}, "go", "build", "-o", p.path, "./tools/cycles"))

	symbols := output(command(nil, "go", "tool", "nm", "-size", "-sort=address", p.path))
	functions := kernelFunction.FindAllStringSubmatch(symbols, -1)
	last := functions[len(functions)-1]
	p.first, p.last = hexadecimal(functions[0][1]), hexadecimal(last[1])+uint64(fatal.Must(strconv.Atoi(last[2])))

	listing := output(command(nil, "llvm-objdump", "--disassemble", "--no-show-raw-insn",
		fmt.Sprint("--start-address=", p.first), fmt.Sprint("--stop-address=", p.last), p.path))
	for _, line := range listedLine.FindAllStringSubmatch(listing, -1) {
		// The trace holds the instructions of each call, for which llvm-mca would add 100 cycles more.
		instruction := strings.Replace(line[2], "bl\t", "b\t", 1)
		p.instructions[hexadecimal(line[1])] = namedAddress.ReplaceAllString(instruction, ".")
	}
	return p
}

// trace returns the instructions that package kernel executes in a call, under a setting of GODEBUG.
func (p program) trace(call int, setting string) (instructions []string) {
	logPath := p.path + ".log"
	// QEMU 8.1 renamed the option for tracing each instruction.
	env := []string{"GODEBUG=asyncpreemptoff=1," + setting, "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1"}
	output(command(env, "qemu-aarch64", "-d", "exec,nochain", "-dfilter", fmt.Sprintf("%#x..%#x", p.first, p.last-1),
		"-D", logPath, p.path, "-call", strconv.Itoa(call)))
	for _, line := range tracedAddress.FindAllStringSubmatch(string(fatal.Must(os.ReadFile(logPath))), -1) {
		instructions = append(instructions, p.instructions[hexadecimal(line[1])])
	}
	return instructions
}

// cycles returns the cycles of one call among many. A short call is repeated, so that
// filling the pipeline counts for little.
func cycles(trace []string, model string) float64 {
	const fewestInstructions = 10000
	repeats := 1 + fewestInstructions/len(trace)
	mca := command(nil, "llvm-mca", "-mtriple=aarch64", "-mcpu="+model, fmt.Sprint("-iterations=", repeats),
		"-instruction-info=false", "-resource-pressure=false")
	mca.Stdin = strings.NewReader(strings.Join(trace, "\n"))
	return float64(fatal.Must(strconv.Atoi(totalCycles.FindStringSubmatch(output(mca))[1]))) / float64(repeats)
}

func command(env []string, name string, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), name, arguments...)
	cmd.Env = slices.Concat(os.Environ(), env)
	return cmd
}

func output(cmd *exec.Cmd) string {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	text, err := cmd.Output()
	if err != nil {
		log.Fatalf("%s: %v\n%s", cmd, err, &complaints)
	}
	return string(text)
}

func hexadecimal(digits string) uint64 { return fatal.Must(strconv.ParseUint(digits, 16, 64)) }
