package kernel

import (
	"fmt"
	"testing"
)

func BenchmarkMeasurePanel(b *testing.B) {
	const count = 64
	for _, d := range []int{32, 384} {
		words := Words(d)
		points, panel, list := make([]int32, count*words), make([]int32, PanelWidth*words), make([]int32, count)
		for i := range list {
			list[i] = int32(i)
		}
		keys, least, second := make([]uint32, count*PanelWidth), make([]uint32, count), make([]uint32, count)
		b.Run(fmt.Sprint("d=", d), func(b *testing.B) {
			for b.Loop() {
				Best().MeasurePanel(points, words, list, panel, keys, least, second)
			}
		})
	}
}
