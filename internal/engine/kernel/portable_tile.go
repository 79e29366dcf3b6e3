package kernel

import "unsafe"

func portableTiles(multiplyRow func(dst []float32, row *byte, panel []byte, depth int)) (tiles [MaxRows]Tile) {
	for last := range tiles {
		tiles[last] = func(dst *float32, dstStride int, rows *byte, rowStride int, panel *byte, depth, _, _ int) {
			for r := range last + 1 {
				out := unsafe.Slice((*float32)(unsafe.Add(unsafe.Pointer(dst), r*dstStride)), PanelWidth)
				multiplyRow(out, (*byte)(unsafe.Add(unsafe.Pointer(rows), r*rowStride)), unsafe.Slice(panel, PanelBytes(depth)), depth)
			}
		}
	}
	return tiles
}

func tileInt8(dst []float32, start *byte, panel []byte, depth int) {
	row := unsafe.Slice(start, depth+8)
	var totals [PanelWidth]int32
	for k := 0; k < depth; k += 4 {
		step := (*[stepBytes]byte)(panel[k*PanelWidth:])
		a, b, c, d := int32(row[k]), int32(row[k+1]), int32(row[k+2]), int32(row[k+3])
		for n := range totals {
			totals[n] += a*int32(int8(step[4*n])) + b*int32(int8(step[4*n+1])) +
				c*int32(int8(step[4*n+2])) + d*int32(int8(step[4*n+3]))
		}
	}
	terms := Floats(row[depth:])
	scale, low := terms[0], terms[1]
	scales, sums, biases := Trailer(panel, depth)
	for n, total := range totals {
		dst[n] = (float32(total)*scale+low*sums[n])*scales[n] + biases[n]
	}
}

func tileFloat32(dst []float32, start *byte, panel []byte, depth int) {
	var totals [PanelWidth]float32
	weights := Floats(panel)
	for k, x := range Floats(unsafe.Slice(start, depth)) {
		for n, w := range (*[PanelWidth]float32)(weights[k*PanelWidth:]) {
			totals[n] += x * w
		}
	}
	_, _, biases := Trailer(panel, depth)
	for n, total := range totals {
		dst[n] = total + biases[n]
	}
}
