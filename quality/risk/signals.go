package risk

import (
	"fmt"
	"math"

	"xinfotabs/quality"
)

// A usual is a score's median, and the value that one translation in six falls below.
type usual struct{ median, low float64 }

// A signal is one score of a translation, with what is usual for a short cell and for a sentence.
// Those figures are rounded from the segments of XInfoTabS's dev split that pass every check.
type signal struct {
	name           string
	value, weight  float64
	cell, sentence usual
	// ceiling lies above the best value. Scores crowd below it, and are spread out by a logarithm.
	ceiling float64
	reason  Reason
}

const cellWords, sentenceWords = 2, 7

// distance is 0 at the median and 1 at the low value.
func (s signal) distance(words float64) float64 {
	from := func(u usual) float64 {
		return math.Log(max(s.ceiling-s.value, 0.01)/(s.ceiling-u.median)) / math.Log((s.ceiling-u.low)/(s.ceiling-u.median))
	}
	share := min(max(math.Log(words/cellWords)/math.Log(float64(sentenceWords)/cellWords), 0), 1)
	return (1-share)*from(s.cell) + share*from(s.sentence)
}

func (e Evidence) signals() (all []signal) {
	add := func(value *float64, s signal, says string) {
		if value != nil && !math.IsNaN(*value) {
			s.value, s.reason = *value, Reason{Text: fmt.Sprintf("%s (%s %.2f)", says, s.name, *value)}
			all = append(all, s)
		}
	}
	multilingual := signal{name: quality.Multilingual, weight: 0.5, ceiling: 1.03, cell: usual{0.93, 0.63}, sentence: usual{0.97, 0.92}}
	bertScore := signal{name: quality.BERTScore, weight: 0.25, ceiling: 1.1, cell: usual{0.83, 0.74}, sentence: usual{0.89, 0.85}}
	// Encoders find two texts less alike just for being in two scripts.
	if e.From.Script() != e.To.Script() {
		multilingual.cell, multilingual.sentence = usual{0.8, 0.5}, usual{0.91, 0.78}
		bertScore.cell, bertScore.sentence = usual{0.77, 0.7}, usual{0.78, 0.73}
	}
	add(e.Multilingual, multilingual, "the meaning is far from the source's")
	add(e.BERTScore, bertScore, "the words match the source's poorly")
	add(e.Paraphrase, signal{name: quality.Paraphrase, weight: 0.1, ceiling: 1.1, cell: usual{0.68, 0.25}, sentence: usual{0.93, 0.77}}, "it translates back as something else")
	if c := e.Confidence; c != nil && !math.IsNaN(c.Mean+c.Least) {
		add(&c.Mean, signal{name: quality.Likelihood, weight: 4, ceiling: 0.3, cell: usual{-0.55, -1.75}, sentence: usual{-0.3, -0.6}}, "the translation model finds it unlikely")
		reason := Reason{Text: "the translation model expects more after its end"}
		if c.Word != "" {
			reason = e.pointAt(fmt.Sprintf("the translation model does not expect %q", c.Word), c.Word)
		}
		all = append(all, signal{value: c.Least, weight: 1.5, ceiling: 4, cell: usual{-1.8, -5.2}, sentence: usual{-2, -4.4}, reason: reason})
	}
	return all
}
