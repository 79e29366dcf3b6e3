package kernel

import "golang.org/x/sys/cpu"

// Every arm64 processor has NEON. GODEBUG=cpu.asimddp=off rules out its dot products.
func native() []Set {
	neon := portable
	neon.Name, neon.MaxInput = "NEON", sevenBits // Its bytes are signed.
	neon.Float32 = Tiles{1, [...]Tile{floatNEONx1, floatNEONx2, floatNEONx3, floatNEONx4, floatNEONx5, floatNEONx6}}

	neon.Add, neon.Multiply, neon.Dot, neon.Sum = addNEON, multiplyNEON, dotNEON, sumNEON
	neon.Range, neon.SumExp, neon.Affine, neon.Positive = rangeNEON, sumExpNEON, affineNEON, positiveNEON
	neon.ReLU, neon.Gate, neon.Rotate, neon.Quantize = reluNEON, gateNEON, rotateNEON, quantizeNEON

	neon.Wide, neon.Narrow = oneByOne(scoreWideNEON, mixWideNEON), oneByOne(scoreNarrowNEON, mixNarrowNEON)
	neon.Softmax, neon.Shrink, neon.Prefetch = softmaxNEON, shrinkNEON, prefetchARM64
	neon.MixAhead = func(vector, scores []float32, cache []byte, slots []int32, stride int) {
		prefetchARM64(cache, slots, stride)
		mixNarrowNEON(vector, scores, cache, slots, stride)
	}
	if !cpu.ARM64.HasASIMDDP {
		return []Set{neon}
	}
	dotProd := neon
	dotProd.Name = "NEON DotProd"
	dotProd.Int8 = Tiles{1, [...]Tile{int8SDOTx1, int8SDOTx2, int8SDOTx3, int8SDOTx4, int8SDOTx5, int8SDOTx6}}
	return []Set{neon, dotProd}
}
