package table

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate returns n zeros. For many it asks for huge pages, since to fault in
// small ones takes longer than to read the file.
func allocate(n int) []float64 {
	const many = 1 << 20
	values := make([]float64, n)
	if n >= many {
		start := unsafe.Pointer(&values[0])
		memory := unsafe.Slice((*byte)(start), 8*n)
		toPage := int(-uintptr(start) % uintptr(os.Getpagesize()))
		_ = unix.Madvise(memory[toPage:], unix.MADV_HUGEPAGE) // it is only advice
	}
	return values
}
