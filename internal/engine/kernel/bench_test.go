package kernel

import "testing"

// BenchmarkPeak multiplies data that stays in the first-level cache: the bound on any product.
func BenchmarkPeak(b *testing.B) {
	const depth = 1024
	for _, set := range Sets() {
		b.Run(set.Name, func(b *testing.B) {
			depth, width := depth/set.Int8.Panels, set.Int8.Panels*PanelWidth
			dst := make([]float32, MaxRows*width)
			rows := make([]byte, MaxRows*(depth+Block))
			panels := make([]byte, set.Int8.Panels*PanelBytes(depth))
			for b.Loop() {
				set.Int8.ByRows[MaxRows-1](&dst[0], 4*width, &rows[0], depth+Block, &panels[0], depth, 0, 0)
			}
			b.ReportMetric(float64(b.N*len(dst)*depth)/b.Elapsed().Seconds()/1e9, "GMAC/s")
		})
	}
}
