package eval

import "strconv"

// Results are all that was measured. docs/reference/formats.md describes their JSON.
type Results struct {
	Format        string `json:"format"`
	FormatVersion int    `json:"format_version"`
	// Model is the signature of the model that made the predictions here, if one did.
	Model  string `json:"model,omitempty"`
	Source string `json:"source_language"`
	// Labels name the rows and columns of every Matrix.
	Labels    []string   `json:"labels"`
	Languages []Language `json:"languages"`
	// Mean gives each language's accuracy the same weight.
	Mean        Percent  `json:"mean_accuracy"`
	Consistency []Pair   `json:"consistency"`
	Notes       []string `json:"notes,omitempty"`

	corpus *corpus
}

// A Language holds the results of one language, over the splits that were predicted in it.
type Language struct {
	Lang string `json:"lang"`
	Score
	Excluded   int `json:"excluded"`
	Relabelled int `json:"relabelled"`
	// By breaks the examples down by split, risk, category and any other column.
	By map[string][]Group `json:"by"`

	judged []*example
}

// A Group is the examples with one value in a column.
type Group struct {
	Value string `json:"value"`
	Score
}

// A Score is how well some examples were answered.
type Score struct {
	Examples int `json:"examples"`
	// Accuracy is the mean over the runs. Low and High bound its 95% interval.
	Accuracy Percent `json:"accuracy"`
	Low      Percent `json:"low"`
	High     Percent `json:"high"`
	// Runs has each run's accuracy, and Deviation their sample standard deviation, if there are several.
	Runs      []Percent `json:"runs,omitempty"`
	Deviation *Percent  `json:"deviation,omitempty"`
	// SourceAccuracy is that of the same examples in the source's language, if they were all
	// predicted there. Gap is Accuracy less that.
	SourceAccuracy *Percent `json:"source_accuracy,omitempty"`
	Gap            *Percent `json:"gap,omitempty"`
	// Confusion has a row for each true label and a column for each predicted one.
	Confusion Matrix `json:"confusion"`
}

// A Pair tells how alike two languages were answered.
type Pair struct {
	Langs     [2]string `json:"langs"`
	Examples  int       `json:"examples"`
	Agreement Percent   `json:"agreement"`
	// Answers has a row for each prediction in the first language, and a column for each in the second.
	Answers Matrix `json:"answers"`
}

// A Matrix counts predictions, those of all runs together.
type Matrix [][]int

func newMatrix(size int) Matrix {
	m := make(Matrix, size)
	for i := range m {
		m[i] = make([]int, size)
	}
	return m
}

// A Percent is written to one decimal.
type Percent float64

func (p Percent) String() string {
	if text := strconv.FormatFloat(float64(p), 'f', 1, 64); text != "-0.0" {
		return text
	}
	return "0.0"
}

// MarshalJSON gives the figure that the tables have.
func (p Percent) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }
