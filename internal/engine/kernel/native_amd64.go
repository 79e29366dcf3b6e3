package kernel

import "golang.org/x/sys/cpu"

func native() []Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := Set{
		Name:    "AVX2",
		Int8:    Tiles{1, [...]Tile{int8AVX2x1, int8AVX2x2, int8AVX2x3, int8AVX2x4, int8AVX2x5, int8AVX2x6}},
		Float32: Tiles{1, [...]Tile{floatAVX2x1, floatAVX2x2, floatAVX2x3, floatAVX2x4, floatAVX2x5, floatAVX2x6}},

		Add: addAVX2, Multiply: multiplyAVX2, Dot: dotAVX2, Sum: sumAVX2, Range: rangeAVX2, SumExp: sumExpAVX2,
		Affine: affineAVX2, ReLU: reluAVX2, Gate: gateAVX2, Rotate: rotateAVX2, Quantize: quantizeAVX2,

		Wide:    Attention{Score: scoreWideAVX2, Mix: mixWideAVX2},
		Narrow:  Attention{Score: scoreNarrowAVX2, Mix: mixNarrowAVX2},
		Softmax: softmaxAVX2, Shrink: shrinkAVX2,
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512VNNI {
		return []Set{avx2}
	}
	vnni := avx2
	vnni.Name = "AVX-512 VNNI"
	vnni.Int8 = Tiles{4, [...]Tile{int8VNNIx1, int8VNNIx2, int8VNNIx3, int8VNNIx4, int8VNNIx5, int8VNNIx6}}
	vnni.Float32 = Tiles{4, [...]Tile{floatAVX512x1, floatAVX512x2, floatAVX512x3, floatAVX512x4, floatAVX512x5, floatAVX512x6}}
	return []Set{avx2, vnni}
}
