package kernel

import "golang.org/x/sys/cpu"

func native() []Set {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return nil
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VNNI:
		return []Set{avx2}
	}
	return []Set{avx2, avx512}
}

var avx2 = Set{
	Name:     "AVX2",
	Int8:     Tiles{1, [...]Tile{int8By1AVX2, int8By2AVX2, int8By3AVX2, int8By4AVX2, int8By5AVX2, int8By6AVX2}},
	Float32:  Tiles{1, [...]Tile{floatBy1AVX2, floatBy2AVX2, floatBy3AVX2, floatBy4AVX2, floatBy5AVX2, floatBy6AVX2}},
	MaxInput: sevenBits,

	Add: addAVX2, Multiply: multiplyAVX2, Dot: dotAVX2, Sum: sumAVX2, Range: rangeAVX2, SumExp: sumExpAVX2,
	Affine: affineAVX2, ReLU: reluAVX2, Positive: positiveAVX2, Gate: gateAVX2, Rotate: rotateAVX2, Quantize: quantizeAVX2,

	Wide:    Attention{scoreWideAVX2, mixWideAVX2, scoreWideBandAVX2, mixWideBandAVX2},
	Narrow:  Attention{scoreNarrowAVX2, mixNarrowAVX2, scoreNarrowBandAVX2, mixNarrowBandAVX2},
	Softmax: softmaxAVX2, Shrink: shrinkAVX2, Prefetch: prefetchAVX2, MixAhead: mixAheadAVX2,
}

var avx512 = Set{
	Name:     "AVX-512 VNNI",
	Int8:     Tiles{4, [...]Tile{int8By1AVX512, int8By2AVX512, int8By3AVX512, int8By4AVX512, int8By5AVX512, int8By6AVX512}},
	Float32:  Tiles{4, [...]Tile{floatBy1AVX512, floatBy2AVX512, floatBy3AVX512, floatBy4AVX512, floatBy5AVX512, floatBy6AVX512}},
	MaxInput: eightBits,

	Add: addAVX512, Multiply: multiplyAVX512, Dot: dotAVX512, Sum: sumAVX512, Range: rangeAVX512, SumExp: sumExpAVX512,
	Affine: affineAVX512, ReLU: reluAVX512, Positive: positiveAVX2, Gate: gateAVX512, Rotate: rotateAVX512, Quantize: quantizeAVX512,

	Wide:    Attention{scoreWideAVX512, mixWideAVX512, scoreWideBandAVX512, mixWideBandAVX512},
	Narrow:  Attention{scoreNarrowAVX512, mixNarrowAVX512, scoreNarrowBandAVX512, mixNarrowBandAVX512},
	Softmax: softmaxAVX2, Shrink: shrinkAVX512, Prefetch: prefetchAVX2, MixAhead: mixAheadAVX512,
}
