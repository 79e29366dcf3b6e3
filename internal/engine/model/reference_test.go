package model

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/engine/layer"
	"xinfotabs/internal/engine/tensor"
	"xinfotabs/internal/engine/weights"
)

const checkpoints = "../../../testdata/checkpoints"

// tolerance is the mean error that float32 may have against Transformers.
const tolerance = 2e-4

// A reference is what Transformers computed with a tiny random checkpoint.
type reference struct {
	Source []int32     `json:"source_ids"`
	Target []int32     `json:"target_ids"`
	Logits [][]float32 `json:"logits"`
	IDs    []int32     `json:"ids"`
	Hidden [][]float32 `json:"hidden"`
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func eachCheckpoint(t *testing.T, test func(t *testing.T, dir string)) {
	for _, entry := range must(os.ReadDir(checkpoints)) {
		if entry.IsDir() {
			t.Run(entry.Name(), func(t *testing.T) { test(t, filepath.Join(checkpoints, entry.Name())) })
		}
	}
}

// deviation gives the mean error of the logits or hidden states, and their mean size.
func deviation(t *testing.T, dir string, a *Architecture, int8 bool) (wrong, size float64, err error) {
	transformer, err := Load(t.Context(), a, weights.Source{Dir: dir, PackedDir: t.TempDir(), Int8: int8})
	if err != nil {
		return 0, 0, err
	}
	defer func() { _ = transformer.Close() }()
	var expected struct {
		Cases []reference
		Start int32 `json:"decoder_start_token_id"`
	}
	for _, name := range []string{"expected.json", "config.json"} {
		if err := ReadJSON(dir, name, &expected); err != nil {
			t.Fatal(err)
		}
	}
	r, session := expected.Cases[0], transformer.NewSession()
	var got [][]float32
	if a.Translates() {
		got = logits(session, r.Source, slices.Concat([]int32{expected.Start}, r.Target[:len(r.Target)-1]))
	} else {
		for rows, i := session.Encode([][]int32{r.IDs}, a.Encoder.Layers), 0; i < rows.Count; i++ {
			got = append(got, rows.Row(i)[:a.Width])
		}
	}
	have, want := slices.Concat(got...), slices.Concat(slices.Concat(r.Logits, r.Hidden)...)
	if len(have) != len(want) || len(want) == 0 {
		t.Fatalf("got %d values, want %d", len(have), len(want))
	}
	for i := range want {
		wrong, size = wrong+math.Abs(float64(have[i]-want[i])), size+math.Abs(float64(want[i]))
	}
	return wrong / float64(len(want)), size / float64(len(want)), nil
}

// logits feeds one token a step, so that the cache is part of what is checked.
func logits(session *Session, source, fed []int32) (rows [][]float32) {
	var memory Memory
	var slots []int32
	session.Reset(&memory, len(source), 1)
	session.Begin([][]int32{source}, []*Memory{&memory})
	for position, token := range fed {
		slots = append(slots, int32(position))
		next := layer.Prediction{Count: session.Architecture.Decoder.Vocabulary}
		session.Step([]Feed{{Memory: &memory, Token: token, Slots: slots, Next: &next}})
		row := make([]float32, next.Count)
		for _, choice := range next.Best {
			row[choice.Token] = choice.Logit
		}
		rows = append(rows, row)
	}
	return rows
}

func TestFloat32AgreesWithTransformers(t *testing.T) {
	eachCheckpoint(t, func(t *testing.T, dir string) {
		wrong, _, err := deviation(t, dir, must(ReadArchitecture(dir)), false)
		if err != nil || !(wrong < tolerance) {
			t.Errorf("mean error %g, %v", wrong, err)
		}
		t.Logf("mean error %.1e", wrong)
	})
}

func TestInt8StaysClose(t *testing.T) {
	eachCheckpoint(t, func(t *testing.T, dir string) {
		wrong, size, err := deviation(t, dir, must(ReadArchitecture(dir)), true)
		if err != nil || !(wrong < 0.15*size) {
			t.Errorf("mean error %g in values of %g, %v", wrong, size, err)
		}
		t.Logf("relative error %.3f", wrong/size)
	})
}

func TestTheReferencesCatchAWrongArchitecture(t *testing.T) {
	mistakes := map[string]func(a *Architecture, names *naming){
		"position offset": func(a *Architecture, _ *naming) {
			a.Positions.Offset, a.Positions.Limit = a.Positions.Offset+1, a.Positions.Limit-1
			if a.Positions.Table == NoTable {
				a.Positions.MaxDistance = a.Positions.Buckets/2 + 1
			}
		},
		"activation": func(a *Architecture, _ *naming) {
			a.Activation = map[bool]tensor.Activation{true: tensor.GELU, false: tensor.Swish}[a.Activation == tensor.Swish]
		},
		"norm order": func(a *Architecture, names *naming) {
			a.NormFirst, a.ScaleOutput = !a.NormFirst, false
			// A model without a final norm borrows one, or it would merely fail to load.
			names.finalNorm = strings.ReplaceAll(names.block, "{n}", "0") + names.feedForward.norm
		},
	}
	eachCheckpoint(t, func(t *testing.T, dir string) {
		for mistake, apply := range mistakes {
			a := must(ReadArchitecture(dir))
			a.names = new(*a.names)
			apply(a, a.names)
			if wrong, _, err := deviation(t, dir, a, false); err != nil || wrong < 10*tolerance {
				t.Errorf("a wrong %s gives a mean error of only %g, %v", mistake, wrong, err)
			}
		}
	})
}
