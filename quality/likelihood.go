package quality

import (
	"context"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"xinfotabs/translate"
)

// A Forcer is a translation model that can be made to produce a given translation.
type Forcer interface {
	Model
	// Force gives each translation's tokens, with the end token and without a language token,
	// or nil where a text is too long for the model.
	Force(ctx context.Context, sources, translations []string) ([][]translate.Token, error)
}

// MeanLogProb is the likelihood score of a translation's tokens. It is NaN if there are none.
func MeanLogProb(tokens []translate.Token) float64 {
	if len(tokens) == 0 {
		return math.NaN()
	}
	sum := 0.0
	for _, token := range tokens {
		sum += float64(token.LogProb)
	}
	return sum / float64(len(tokens))
}

// A Confidence is what a translation model makes of a given translation.
type Confidence struct {
	// Mean is the likelihood score.
	Mean float64 `json:"mean"`
	// Word is the one that has the least likely token, and Least is that token's log-probability.
	// An empty Word is the end of the text, where the model expected more.
	Word  string  `json:"word"`
	Least float64 `json:"least"`
}

// Confidences gives each sample's Confidence, or nil where a text is too long for the model.
func Confidences(ctx context.Context, model Forcer, samples []Sample) ([]*Confidence, error) {
	sources, translations := make([]string, len(samples)), make([]string, len(samples))
	for i, sample := range samples {
		sources[i], translations[i] = sample.Source, sample.Translation
	}
	forced, err := model.Force(ctx, sources, translations)
	if err := oneEach(model, len(forced), len(samples), err); err != nil {
		return nil, err
	}
	confidences := make([]*Confidence, len(forced))
	for i, tokens := range forced {
		if mean := MeanLogProb(tokens); !math.IsNaN(mean) && !math.IsInf(mean, 0) {
			word, least := leastLikely(tokens)
			confidences[i] = &Confidence{mean, word, least}
		}
	}
	return confidences, nil
}

// leastLikely passes over punctuation, and what the model's vocabulary lacks.
func leastLikely(tokens []translate.Token) (word string, logProb float64) {
	at := len(tokens) - 1
	for i, token := range tokens {
		opens := token.Text == " " && i+1 < len(tokens) && strings.ContainsFunc(tokens[i+1].Text, isLetterOrDigit)
		if !token.Unknown && (opens || strings.ContainsFunc(token.Text, isLetterOrDigit)) && token.LogProb < tokens[at].LogProb {
			at = i
		}
	}
	// Chinese and Japanese have no spaces, so a word is a few tokens at most.
	const reach = 3
	inWord := func(i int) bool {
		first, _ := utf8.DecodeRuneInString(tokens[i].Text)
		return isLetterOrDigit(first) && first != utf8.RuneError || unicode.IsMark(first)
	}
	start, end := at, at+1
	for start > max(at-reach, 0) && inWord(start) {
		start--
	}
	for end < min(at+1+reach, len(tokens)) && inWord(end) {
		end++
	}
	for _, token := range tokens[start:end] {
		word += token.Text
	}
	return strings.TrimFunc(word, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }), float64(tokens[at].LogProb)
}

// NewLikelihood scores a translation by the mean natural-log probability of its tokens.
func NewLikelihood(model Forcer) Scorer {
	return scorer{Model: model, name: Likelihood, other: translation, chunkBytes: 256 << 10,
		compare: func(ctx context.Context, pairs []pair) ([]float64, error) {
			samples := make([]Sample, len(pairs))
			for i, p := range pairs {
				samples[i] = Sample{Source: p.source, Translation: p.other}
			}
			confidences, err := Confidences(ctx, model, samples)
			scores := make([]float64, len(confidences))
			for i, confidence := range confidences {
				if scores[i] = math.NaN(); confidence != nil {
					scores[i] = confidence.Mean
				}
			}
			return scores, err
		}}
}
