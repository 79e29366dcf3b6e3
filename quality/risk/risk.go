package risk

import (
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/quality/check"
)

const Name = "risk"

func Signature() string { return "" }

type Evidence struct {
	Source, Translation                 string
	From, To                            langs.Language
	Paraphrase, Multilingual, BERTScore *float64
	Confidence                          *quality.Confidence
	Faults                              []check.Fault
	Settled                             bool
}
type Reason struct {
	Text, Side string
	Start, End int
}

func Of(e Evidence) (r float64, rs []Reason) {
	for _, f := range e.Faults {
		rs = append(rs, Reason{Text: f.Name + ": " + f.Reason})
	}
	if e.Confidence != nil {
		r = e.Confidence.Least
	}
	return
}
func OfExample(a, b float64) float64 { return a }
