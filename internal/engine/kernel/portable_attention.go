package kernel

func scoreWide(query, scores []float32, keys []byte, slots []int32, stride int) {
	for j, slot := range slots {
		for i, key := range Floats(keys[int(slot)*stride:])[:len(query)] {
			scores[j*Heads+i%Heads] += query[i] * key
		}
	}
}

func mixWide(dst, weights []float32, values []byte, slots []int32, stride int) {
	clear(dst)
	for j, slot := range slots {
		for i, value := range Floats(values[int(slot)*stride:])[:len(dst)] {
			dst[i] += weights[j*Heads+i%Heads] * value
		}
	}
}

func narrowEntry(entry []byte, n int) (levels []byte, scales []float32) {
	return entry[:n], Floats(entry[n:NarrowBytes(n)])
}

func scoreNarrow(query, scores []float32, keys []byte, slots []int32, stride int) {
	for j, slot := range slots {
		levels, scales := narrowEntry(keys[int(slot)*stride:], len(query))
		var totals [Heads]float32
		for i, level := range levels {
			totals[i%Heads] += query[i] * float32(int8(level))
		}
		for head, total := range totals {
			scores[j*Heads+head] += total * scales[head]
		}
	}
}

func mixNarrow(dst, weights []float32, values []byte, slots []int32, stride int) {
	clear(dst)
	for j, slot := range slots {
		levels, scales := narrowEntry(values[int(slot)*stride:], len(dst))
		for i, level := range levels {
			dst[i] += weights[j*Heads+i%Heads] * scales[i%Heads] * float32(int8(level))
		}
	}
}

// prefetch hints that whole entries will soon be read, which Go itself has no way to say.
func prefetch([]byte, []int32, int) {}

// softmax takes the scores of an even number of positions.
func softmax(scores []float32) {
	for head := range Heads {
		high, total := scores[head], float32(0)
		for i := head; i < len(scores); i += Heads {
			high = max(high, scores[i])
		}
		for i := head; i < len(scores); i += Heads {
			scores[i] = exp(scores[i] - high)
			total += scores[i]
		}
		for i := head; i < len(scores); i += Heads {
			scores[i] /= total
		}
	}
}

// shrink writes x as a narrow entry.
func shrink(x []float32, dst []byte) {
	const tiny = 1e-30 // Keeps a head of zeros from dividing by zero.
	levels, scales := narrowEntry(dst, len(x))
	largest := [Heads]float32{tiny, tiny, tiny, tiny}
	for i, v := range x {
		largest[i%Heads] = max(largest[i%Heads], v, -v)
	}
	for head := range scales {
		scales[head] = largest[head] / 127
	}
	for i, v := range x {
		levels[i] = byte(round(v / scales[i%Heads]))
	}
}
