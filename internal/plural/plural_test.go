package plural_test

import (
	"fmt"

	"github.com/swarmbench/swarmbench/internal/plural"
)

func Example() {
	fmt.Println(plural.Count(1, "class"), plural.Pick(1, "differs", "differ"))
	fmt.Println(plural.Count(0, "class"), plural.Pick(0, "differs", "differ"))
	for _, noun := range []string{"possible cut", "study", "key", "search", "box"} {
		fmt.Println(plural.Count(1200, noun))
	}
	// Output:
	// 1 class differs
	// 0 classes differ
	// 1,200 possible cuts
	// 1,200 studies
	// 1,200 keys
	// 1,200 searches
	// 1,200 boxes
}
