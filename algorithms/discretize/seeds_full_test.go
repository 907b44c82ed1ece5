//go:build full

package discretize_test

import "testing"

func TestMinCutsIsAsGoodWithOtherSeeds(t *testing.T) {
	for _, y := range yardsticks() {
		t.Run(y.name, func(t *testing.T) {
			t.Parallel()
			table := load(t, y.name)
			for seed := range uint64(8) {
				y.checkFewest(t, table, 1000+seed)
			}
		})
	}
}
