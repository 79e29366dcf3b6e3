package risk_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/quality/check"
	"xinfotabs/quality/risk"
)

var de, hi = langs.MustParse("de"), langs.MustParse("hi")

func Example() {
	sample := check.Sample{Source: "The bridge opened in 1931.", Translation: "Die Brücke wurde 1913 eröffnet."}
	value, reasons := risk.Of(risk.Evidence{
		Source: sample.Source, Translation: sample.Translation, From: langs.English, To: de,
		Faults: check.New(langs.English, de).Faults(sample),
	})
	fmt.Printf("%.2f %+v\n", value, reasons)
	// Output: 0.82 [{Text:number: “1931” became “1913” Side:translation Start:17 End:21}]
}

func TestAUsualTranslationHasOneRiskWhateverItsLengthOrScript(t *testing.T) {
	const sentence = "The old bridge was opened last year."
	for _, e := range []risk.Evidence{
		{Source: "Spouse", To: de, Multilingual: new(0.93), BERTScore: new(0.83)},
		{Source: "Spouse", To: hi, Multilingual: new(0.8)},
		{Source: sentence, To: de, Multilingual: new(0.97), Confidence: &quality.Confidence{Mean: -0.3, Least: -2}},
		{Source: sentence, To: hi, BERTScore: new(0.78)},
		{Source: sentence, To: hi},
		{Source: sentence, To: hi, BERTScore: new(math.NaN()), Confidence: &quality.Confidence{Mean: math.NaN()}},
	} {
		e.From = langs.English
		if value, reasons := risk.Of(e); fmt.Sprintf("%.3f", value) != "0.076" || reasons != nil {
			t.Errorf("%+v: %f, %v", e, value, reasons)
		}
	}
}

func TestWorseEvidenceNeverLowersTheRisk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	cosine := func() *float64 { return new(2*random.Float64() - 1) }
	for range 2000 {
		e := risk.Evidence{
			Source: strings.Repeat("word ", 1+random.IntN(30)), From: langs.English, To: []langs.Language{de, hi}[random.IntN(2)],
			Paraphrase: cosine(), Multilingual: cosine(), BERTScore: cosine(), Settled: random.IntN(4) == 0,
			Confidence: &quality.Confidence{Mean: -5 * random.Float64(), Least: -20 * random.Float64()},
		}
		before, _ := risk.Of(e)
		if scores := []*float64{e.Paraphrase, e.Multilingual, e.BERTScore, &e.Confidence.Mean, &e.Confidence.Least}; random.IntN(4) > 0 {
			*scores[random.IntN(len(scores))] -= 0.1
		} else {
			e.Faults = []check.Fault{{Name: check.Number}}
		}
		if after, _ := risk.Of(e); !(0 <= before && before < after && after <= 1) {
			t.Fatalf("%+v: from %v to %v", e, before, after)
		}
	}
}

func TestAReasonPointsAtAWholeWord(t *testing.T) {
	_, reasons := risk.Of(risk.Evidence{
		Source: "He came before the war.", Translation: "Er kam übernacht nach dem Krieg.", From: langs.English, To: de,
		Confidence: &quality.Confidence{Mean: -0.3, Word: "nach", Least: -12},
	})
	if len(reasons) != 1 || reasons[0].Side != "translation" || reasons[0].Start != 17 || reasons[0].End != 21 {
		t.Errorf("%+v", reasons)
	}
}
