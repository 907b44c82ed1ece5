//go:build full && linux

package kernel

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// The generator encodes vector instructions itself. LLVM must make the same word of each comment.
func TestNEONEncodings(t *testing.T) {
	assembly, err := os.ReadFile("neon_gen_arm64.s")
	if err != nil {
		t.Fatal(err)
	}
	words := regexp.MustCompile(`WORD \$(0x\w{8}) // (.+)`).FindAllStringSubmatch(string(assembly), -1)
	if len(words) == 0 || len(words) != strings.Count(string(assembly), "WORD") {
		t.Fatal("not every word has its instruction in a comment")
	}
	var source strings.Builder
	for _, word := range words {
		fmt.Fprintln(&source, word[2])
	}
	// With no extension named, this also shows that every arm64 processor has these instructions.
	llvm := exec.CommandContext(t.Context(), "llvm-mc", "-triple=aarch64", "-show-encoding")
	llvm.Stdin = strings.NewReader(source.String())
	listing, err := llvm.CombinedOutput()
	if err != nil {
		t.Fatalf("llvm-mc: %v\n%s", err, listing)
	}
	encodings := regexp.MustCompile(`encoding: \[0x(..),0x(..),0x(..),0x(..)\]`).FindAllStringSubmatch(string(listing), -1)
	if len(encodings) != len(words) {
		t.Fatalf("llvm-mc encoded %d of %d instructions", len(encodings), len(words))
	}
	for i, bytes := range encodings {
		want := "0x" + bytes[4] + bytes[3] + bytes[2] + bytes[1]
		if words[i][1] != want {
			t.Errorf("%s is %s, not %s", words[i][2], want, words[i][1])
		}
	}
}

// The tests that force each path reach NEON only on arm64, so other machines emulate one.
func TestNEONInAnEmulator(t *testing.T) {
	if runtime.GOARCH == "arm64" {
		t.Skip("the other tests run NEON here")
	}
	for _, arguments := range [][]string{
		{"vet", "."}, // which checks the assembly's use of its arguments
		{"test", "-exec=qemu-aarch64", "."},
		{"test", "-exec=env GODEBUG=cpu.all=off qemu-aarch64", "-run=TurnedOff", "."},
		{"test", "-exec=qemu-aarch64", "-run=EveryPathGivesTheSameBits|SameBitsOnEveryPath", "../geometry"},
	} {
		command := exec.CommandContext(t.Context(), "go", arguments...)
		command.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
		output, err := command.CombinedOutput()
		if err != nil {
			t.Errorf("go %q: %v\n%s", arguments, err, output)
		}
	}
}
