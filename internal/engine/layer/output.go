package layer

import (
	"math"
	"slices"

	"xinfotabs/internal/engine/tensor"
)

// Output turns a decoder's vectors into what search needs to know of the next token.
type Output struct {
	Tokens     tensor.Table
	Vocabulary int
}

// A Prediction is a question about the next token, and once Predict has run, its answer.
type Prediction struct {
	// Count is how many of the likeliest tokens are wanted, none of them Banned.
	Count  int
	Banned []int32
	// Watched tokens get their Logit filled in, whatever their rank.
	Watched []Choice

	// Best is in falling order. It is short if too few tokens have a logit that is a number.
	Best []Choice
	// A logit less LogTotal is a log-probability. LogAllowed leaves out the Banned tokens.
	LogTotal, LogAllowed float32

	allowed   tensor.LogSum
	logBanned float64
}

// A Choice is a token with its logit.
type Choice struct {
	Token int32
	Logit float32
}

// logitsAtOnce keeps the logits in the processor's cache; they are never all written out.
const logitsAtOnce = 256

var impossible = float32(math.Inf(-1))

// Predict answers one Prediction for each row of x, and spoils x.
func (o *Output) Predict(s *Scratch, x *tensor.Rows, predictions []*Prediction) {
	for _, p := range predictions {
		p.Best, p.allowed, p.logBanned = p.Best[:0], tensor.LogSum{}, math.Inf(-1)
	}
	s.operand.Prepare(x, o.Tokens.Format, o.Tokens.Balance)
	for first := 0; first < o.Vocabulary; first += logitsAtOnce {
		count := min(logitsAtOnce, o.Vocabulary-first)
		s.projected.Resize(x.Count, tensor.Padded(count))
		o.Tokens.Multiply(&s.projected, &s.operand, first)
		for i, p := range predictions {
			logits := s.projected.Row(i)
			for j := count; j < len(logits); j++ {
				logits[j] = impossible
			}
			p.take(logits, int32(first))
		}
	}
	for _, p := range predictions {
		p.LogAllowed = p.allowed.Value()
		p.LogTotal = float32(logAdd(float64(p.LogAllowed), p.logBanned))
	}
}

// take goes through the logits of the tokens from first on.
func (p *Prediction) take(logits []float32, first int32) {
	for n, watched := range p.Watched {
		if i := int(watched.Token - first); i >= 0 && i < len(logits) {
			p.Watched[n].Logit = logits[i]
		}
	}
	for _, token := range p.Banned {
		if i := int(token - first); i >= 0 && i < len(logits) {
			p.logBanned, logits[i] = logAdd(p.logBanned, float64(logits[i])), impossible
		}
	}
	bar := p.bar()
	if p.allowed.Add(logits) <= bar {
		return
	}
	for i, logit := range logits {
		if logit > bar {
			rank := len(p.Best)
			for rank > 0 && logit > p.Best[rank-1].Logit {
				rank--
			}
			p.Best = slices.Insert(p.Best[:min(len(p.Best), p.Count-1)], rank, Choice{first + int32(i), logit})
			bar = p.bar()
		}
	}
}

// bar is the logit that a token must beat to be among the Best.
func (p *Prediction) bar() float32 {
	switch {
	case p.Count == 0:
		return -impossible
	case len(p.Best) < p.Count:
		return impossible
	}
	return p.Best[p.Count-1].Logit
}

func logAdd(a, b float64) float64 {
	if math.IsInf(b, -1) {
		return a
	}
	return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
}
