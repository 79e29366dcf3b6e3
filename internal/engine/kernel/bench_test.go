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

func BenchmarkAttention(b *testing.B) {
	const size, positions = 256, 24
	slots, stride := make([]int32, positions), 4*size
	for i := range slots {
		slots[i] = int32(i)
	}
	cache, vector, scores := make([]byte, positions*stride), make([]float32, Band*size)[:size], make([]float32, Band*positions*Heads)[:positions*Heads]
	for name, run := range map[string]func(){
		"WideScoreBand": func() { Best.Wide.ScoreBand(vector, scores, cache, slots, stride, 4*size, 4*len(scores)) },
		"WideScore":     func() { Best.Wide.Score(vector, scores, cache, slots, stride) },
		"WideMix":       func() { Best.Wide.Mix(vector, scores, cache, slots, stride) },
		"NarrowScore":   func() { Best.Narrow.Score(vector, scores, cache, slots, stride) },
		"NarrowMix":     func() { Best.Narrow.Mix(vector, scores, cache, slots, stride) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(b.N*size*positions)/b.Elapsed().Seconds()/1e9, "GMAC/s")
		})
	}
}

// BenchmarkVector takes a row of a feed-forward layer.
func BenchmarkVector(b *testing.B) {
	const size = 3072
	swish := NewCurve(1)
	x, dst, levels := make([]float32, size), make([]float32, size), make([]byte, size)
	for name, run := range map[string]func(){
		"Gate":     func() { Best.Gate(x, swish) },
		"SumExp":   func() { Best.SumExp(x, 0) },
		"Softmax":  func() { Best.Softmax(dst) },
		"Rotate":   func() { Best.Rotate(dst, x, (*[Block]float32)(x)) },
		"Range":    func() { Best.Range(x) },
		"Quantize": func() { Best.Quantize(x, levels, 0, 1) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
