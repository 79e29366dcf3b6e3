package translate_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"xinfotabs/translate"
)

// shouter translates into upper case, and records its calls.
type shouter struct {
	info          translate.Info
	failOn        string
	mu            sync.Mutex
	calls         [][]translate.Request
	running, most int
}

var errBroken = errors.New("broken")

func (s *shouter) Info() translate.Info { return s.info }
func (*shouter) Close() error           { return nil }

func (s *shouter) Translate(_ context.Context, batch []translate.Request) (results []translate.Result, err error) {
	s.mu.Lock()
	s.calls, s.running = append(s.calls, batch), s.running+1
	s.most = max(s.most, s.running)
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		s.running--
		s.mu.Unlock()
	}()
	for _, request := range batch {
		if request.Text == s.failOn {
			return nil, errBroken
		}
		results = append(results, translate.Result{Text: strings.ToUpper(request.Text)})
	}
	return results, nil
}

func TestAllKeepsOrderAndLimitsAndSendsEachRequestOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		backend := &shouter{info: translate.Info{BatchSize: 1 + random.IntN(9), Concurrency: 1 + random.IntN(4)}}
		requests, distinct := make([]translate.Request, random.IntN(60)), map[string]bool{}
		for i := range requests {
			requests[i] = translate.Request{Text: fmt.Sprint("text", random.IntN(20)), Terms: []string{"a", "b"}[:random.IntN(3)], Search: translate.Search{Beam: random.IntN(2)}}
			distinct[fmt.Sprint(requests[i])] = true
		}
		answered := 0
		results, err := translate.All(t.Context(), backend, requests, func(batch translate.Batch) error {
			answered += batch.Answered
			return nil
		})
		inOrder := slices.EqualFunc(requests, results, func(q translate.Request, r translate.Result) bool { return strings.ToUpper(q.Text) == r.Text })
		if err != nil || !inOrder || answered != len(requests) {
			t.Fatalf("%v gave %v, %v, with %d answered", requests, results, err, answered)
		}
		oversized := slices.ContainsFunc(backend.calls, func(call []translate.Request) bool { return len(call) > backend.info.BatchSize })
		if len(slices.Concat(backend.calls...)) != len(distinct) || oversized || backend.most > backend.info.Concurrency {
			t.Fatalf("%+v: calls %v, %d at once", backend.info, backend.calls, backend.most)
		}
	}
}

func TestAllHandsOverWorkDoneBeforeAFailure(t *testing.T) {
	var kept []string
	requests := []translate.Request{{Text: "a"}, {Text: "b"}, {Text: "c"}, {Text: "d"}}
	_, err := translate.All(t.Context(), &shouter{failOn: "c"}, requests, func(batch translate.Batch) error {
		kept = append(kept, batch.Results[0].Text)
		return nil
	})
	if !errors.Is(err, errBroken) || !slices.Equal(kept, []string{"A", "B"}) {
		t.Errorf("kept %q, with %v", kept, err)
	}
}

// shirker leaves every text undone, and yet reports no error.
type shirker struct{ shouter }

func (*shirker) Translate(_ context.Context, batch []translate.Request) ([]translate.Result, error) {
	return slices.Repeat([]translate.Result{{Err: translate.ErrUnfinished}}, len(batch)), nil
}

func TestAllNeverPassesUndoneWorkForAnEmptyTranslation(t *testing.T) {
	results, err := translate.All(t.Context(), &shirker{}, []translate.Request{{Text: "a"}}, nil)
	if err != nil || !errors.Is(results[0].Err, translate.ErrUnfinished) {
		t.Errorf("got %+v, %v", results, err)
	}
}
