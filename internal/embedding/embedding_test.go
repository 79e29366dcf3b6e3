package embedding

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/quality"
)

func TestCosineTakesAnyWidthAndMissingVectors(t *testing.T) {
	for _, width := range []int{1, 20, 64, 100, 384} {
		unit := slices.Repeat([]float32{float32(1 / math.Sqrt(float64(width)))}, width)
		if got := Cosine(unit, unit); math.Abs(got-1) > 1e-5 || Cosine(unit, nil) != 0 || Cosine(nil, unit) != 0 {
			t.Errorf("width %d: got %v, %v and %v", width, got, Cosine(unit, nil), Cosine(nil, unit))
		}
	}
}

func TestFlagsComeBeforeTheConfigFileAndThatBeforeTheDefault(t *testing.T) {
	t.Setenv("XINFOTABS_CACHE", t.TempDir())
	tiny := func(name string) string {
		dir, _ := filepath.Abs("../../testdata/checkpoints/" + name)
		return dir
	}
	config := filepath.Join(t.TempDir(), "models.toml")
	if err := os.WriteFile(config, fmt.Appendf(nil, "version = 1\nprecision = 'float32'\n[scorers]\nparaphrase = %q\n", tiny("mpnet")), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		flags            lineup.Options
		model, precision string
	}{
		{lineup.Options{}, "xlm-roberta", "int8"},
		{lineup.Options{Config: config}, "mpnet", "float32"},
		{lineup.Options{Config: config, Scorers: []string{"paraphrase=" + tiny("bert")}, Precision: "int8"}, "bert", "int8"},
	} {
		_, pin, err := Open(t.Context(), quality.Paraphrase, lineup.Pin{Model: tiny("xlm-roberta")}, c.flags, progress.New(io.Discard))
		if err != nil || pin.Model != tiny(c.model) || pin.Precision != c.precision {
			t.Errorf("%+v: got %+v, %v", c.flags, pin, err)
		}
	}
}
